package web

import (
	"net/http"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// tablePicture is what the "table" template draws.
type tablePicture struct {
	Seq    int
	Status engine.Status

	// Scene is nil for a game that has only Text.
	Scene *engine.Scene
	Text  string

	// Far and Near are the table's two sides. Together they run clockwise.
	Far, Near []tableSeat

	Deadline *engine.Time
	Now      time.Time

	// Named is for a seat's own page. See namedSeats.
	Named string
}

// isCrowd reports whether a table has too many seats to draw, or name, at ease.
func isCrowd(seats int) bool { return seats > 6 }

func (t tablePicture) IsCrowded() bool { return isCrowd(len(t.Far) + len(t.Near)) }

type tableSeat struct {
	engine.Place
	Who        engine.Seat
	ToAct, You bool
}

// HasLongStatus reports whether the status needs a line, as it would not fit on a flag.
func (s tableSeat) HasLongStatus() bool { return len(s.Status) > 16 }

// presentTable pictures a session as it is now.
func presentTable(game engine.Game, view *engine.View) tablePicture {
	table := tablePicture{Seq: view.Seq, Status: view.Status, Scene: engine.Draw(game, view), Named: namedSeats(game, view)}
	if !view.Status.Ended() {
		table.Deadline, table.Now = view.Deadline, time.Now()
	}
	switch {
	case view.Status == engine.Cancelled && view.Tournament != "":
		table.Scene = &engine.Scene{Title: "Cancelled", Phase: "The tournament was cancelled"}
	case view.Status == engine.Cancelled:
		table.Scene = &engine.Scene{Title: "Cancelled", Phase: "The table did not fill in time"}
	case view.State == nil:
		table.Scene = &engine.Scene{Title: "Waiting for players"}
	case table.Scene == nil:
		table.Text = game.Describe(view)
	}
	table.seat(view.Seats, view.ToAct, view.You)
	return table
}

// pastTable pictures one frame of a replay, with the given one of its scenes.
func pastTable(view *engine.View, frame engine.Frame, scene *engine.Scene) tablePicture {
	table := tablePicture{Seq: frame.Step.Seq, Status: view.Status, Scene: scene, Text: frame.Text}
	if scene == nil && frame.Text == "" {
		table.Scene = &engine.Scene{Title: "Before the game"}
	}
	seats := slices.Clone(view.Seats)
	for i := range seats {
		seats[i].Away = false // That is true of now, not of then.
	}
	table.seat(seats, frame.ToAct, nil)
	return table
}

// seat puts the viewer on the near side, as at a real table.
func (t *tablePicture) seat(seats []engine.Seat, toAct []int, you *int) {
	all := make([]tableSeat, len(seats))
	for i, seat := range seats {
		all[i] = tableSeat{Who: seat, ToAct: slices.Contains(toAct, seat.Seat), You: you != nil && *you == seat.Seat}
		if t.Scene != nil && i < len(t.Scene.Places) {
			all[i].Place = t.Scene.Places[i]
		}
	}
	if you != nil {
		all = slices.Concat(all[*you:], all[:*you])
	}
	half := (len(all) + 1) / 2
	t.Far, t.Near = all[:half], all[half:]
}

// lookUp returns the request's session as the bearer sees it, and its game.
func (s *Site) lookUp(r *http.Request, bearer string) (engine.Game, *engine.View, error) {
	view, err := s.arena.View(r.Context(), r.PathValue("id"), bearer, arena.Wait{})
	if err != nil {
		return nil, nil, err
	}
	game, err := s.arena.Games().Version(view.Game, view.RulesVersion)
	return game, view, err
}

func (s *Site) tableFragment(w http.ResponseWriter, r *http.Request) error {
	game, view, err := s.lookUp(r, wire.Bearer(r))
	if err != nil {
		return err
	}
	return s.renderFragment(w, r, "record", "table", "no-store", presentTable(game, view))
}
