package records

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// shownAgain is what a server would give for a restored session.
func shownAgain(restored Restored) *client.Record {
	record := &client.Record{Session: restored.Session.View(engine.Spectator)}
	var gatherer engine.Gatherer
	for _, raw := range restored.Journal {
		if step, isWhole := gatherer.Add(raw); isWhole {
			record.Steps = append(record.Steps, restored.Session.Show(step, engine.Spectator))
		}
	}
	return record
}

func TestARestoredGameGivesTheRecordThatItCameFrom(t *testing.T) {
	for _, game := range catalog {
		for seed := range 4 {
			record := play(t, game.Info().ID, seed).Record
			restored, err := Restore(catalog, record)
			if must(t, err); restored.Gap != nil {
				t.Fatalf("%s was not replayed: %v", game.Info().ID, restored.Gap)
			}
			again := recode(t, shownAgain(restored))
			if err := Verify(catalog, again); err != nil {
				t.Errorf("%s, seed %d: %v", game.Info().ID, seed, err)
			}
			if got, want := encode(t, again.Steps), encode(t, record.Steps); !bytes.Equal(got, want) {
				t.Errorf("%s, seed %d: the steps are\n%s\nwant\n%s", game.Info().ID, seed, got, want)
			}
			if got, want := encode(t, again.Session.Summary), encode(t, record.Session.Summary); !bytes.Equal(got, want) {
				t.Errorf("%s, seed %d: the session is\n%s\nwant\n%s", game.Info().ID, seed, got, want)
			}
		}
	}
}

func TestARecordThatTheRulesCannotPlayIsRecitedWithTheCause(t *testing.T) {
	for want, damage := range map[string]func(*client.Record){
		"has no game":      func(r *client.Record) { r.Session.Game = "whist" },
		"lacks version 99": func(r *client.Record) { r.Session.RulesVersion = 99 },
		"commitment":       func(r *client.Record) { r.Session.Seed = new("another") },
		"differs at step": func(r *client.Record) {
			firstStep(r, func(s engine.Step) bool { return s.Kind == engine.KindMove }).Action.Name = "dance"
		},
	} {
		record := play(t, "lucky-hand", 0).Record
		damage(record)
		restored, err := Restore(catalog, record)
		if must(t, err); restored.Gap == nil || !strings.Contains(restored.Gap.Error(), want) {
			t.Errorf("the gap is %v, want %q", restored.Gap, want)
		}
		again := shownAgain(restored)
		if len(again.Steps) != len(record.Steps) || *again.Session.Seats[0].Score != *record.Session.Seats[0].Score {
			t.Errorf("%s: got %d of %d steps, and the seats %s", want, len(again.Steps), len(record.Steps), encode(t, again.Session.Seats))
		}
	}
}

func TestARecordThatNoSessionCouldHaveHadIsRefused(t *testing.T) {
	isMove := func(s engine.Step) bool { return s.Kind == engine.KindMove }
	for want, damage := range map[string]func(*client.Record){
		"no steps":                  func(r *client.Record) { r.Steps = nil },
		"0 seats":                   func(r *client.Record) { r.Session.Seats = nil },
		"step 3 is missing":         func(r *client.Record) { r.Steps = append(r.Steps[:2], r.Steps[3:]...) },
		"a seat that the table":     func(r *client.Record) { firstStep(r, isMove).Seat = 9 },
		"lacks its seat or its act": func(r *client.Record) { firstStep(r, isMove).Action = nil },
		"seat 2 has no score":       func(r *client.Record) { r.Session.Seats[1].Score = nil },
		"its status is":             func(r *client.Record) { r.Session.Status = engine.Waiting },
	} {
		record := play(t, "lucky-hand", 0).Record
		damage(record)
		if _, err := Restore(catalog, record); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNothingFallsDueInAGameThatWasSavedBeforeItEnded(t *testing.T) {
	game, now := catalog.Newest("lucky-hand"), time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	session, journal, err := engine.Create(game, engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Bob"}}}, engine.Origin{ID: "id", Seed: "seed"}, now)
	must(t, err)
	restored, err := Restore(catalog, recode(t, shownAgain(Restored{Session: session, Journal: journal})))
	must(t, err)
	stored, err := engine.DecodeSession(engine.Catalog{restored.Game}, restored.Session.Encode())
	must(t, err)
	later, view := now.AddDate(1, 0, 0), stored.View(engine.Spectator)
	if !session.IsDue(engine.Spectator, later) || stored.IsDue(engine.Spectator, later) {
		t.Error("want a move to fall due in the game, and none in its copy")
	}
	if view.Status != engine.Active || view.Seed != nil || view.Commitment != session.View(engine.Spectator).Commitment {
		t.Errorf("the copy is %s", encode(t, view))
	}
}
