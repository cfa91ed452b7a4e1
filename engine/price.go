package engine

// Price is what a choice costs, in the chips that a Scene draws. Pages show it
// on the choice's button, and on the move's line in a record.
type Price struct {
	// Cost is what leaves the seat's stack. Where the player gives an Amount, it
	// is the cost of the least, and each chip more costs one more.
	Cost int

	// Stack is what the seat has, Bet what it has put in during this round, and
	// ToCall what it owes. Pot is all that has been staked.
	Stack, Bet, ToCall, Pot int

	// Rule is a sentence that says why the least Amount is what it is.
	Rule string
}

// priceOf returns what a seat pays for an action that is among its choices.
func priceOf(state State, seat int, action Action) Price {
	choice, _ := taken(state.Choices(seat), Move{Action: action})
	if choice.Max != 0 && choice.Price.Cost != 0 {
		choice.Price.Cost += action.Args[Amount] - choice.Min
	}
	return choice.Price
}
