package engine

// Recaller is a Game that can be replayed from its steps when the seed is withheld.
type Recaller interface {
	// ShownRolls returns a value for Table.Fixed: by label, each roll that the
	// steps show, and 0 for every other, which a Scene draws as unseen. The
	// steps may come from a damaged record.
	ShownRolls(seats int, options map[string]int, steps []Step) map[string]int
}

// Banker is a Game that is played for chips, hand by hand.
type Banker interface {
	// StartingChips returns the stack with which every seat begins.
	StartingChips(options map[string]int) int

	// Payout returns nil unless the step is one that ends a hand.
	Payout(step Step) *Payout
}

// Appraiser is a Game that can say how good a seat's hand is.
type Appraiser interface {
	// Strength returns the share of all possible hands that the viewer's beats,
	// with a tie as half. It reports false if the view does not show that hand.
	Strength(view *View) (float64, bool)
}

// Payout is how a hand ended.
type Payout struct {
	Hand    int
	Winners []int // The seats that took any share of a pot.
	Chips   []int // Every seat's stack afterwards.
}
