package holdem

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/poker"
)

// ShownRolls returns each card that the steps show, and 0 for every other card of every hand.
func (*game) ShownRolls(seats int, options map[string]int, steps []engine.Step) map[string]int {
	cards := map[string]int{}
	for hand := 1; hand <= options["hands"]; hand++ {
		for _, label := range labels(hand, seats) {
			cards[label] = int(unseen)
		}
	}
	// A damaged record may name a card that the game does not deal.
	show := func(label string, c card) {
		if _, isDealt := cards[label]; isDealt {
			cards[label] = int(c)
		}
	}
	hand := 1
	for _, step := range steps {
		switch step.Kind {
		case kindBoard:
			dealt, _ := engine.FactsAs[boardStep](step)
			for i, c := range dealt.Board {
				show(boardLabel(hand, i), c)
			}
		case poker.KindHand:
			last, _ := engine.FactsAs[result](step)
			for _, seen := range last.Shown {
				for i, c := range seen.Cards {
					show(holeLabel(hand, seen.Seat, i), c)
				}
			}
			hand++
		}
	}
	return cards
}
