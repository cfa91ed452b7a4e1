package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// A list ends at whichever of these it reaches first. A byte of text can become
// ten in a Lambda's reply, once HTML and then JSON have escaped it, and a say is
// shown twice.
const (
	listSteps     = 500
	listTextBytes = 128 << 10
)

// stepList gathers as many steps as one reply may show.
type stepList struct {
	steps []engine.Step
	bytes int
}

// takes never parts a move from its say.
func (l *stepList) takes(step engine.Step) bool {
	return (len(l.steps) < listSteps && l.bytes < listTextBytes) || step.IsSayOf(l.steps[len(l.steps)-1])
}

func (l *stepList) add(step engine.Step) {
	l.steps = append(l.steps, step)
	l.bytes += len(step.Text) + len(step.Note)
	for _, aside := range step.Asides {
		l.bytes += asideBytes(aside)
	}
}

// asideBytes allows for the markup, and for the name of each seat in the audience.
func asideBytes(aside engine.Step) int {
	const markupBytes, nameBytes = 100, 60
	return markupBytes + nameBytes*len(aside.Audience) + len(aside.Text) + len(aside.Facts)
}

// logPiece is the entries up to Seq. More is true if others follow already.
type logPiece struct {
	Entries []logEntry
	Seq     int
	More    bool
}

// logSince stops at the view's own step, so that a table drawn from it agrees.
func (s *Site) logSince(ctx context.Context, game engine.Game, view *engine.View, bearer string, after int) (logPiece, error) {
	piece := logPiece{Seq: min(after, view.Seq)}
	if after >= view.Seq {
		return piece, nil
	}
	steps, _, err := s.arena.Steps(ctx, view.ID, bearer, arena.Page{After: after, Limit: min(view.Seq-after, listSteps+1)})
	if err != nil {
		return piece, err
	}
	var list stepList
	for _, step := range steps {
		if !list.takes(step) {
			break
		}
		list.add(step)
		piece.Seq = step.Seq
	}
	piece.Entries, piece.More = logEntries(game, view, list.steps), piece.Seq < view.Seq
	return piece, nil
}

func (s *Site) logFragment(w http.ResponseWriter, r *http.Request) error {
	after, err := stepParam(r, "after")
	if err != nil {
		return err
	}
	game, view, err := s.lookUp(r, wire.Bearer(r))
	if err != nil {
		return err
	}
	piece, err := s.logSince(r.Context(), game, view, wire.Bearer(r), after)
	if err != nil {
		return err
	}
	return s.renderFragment(w, r, "record", "log", "no-store", piece)
}

// stepParam reads a step's number from the query, or 0 if it is not there.
func stepParam(r *http.Request, name string) (int, error) {
	given := r.URL.Query().Get(name)
	seq, err := strconv.ParseUint(cmp.Or(given, "0"), 10, 30)
	if err != nil {
		return 0, engine.Errorf(engine.Invalid, "%q must be a step's number, not %s.", name, engine.Quote(given))
	}
	return int(seq), nil
}
