package web

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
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

	// Verdict is set in a finished game's final position.
	Verdict []phrase

	Deadline *engine.Time
	Now      time.Time
}

// isCrowd reports whether a table has too many seats to draw, or name, at ease.
func isCrowd(seats int) bool { return seats > 6 }

func (t tablePicture) IsCrowded() bool { return isCrowd(len(t.Far) + len(t.Near)) }

type tableSeat struct {
	engine.Place
	Who        engine.Seat
	ToAct, You bool

	// WonGame is set only in the final position. Took names the chapter, if the seat has just won one.
	WonGame bool
	Took    string
}

// HasLongStatus reports whether the status is too long for its flag, and needs a line of its own.
func (s tableSeat) HasLongStatus() bool { return len(s.Status) > 16 }

// presentTable pictures a session as it is now.
func presentTable(game engine.Game, view *engine.View) tablePicture {
	table := tablePicture{Seq: view.Seq, Status: view.Status, Scene: engine.Draw(game, view)}
	if !view.Status.Ended() {
		table.Deadline, table.Now = view.Deadline, time.Now()
	}
	switch {
	case view.State == nil:
		table.Scene = sceneWithNoGame(view, view.Status.Ended())
	case table.Scene == nil:
		table.Text = game.Describe(view)
	}
	table.placeSeats(view.Seats, view.ToAct, view.You, view.Status == engine.Finished)
	return table
}

// pastTable pictures one frame of a replay, with the given one of its scenes.
func pastTable(view *engine.View, frame engine.Frame, scene *engine.Scene) tablePicture {
	table := tablePicture{Seq: frame.Step.Seq, Status: view.Status, Scene: scene, Text: frame.Text}
	if scene == nil && frame.Text == "" {
		table.Scene = sceneWithNoGame(view, frame.Ended)
	}
	seats := slices.Clone(view.Seats)
	for i := range seats {
		seats[i].Away = false // The view says who is away now, not who was at this step.
	}
	table.placeSeats(seats, frame.ToAct, view.You, frame.Ended && view.Status == engine.Finished)
	return table
}

func sceneWithNoGame(view *engine.View, isCancelled bool) *engine.Scene {
	switch {
	case isCancelled && view.Tournament != "":
		return &engine.Scene{Title: "Cancelled", Phase: "The tournament was cancelled"}
	case isCancelled:
		return &engine.Scene{Title: "Cancelled", Phase: "The table did not fill in time"}
	case view.State == nil:
		return &engine.Scene{Title: "Waiting for players"}
	}
	return &engine.Scene{Title: "Before the game"}
}

// placeSeats fills Far and Near, with the viewer on the near side as at a real table.
func (t *tablePicture) placeSeats(seats []engine.Seat, toAct []int, you *int, isFinal bool) {
	all := make([]tableSeat, len(seats))
	for i, seat := range seats {
		all[i] = tableSeat{Who: seat, ToAct: slices.Contains(toAct, seat.Seat), You: you != nil && *you == seat.Seat}
		if t.Scene != nil && i < len(t.Scene.Places) {
			if all[i].Place = t.Scene.Places[i]; all[i].Winner {
				all[i].Took = chapterName(t.Scene)
			}
		}
	}
	if isFinal {
		t.Verdict = verdict(seats)
		for _, winner := range winnersOf(seats) {
			all[winner.Seat-1].WonGame = true
		}
	}
	if you != nil {
		all = slices.Concat(all[*you:], all[:*you])
	}
	half := (len(all) + 1) / 2
	t.Far, t.Near = all[:half], all[half:]
}

func chapterName(scene *engine.Scene) string { return cmp.Or(scene.ChapterName, "hand") }

func (s *Site) tableFragment(w http.ResponseWriter, r *http.Request) error {
	history, err := s.arena.History(r.Context(), r.PathValue("id"), wire.Bearer(r))
	if err != nil {
		return err
	}
	return s.renderFragment(w, r, "record", "table", "no-store", presentTable(history.Game, history.View))
}
