package gametest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
)

// Each check of a secret plays a twin of the game that differs in that secret
// alone. Whoever can tell the twins apart has been told it.

// seenBy writes out all that a viewer can learn: its view with the text, the
// new steps, their transcript and frames, and the answers to moves that it might try.
func (p *playthrough) seenBy(at position, viewer int) string {
	view, frames := at.View(viewer), ""
	if viewer == engine.Spectator {
		frames = toJSON(at.announcedFrames())
	}
	if at.Status().Ended() { // The engine now shows every move and aside, whatever they imply.
		steps := slices.DeleteFunc(at.stepsSeenBy(viewer), func(step engine.Step) bool { return isEngineStep(step.Kind) })
		for i := range steps {
			steps[i].Asides = nil
		}
		return toJSON(view) + toJSON(steps) + frames
	}
	seen := []string{toJSON(view), toJSON(at.stepsSeenBy(viewer)), at.transcriptFor(viewer), frames}
	if at.IsToAct(viewer) { // The engine refuses any other seat without asking the game.
		for _, action := range p.probes(view.LegalActions) {
			seen = append(seen, fmt.Sprint(at.try(viewer, action)))
		}
	}
	return strings.Join(seen, "\n")
}

// compare fails if any of the viewers can tell a twin from the position after some moves.
func (p *playthrough) compare(moves int, twin position, secret string, viewers ...int) error {
	for _, viewer := range viewers {
		key := [2]int{moves, viewer}
		if p.seen[key] == "" {
			p.seen[key] = p.seenBy(p.positions[moves], viewer)
		}
		if err := firstDifference(fmt.Sprintf("at move %d %s can see %s", moves, viewerName(viewer), secret), p.seen[key], p.seenBy(twin, viewer)); err != nil {
			return err
		}
	}
	return nil
}

// revealsDiffer reports whether a viewer is told different things in the game and in a
// twin, by the latest steps of the kinds that may reveal secrets.
func (p *playthrough) revealsDiffer(moves int, twin position, viewer int, reveals func(kind string) bool) bool {
	revealed := func(at position) (steps []engine.Step) {
		for _, step := range at.stepsSeenBy(viewer) {
			asides := step.Asides
			step.Asides = nil
			steps = append(append(steps, step), asides...)
		}
		return slices.DeleteFunc(steps, func(step engine.Step) bool { return isEngineStep(step.Kind) || !reveals(step.Kind) })
	}
	return !slices.EqualFunc(revealed(p.positions[moves]), revealed(twin), func(a, b engine.Step) bool {
		return a.Kind == b.Kind && string(a.Facts) == string(b.Facts)
	})
}

// isEngineStep reports whether a kind of step holds nothing of the game's own. The end is
// not one, since it holds the game's scores.
func isEngineStep(kind string) bool {
	return kind == engine.KindCreated || kind == engine.KindStart || kind == engine.KindMove || kind == engine.KindMessage
}

func (c Checks) reveals(kind string) bool { return slices.Contains(c.Reveals, kind) }

// replayMove makes one of the game's moves in a twin. A seat's own secrets may decide
// what it can do, so if the move was secret, any secret move stands in for it.
// It reports false if the twin has no such move.
func (p *playthrough) replayMove(twin position, moves int) (position, bool) {
	move := twin.silencedIfMuted(p.moves[moves])
	next, err := twin.after(move)
	if err == nil || !p.wasSecret(moves) {
		return next, err == nil
	}
	for _, choice := range slices.DeleteFunc(twin.Offer(move.seat).LegalActions, func(choice engine.Choice) bool { return !isSecret(choice) }) {
		if move.Name = choice.Name; !allows(choice, move.Action) {
			move.Args = choice.Args
		}
		if next, err = twin.after(move); err == nil {
			break
		}
	}
	return next, err == nil
}
