package gametest

import (
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// movesPastTurn is how long a secret choice is followed once its turn is over.
const movesPastTurn = 2

func checkSecretChoice(p *playthrough, moves int) error {
	if moves == len(p.moves) || !p.wasSecret(moves) {
		return nil
	}
	for _, action := range p.otherSecretActions(moves) {
		other := p.moves[moves]
		other.Action = action
		if err := p.compareOtherChoice(moves, other); err != nil {
			return err
		}
	}
	return nil
}

// otherSecretActions returns one of each name that the mover could have played instead.
func (p *playthrough) otherSecretActions(moves int) (others []engine.Action) {
	made := p.moves[moves]
	choices := slices.DeleteFunc(p.positions[moves].Offer(made.seat).LegalActions, func(choice engine.Choice) bool { return !isSecret(choice) })
	for i := range choices {
		choice := choices[(i+moves)%len(choices)]
		for _, action := range []engine.Action{choice.Action, atMost(choice)} {
			isMade := action.Name == made.Name && maps.Equal(action.Args, made.Args)
			if !isMade && !slices.ContainsFunc(others, func(other engine.Action) bool { return other.Name == action.Name }) {
				others = append(others, action)
			}
		}
	}
	return others
}

// compareOtherChoice plays another move in place of the one that was made. It must
// stay unseen until the rules reveal something. A game that lists no Reveals may do
// that at any step of its own, or by ending a turn that several seats shared.
func (p *playthrough) compareOtherChoice(moves int, other seatMove) error {
	at := p.positions[moves]
	wasShared := len(at.toAct()) > 1 || (moves > 0 && p.positions[moves-1].Turn() == at.Turn())
	twin, err := at.after(other)
	if err != nil {
		return err
	}
	viewers, movesLeft := p.viewers(other.seat), movesPastTurn
	for next, ok := moves+1, true; ok && next < len(p.moves) && !twin.Status().Ended(); next++ {
		reveals := p.checks.reveals
		if p.positions[next].Turn() != at.Turn() {
			if movesLeft--; movesLeft < 0 || (wasShared && len(p.checks.Reveals) == 0) {
				break
			}
			if len(p.checks.Reveals) == 0 {
				reveals = func(string) bool { return true }
			}
		}
		viewers = slices.DeleteFunc(viewers, func(viewer int) bool { return p.revealsDiffer(next, twin, viewer, reveals) })
		if err := p.compare(next, twin, "the secret choice of "+nameOf(other.seat), viewers...); err != nil {
			return err
		}
		twin, ok = p.follow(twin, next)
	}
	return nil
}
