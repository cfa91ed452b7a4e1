package poker

// KindHand is the kind of step that ends a hand. Its facts include the hand's
// number, its pots, and every seat's chips afterwards.
const KindHand = "hand"
