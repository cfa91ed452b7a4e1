package engine

// Banker is a Game that is played for chips, hand by hand.
type Banker interface {
	// StartingChips returns the stack with which every seat begins.
	StartingChips(options map[string]int) int

	// Payout returns nil unless the step is one that ends a hand.
	Payout(step Step) *Payout
}

// Payout is how a hand ended.
type Payout struct {
	Hand    int
	Winners []int // The seats that took any share of a pot.
	Chips   []int // Every seat's stack afterwards.
}

// Appraiser is a Game that can say how good a seat's hand is.
type Appraiser interface {
	// Strength returns the share of all possible hands that the viewer's beats,
	// with a tie as half. It reports false if the view does not show that hand.
	Strength(view *View) (float64, bool)
}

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
	choice, _ := matchChoice(state.Choices(seat), Move{Action: action})
	if choice.Max != 0 && choice.Price.Cost != 0 {
		choice.Price.Cost += action.Args[Amount] - choice.Min
	}
	return choice.Price
}
