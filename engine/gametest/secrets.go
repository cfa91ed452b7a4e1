package gametest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/dice"
)

// Each check here plays a twin of the game that differs in some secrets alone.
// Whoever can tell the twins apart has been told a secret.

const (
	maxFixedRolls = 500 // As many as a session lets its creator fix.
	rewordedMoves = 30  // The engine alone hides words, so a few moves are enough.
)

// seenBy writes out all that a viewer can learn: its view with the text, the
// new steps, their transcript, and the answers to moves that it might try.
func (p *playthrough) seenBy(at position, viewer int) string {
	view := at.View(viewer)
	seen := []string{toJSON(view), toJSON(at.stepsSeenBy(viewer)), at.transcriptFor(viewer)}
	if viewer != engine.Spectator {
		for _, action := range p.probes(view.LegalActions) {
			seen = append(seen, toJSON(at.try(viewer, action)))
		}
	}
	return strings.Join(seen, "\n")
}

// compare fails if any of the viewers can tell a twin from the position after some moves.
func (p *playthrough) compare(moves int, twin position, secret string, viewers ...int) error {
	for _, viewer := range viewers {
		if a, b := p.seenBy(p.positions[moves], viewer), p.seenBy(twin, viewer); a != b {
			return differ(fmt.Sprintf("at move %d %s can see %s", moves, nameOf(viewer), secret), a, b)
		}
	}
	return nil
}

func checkSecretChoice(p *playthrough, moves int) error {
	if moves == len(p.moves) {
		return nil
	}
	at, move := p.positions[moves], p.moves[moves]
	choices := slices.DeleteFunc(at.Offer(move.seat).LegalActions, func(choice engine.Choice) bool {
		return !choice.Secret || choice.Name != move.Name // The name is public.
	})
	if !slices.ContainsFunc(choices, func(choice engine.Choice) bool { return covers(choice, move.Action) }) {
		return nil
	}
	for _, choice := range choices {
		if move.Action = choice.Action; covers(choice, p.moves[moves].Action) {
			if choice.Max == 0 {
				continue
			}
			if p.moves[moves].Args[engine.Amount] == choice.Min {
				move.Action = withArg(choice.Action, engine.Amount, choice.Max)
			}
		}
		if err := p.compareWhileTurnIsOpen(moves, move); err != nil {
			return err
		}
	}
	return nil
}

// compareWhileTurnIsOpen plays another move in place of the one that was made.
func (p *playthrough) compareWhileTurnIsOpen(moves int, other seatMove) (err error) {
	twin, move := p.positions[moves], other
	for next := moves + 1; next < len(p.moves) && p.positions[next].Turn() == twin.Turn(); next++ {
		if twin, err = twin.after(move); err != nil {
			return err
		}
		if err := p.compare(next, twin, "the secret choice of "+nameOf(other.seat), p.viewers(other.seat)...); err != nil {
			return err
		}
		move = p.moves[next]
	}
	return nil
}

// checkPrivateWords takes one seat in each game, since no game's code sees these words.
func checkPrivateWords(p *playthrough) error {
	seat := p.number%p.seats() + 1
	otherNotes := func(move *engine.Move) { move.Note += " and a second thought" }
	otherWhispers := func(move *engine.Move) {
		if move.To != 0 {
			move.Say = strings.Repeat("A much longer whisper. ", 60)
		}
	}
	return errors.Join(
		p.compareReworded(otherNotes, "the notes of ", seat),
		p.compareReworded(otherWhispers, "the whispers of ", seat, p.listener(seat)),
	)
}

// compareReworded changes the words of the first seat in the know, and stops
// short of the last move, which makes them public.
func (p *playthrough) compareReworded(reword func(*engine.Move), secret string, inTheKnow ...int) (err error) {
	twin := p.positions[0]
	for next := 1; next < min(len(p.moves), rewordedMoves); next++ {
		move := p.moves[next-1]
		if move.seat == inTheKnow[0] {
			reword(&move.Move)
		}
		if twin, err = twin.after(move); err != nil {
			return err
		}
		if err := p.compare(next, twin, secret+nameOf(inTheKnow[0]), p.viewers(inTheKnow...)...); err != nil {
			return err
		}
	}
	return nil
}

// checkHiddenRolls plays a twin for a viewer each time that a roll hidden from it
// is about to become public, and at the end. Together they cover every position.
func checkHiddenRolls(p *playthrough) error {
	if _, rolls := p.game.(engine.Roller); rolls != (p.checks.HiddenRolls != nil) {
		return errors.New("a game has Checks.HiddenRolls if, and only if, it is an engine.Roller")
	}
	if p.checks.HiddenRolls == nil {
		return nil
	}
	for _, viewer := range p.viewers() {
		var steps []engine.Step
		var hidden []string
		from := 0
		for moves, at := range p.positions {
			steps = append(steps, at.wholeSteps()...)
			still := p.hiddenFrom(viewer, steps)
			if slices.ContainsFunc(hidden, func(label string) bool { return !slices.Contains(still, label) }) {
				if err := p.compareRerolled(viewer, hidden, from, moves-1); err != nil {
					return err
				}
				from = moves
			}
			hidden = still
		}
		if err := p.compareRerolled(viewer, hidden, from, len(p.moves)); err != nil {
			return err
		}
	}
	return nil
}

func (p *playthrough) hiddenFrom(viewer int, steps []engine.Step) (labels []string) {
	for _, seat := range p.viewers(engine.Spectator, viewer) {
		labels = append(labels, p.checks.HiddenRolls(steps, seat)...)
	}
	return labels
}

// compareRerolled replays the game with other values for some rolls, and
// compares what a viewer sees of the positions in a range.
func (p *playthrough) compareRerolled(viewer int, labels []string, from, to int) error {
	rng, options, fixed := p.random(), p.positions[0].View(viewer).Options, map[string]int{}
	for _, label := range labels[max(0, len(labels)-maxFixedRolls):] {
		sides := p.game.(engine.Roller).Sides(label, p.seats(), options)
		if sides < 2 {
			return fmt.Errorf("Checks.HiddenRolls names %q, which is not a roll of this game", label)
		}
		fixed[label] = (dice.Roll(*p.spec.Seed, label, sides)+rng.IntN(sides-1))%sides + 1
	}
	twin, err := p.create(fixed)
	for moves := 0; err == nil; moves++ {
		if moves >= from {
			err = p.compare(moves, twin, "another seat's hidden roll", viewer)
		}
		if err != nil || moves == to {
			break
		}
		if twin, err = twin.after(p.moves[moves]); err != nil && p.moves[moves].seat != viewer {
			return nil // A seat's own rolls may decide what it can do.
		}
	}
	return err
}
