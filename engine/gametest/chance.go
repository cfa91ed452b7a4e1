package gametest

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
)

// playWithoutSession makes the game's moves with no session. For each position it returns
// the rolls that led there, and the whole state with what was announced and told.
func (p *playthrough) playWithoutSession(seed string, fixed map[string]int) (rolls [][]engine.Roll, states []string) {
	var state engine.State
	isRolled := map[string]bool{}
	for moves := range p.positions {
		var made []engine.Roll
		table := &engine.Table{Seats: p.seats(), Options: p.options(), Seed: seed, Fixed: fixed, Watch: func(roll engine.Roll) {
			if !isRolled[roll.Label] {
				made, isRolled[roll.Label] = append(made, roll), true
			}
		}}
		if moves == 0 {
			state = p.game.Start(table)
		} else if move := p.moves[moves-1]; slices.Contains(state.ToAct(), move.seat) {
			state.Play(table, move.seat, move.Action)
		}
		rolls, states = append(rolls, made), append(states, toJSON([]any{state, table.Announced, table.Told}))
	}
	return rolls, states
}

// checkChance checks that all chance comes from the table. It plays again with another
// seed and every roll fixed, and expects the same states.
func checkChance(p *playthrough) error {
	fixed := map[string]int{}
	for _, roll := range slices.Concat(p.rolls...) {
		fixed[roll.Label] = roll.Value
		if err := p.checkFixable(roll); err != nil {
			return err
		}
	}
	_, twins := p.playWithoutSession("another seed", fixed)
	for moves := range p.states {
		if err := firstDifference("the game took chance from somewhere other than Table.Roll and Table.Deal", p.states[moves], twins[moves]); err != nil {
			return err
		}
	}
	return nil
}

// checkFixable checks that a Roller's Sides, and a Dealer's Deck, agree with a roll that
// the game made.
func (p *playthrough) checkFixable(roll engine.Roll) error {
	roller, ok := p.game.(engine.Roller)
	if !ok {
		return nil
	}
	sides := roller.Sides(roll.Label, p.seats(), p.options())
	dealer, isDealer := p.game.(engine.Dealer)
	switch {
	case sides == 0:
	case sides != roll.Sides:
		return fmt.Errorf("%q has %d sides or cards, but the game's Sides says %d", roll.Label, roll.Sides, sides)
	case roll.Deck != "" && (!isDealer || dealer.Deck(roll.Label) == "" || dealer.Deck(roll.Label) != dealer.Deck(roll.Deck)):
		return fmt.Errorf("%q is a card that a creator can fix, so the game must be an engine.Dealer that names its deck", roll.Label)
	}
	return nil
}
