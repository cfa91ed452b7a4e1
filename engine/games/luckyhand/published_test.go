package luckyhand_test

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
	"github.com/parlor/parlor/engine/games/internal/script"
	"github.com/parlor/parlor/engine/games/luckyhand"
)

type publishedGame struct {
	engine.Spec
	Moves []struct {
		Seat, Die int
		Action    string
	}
	Hands         []handResult `json:"after_each_hand"`
	Scores, Ranks []int
}

type handResult struct {
	Hand  int
	Pots  []betting.Pot
	Chips []int
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// playPublished returns the published game, and its last view and steps as the engine plays it.
func playPublished(t *testing.T) (published publishedGame, view *engine.View, steps []engine.Step) {
	data, err := os.ReadFile("testdata/nova-silas-vera.json")
	must(t, err)
	must(t, json.Unmarshal(data, &published))

	now := time.Unix(0, 0)
	session, _, err := engine.Create(luckyhand.New(), published.Spec, engine.Origin{ID: "published", Seed: "unused"}, now)
	must(t, err)
	for _, m := range published.Moves {
		move := engine.Move{Action: engine.Action{Name: m.Action, Args: engine.Args{"die": m.Die}}}
		var added []engine.RawStep
		session, added, err = session.Act(m.Seat, move, session.Turn(), now)
		must(t, err)
		for _, raw := range added {
			steps = append(steps, session.Show(raw, engine.Spectator))
		}
	}
	return published, session.View(engine.Spectator), steps
}

func TestThePublishedGamePlaysOutAsRecorded(t *testing.T) {
	published, view, steps := playPublished(t)
	var hands []handResult
	for _, step := range steps {
		if step.Kind == "hand" {
			var hand handResult
			must(t, json.Unmarshal(step.Facts, &hand))
			hands = append(hands, hand)
		}
	}
	script.Want(t, hands, published.Hands)
	script.Want(t, view.Moves, 48)
	if view.Status != engine.Finished {
		t.Fatalf("the game is %s", view.Status)
	}
	for i, seat := range view.Seats {
		script.Want(t, *seat.Score, published.Scores[i])
		script.Want(t, *seat.Rank, published.Ranks[i])
	}
}

func TestEqualScoresShareARank(t *testing.T) {
	spec := engine.Spec{
		Game:    "lucky-hand",
		Seats:   []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}, {Bot: "caller"}},
		Options: map[string]int{"hands": 2},
		Dice: map[string]int{
			"h1/s1/d1": 1, "h1/s1/d2": 5, "h1/s1/d3": 6,
			"h1/s2/d1": 1, "h1/s2/d2": 1, "h1/s2/d3": 2,
			"h1/s3/d1": 6, "h1/s3/d2": 4, "h1/s3/d3": 5,
			"h2/s1/d1": 4, "h2/s1/d2": 5, "h2/s1/d3": 6,
			"h2/s2/d1": 1, "h2/s2/d2": 1, "h2/s2/d3": 2,
			"h2/s3/d1": 1, "h2/s3/d2": 4, "h2/s3/d3": 5,
		},
	}
	session, _, err := engine.Create(luckyhand.New(), spec, engine.Origin{ID: "tie", Seed: "unused"}, time.Unix(0, 0))
	must(t, err)
	var ranks []int
	for _, seat := range session.View(engine.Spectator).Seats {
		ranks = append(ranks, *seat.Rank)
	}
	script.Want(t, ranks, []int{1, 3, 1})
}
