package betting

// Blind is a forced bet, as it was paid.
type Blind struct {
	Seat   int `json:"seat"`
	Amount int `json:"amount"`
}

// PostBlinds begins a hand in place of Ante, and opens its first betting round
// left of the big blind. Two or more seats must have chips, and big must be at least 1.
//
// The two seats left of the button post, or with two players the button and then
// the other. The small blind is never more than big. A short seat posts what it
// has, and the others must still call all of big.
//
// For the rest of the hand a no-limit bet is at least big, and a raise adds at
// least the round's last full bet or raise.
func (t *Table) PostBlinds(small, big int) (smallBlind, bigBlind Blind) {
	t.clearHand()
	t.BigBlind, t.Floor, t.FullRaise = big, big, big
	first := t.Button
	if t.Solvent() > 2 {
		first = t.next(t.Button, (*Player).In)
	}
	smallBlind = t.post(first, min(small, big))
	bigBlind = t.post(t.next(first, (*Player).In), big)
	t.passAction(bigBlind.Seat)
	return smallBlind, bigBlind
}

func (t *Table) post(seat, amount int) Blind {
	p := t.Player(seat)
	p.Bet = min(amount, p.Chips)
	p.stake(p.Bet)
	return Blind{Seat: seat, Amount: p.Bet}
}
