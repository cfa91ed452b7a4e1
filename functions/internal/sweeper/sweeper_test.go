package sweeper_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"testing/synctest"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/internal/sweeper"
	"github.com/parlor/parlor/infra/memory"
)

func TestTheSweepCountsOnlyAlarmsPastTheirGrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var line bytes.Buffer
		s := sweeper.Sweeper{Arena: arena.New(arena.Config{Store: memory.New(), Games: games.All()}), Table: "games", Metrics: &line}
		for _, turnSeconds := range []int{10, 100} {
			spec := engine.Spec{Game: "lucky-hand", TurnSeconds: &turnSeconds, Seats: []engine.SeatSpec{{Name: "a"}, {Name: "b"}}}
			if _, err := s.Arena.Create(t.Context(), "", spec); err != nil {
				t.Fatal(err)
			}
		}
		time.Sleep(2 * time.Minute)
		if err := s.Handle(t.Context(), sweeper.Event{Sweep: true, GraceSeconds: 90}); err != nil {
			t.Fatal(err)
		}
		var metric struct {
			Table           string
			OverdueSessions int
		}
		if err := json.Unmarshal(line.Bytes(), &metric); err != nil || metric.Table != "games" || metric.OverdueSessions != 1 {
			t.Errorf("the metric is %s (%v), want one overdue session in games", &line, err)
		}
	})
}

func TestAnEventOfNeitherKindIsRefused(t *testing.T) {
	if (sweeper.Sweeper{}).Handle(t.Context(), sweeper.Event{}) == nil {
		t.Error("an empty event was taken as done")
	}
}
