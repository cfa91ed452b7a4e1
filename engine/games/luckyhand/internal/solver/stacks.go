package solver

import "slices"

// stacks are the chips with which the seats began a solved hand, up to FullStack. With two
// seats the last is 0. A hand is solved if it has three full stacks, or two stacks of
// which one is full.
type stacks [MaxSolvedSeats]uint8

func fullStacks(seats int) (full stacks) {
	for seat := range seats {
		full[seat] = FullStack
	}
	return full
}

func (s stacks) list() (chips []int) {
	for _, stack := range s {
		if stack > 0 {
			chips = append(chips, int(stack))
		}
	}
	return chips
}

// name returns the key of the row for the decision after these moves.
func (s stacks) name(moves []Move) string {
	name := append(make([]byte, 0, len(s)+len(moves)), s[:]...)
	for _, move := range moves {
		name = append(name, byte(move.Branch))
	}
	return string(name)
}

// solvedStacks returns the stacks with which the hand began. It reports false if such a
// hand is not solved.
func (s *Spot) solvedStacks() (began stacks, isSolved bool) {
	switch len(s.Players) {
	case 2:
		matched := (s.Pot - s.Players[0].Bet - s.Players[1].Bet) / 2
		for seat, player := range s.Players {
			began[seat] = uint8(min(player.Chips+player.Bet+matched, FullStack))
		}
		return began, slices.Contains(began[:], FullStack)
	case 3:
		for seat, player := range s.Players {
			began[seat] = uint8(min(player.Chips+s.fullStake(seat), FullStack))
		}
		return began, began == fullStacks(3) && s.isPaidInFull()
	}
	return began, false
}

// looksFull reports whether three full stacks could have come to this spot, with the same
// choices. It is false at two seats, where two short stacks do better by the situations'
// strategy.
func (s *Spot) looksFull() bool {
	if len(s.Players) != MaxSolvedSeats || !s.isPaidInFull() {
		return false
	}
	for _, player := range s.Players {
		if player.Chips == 0 {
			return false
		}
	}
	wagers := s.round(s.Phase).wagers
	return s.Phase == Rerolling || s.CanWager == (wagers < maxWagers) && s.ToCall == wagers*s.Phase.betSize()-s.Players[s.Actor].Bet
}

// isPaidInFull reports whether nobody has had to call for less.
func (s *Spot) isPaidInFull() bool {
	pot := 0
	for seat := range s.Players {
		pot += s.fullStake(seat)
	}
	return pot == s.Pot
}

// fullStake is what a seat has put into the pot, if it could pay for each of its moves.
func (s *Spot) fullStake(seat int) int {
	var standing, paid [over]int
	for _, move := range s.Moves {
		if move.Branch == Wager {
			standing[move.Phase] += move.Phase.betSize()
		}
		if move.Seat == seat && move.Branch != Fold {
			paid[move.Phase] = standing[move.Phase]
		}
	}
	return ante + paid[FirstBetting] + paid[LastBetting]
}
