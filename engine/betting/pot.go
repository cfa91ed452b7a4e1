package betting

import "slices"

// Pot is a pot that has been paid. Its winners are in seat order.
type Pot struct {
	Amount  int   `json:"amount"`
	Winners []int `json:"winners"`
}

// Staked returns all the chips that have been put in this hand.
func (t *Table) Staked() int {
	total := 0
	for i := range t.Players {
		total += t.Players[i].Staked
	}
	return total
}

// Settle pays out the hand and returns its pots, the main pot first. There is
// one for each distinct stake among the players still in, and it goes to the
// greatest strength among those who staked that much.
func (t *Table) Settle(strength func(seat int) int) []Pot {
	var pots []Pot
	for claimants := t.StillIn(); len(claimants) > 0; {
		amount := t.collect(claimants)
		pots = append(pots, t.pay(amount, strongest(claimants, strength)))
		claimants = slices.DeleteFunc(claimants, func(seat int) bool { return t.Player(seat).Staked == 0 })
	}
	return pots
}

// collect takes one pot out of the stakes, and returns its size. Each seat gives as much
// as the smallest of the claimants has staked, or all its stake if that is less.
func (t *Table) collect(claimants []int) int {
	level := t.Player(claimants[0]).Staked
	for _, seat := range claimants {
		level = min(level, t.Player(seat).Staked)
	}
	amount := 0
	for i := range t.Players {
		part := min(level, t.Players[i].Staked)
		t.Players[i].Staked -= part
		amount += part
	}
	return amount
}

// pay splits a pot. The winners come in the order in which they get odd chips.
func (t *Table) pay(amount int, winners []int) Pot {
	for i, seat := range winners {
		t.Player(seat).Chips += amount / len(winners)
		if i < amount%len(winners) {
			t.Player(seat).Chips++
		}
	}
	slices.Sort(winners)
	return Pot{Amount: amount, Winners: winners}
}

func strongest(seats []int, strength func(seat int) int) []int {
	winners, best := []int{seats[0]}, strength(seats[0])
	for _, seat := range seats[1:] {
		switch s := strength(seat); {
		case s > best:
			winners, best = append(winners[:0], seat), s
		case s == best:
			winners = append(winners, seat)
		}
	}
	return winners
}

// returnUnmatched hands back the part of the highest stake that nobody matched.
func (t *Table) returnUnmatched() {
	top, second := &t.Players[0], 0
	for i := 1; i < len(t.Players); i++ {
		p := &t.Players[i]
		if p.Staked > top.Staked {
			top, p = p, top
		}
		second = max(second, p.Staked)
	}
	top.stake(second - top.Staked)
}
