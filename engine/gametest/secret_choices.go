package gametest

import (
	"maps"
	"slices"

	"github.com/parlor/parlor/engine"
)

// movesPastTurn is how long a secret choice is followed once its turn is over.
const movesPastTurn = 2

// checkSecretChoice checks that no other viewer can tell a secret move from another that
// the seat could have made.
func checkSecretChoice(p *playthrough, moves int) error {
	if moves == len(p.moves) || !p.wasSecret(moves) {
		return nil
	}
	for _, action := range p.otherSecretActions(moves) {
		if err := p.compareOtherChoices(moves, map[int]engine.Action{moves: action}); err != nil {
			return err
		}
	}
	// A swap leaves a total or a tally as it was, which one changed choice does not.
	if next := moves + 1; next < len(p.moves) && p.positions[next].Turn() == p.positions[moves].Turn() && p.wasSecret(next) {
		return p.compareOtherChoices(moves, map[int]engine.Action{moves: p.moves[next].Action, next: p.moves[moves].Action})
	}
	return nil
}

// otherSecretActions returns one of each name that the mover could have played instead.
func (p *playthrough) otherSecretActions(moves int) (others []engine.Action) {
	made := p.moves[moves]
	choices := slices.DeleteFunc(p.positions[moves].Offer(made.seat).LegalActions, func(choice engine.Choice) bool { return !isSecret(choice) })
	for i := range choices {
		choice := choices[(i+moves)%len(choices)]
		for _, action := range []engine.Action{choice.Action, withMaxArgs(choice)} {
			isMade := action.Name == made.Name && maps.Equal(action.Args, made.Args)
			if !isMade && !slices.ContainsFunc(others, func(other engine.Action) bool { return other.Name == action.Name }) {
				others = append(others, action)
			}
		}
	}
	return others
}

// compareOtherChoices plays other actions in place of some moves, from this one on. They
// must stay unseen until the rules reveal something. A game that lists no Reveals may
// do that at any step of its own, or by ending a turn that several seats shared.
func (p *playthrough) compareOtherChoices(moves int, others map[int]engine.Action) error {
	at, changed := p.positions[moves], *p
	wasShared := len(at.toAct()) > 1 || (moves > 0 && p.positions[moves-1].Turn() == at.Turn())
	changed.moves = slices.Clone(p.moves)
	var movers []int
	for i, action := range others {
		changed.moves[i].Action, movers = action, append(movers, p.moves[i].seat)
		if !slices.ContainsFunc(p.positions[i].Offer(p.moves[i].seat).LegalActions, func(c engine.Choice) bool { return isSecret(c) && allows(c, action) }) {
			return nil
		}
	}
	twin, ok := changed.replayMove(at, moves)
	viewers, movesLeft := p.viewers(movers...), movesPastTurn
	for next := moves + 1; ok && next < len(p.moves) && !twin.Status().Ended(); next++ {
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
		if err := p.compare(next, twin, "the secret choice of "+viewerName(p.moves[moves].seat), viewers...); err != nil {
			return err
		}
		twin, ok = changed.replayMove(twin, next)
	}
	return nil
}

func isSecret(choice engine.Choice) bool { return choice.Secret || choice.ShownAs != "" }

// wasSecret reports whether one of the game's moves took a secret choice.
func (p *playthrough) wasSecret(moves int) bool {
	move := p.moves[moves]
	choices := p.positions[moves].Offer(move.seat).LegalActions
	return isSecret(choices[slices.IndexFunc(choices, func(choice engine.Choice) bool { return allows(choice, move.Action) })])
}
