package records

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

var (
	ratedTable      = engine.Origin{Rated: true}
	tournamentTable = engine.Origin{Tournament: "t", Round: 1}
)

// desert plays a game of defaults in which seat 1 joins and goes away, and comes back for
// the last moves. At a tournament's table, seat 2 never comes. It also returns the transcript.
func desert(t *testing.T, game engine.Game, origin engine.Origin) (*client.Record, string) {
	t.Helper()
	now, spec := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), engine.Spec{}
	for _, name := range strings.Fields("a b c d e f g")[:max(3, game.Info().MinSeats)] {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Agent: name})
	}
	origin.Seed = "seed"
	session, raw, err := engine.Create(game, spec, origin, now)
	must(t, err)
	keep := func(next *engine.Session, steps []engine.RawStep, err error) {
		must(t, err)
		session, raw = next, append(raw, steps...)
	}
	for i, seat := range spec.Seats {
		if i != 1 || origin.Tournament == "" {
			keep(session.Join(engine.Joiner{Name: seat.Agent, Registered: true}, now))
		}
	}
	for hasGone := false; !session.Status().Ended(); {
		view, present := session.View(engine.Spectator), engine.Spectator
		if view.Seats[0].Away {
			hasGone, present = true, 1
		} else if len(view.ToAct) > 0 && (hasGone || view.ToAct[len(view.ToAct)-1] != 1) {
			seat := view.ToAct[len(view.ToAct)-1]
			keep(session.Act(seat, engine.Move{Action: session.View(seat).DefaultAction.Action}, view.Turn, now))
			continue
		} else {
			now = session.Deadline()
		}
		next, steps := session.Expire(present, now)
		keep(next, steps, nil)
	}
	record, words, pictures := &client.Record{Session: session.View(engine.Spectator)}, session.Transcribe(3, 0), session.Replay(engine.Pictures{To: len(raw)})
	for _, step := range raw {
		frame, err := pictures.Next(step)
		must(t, errors.Join(err, words.Add(step)))
		record.Steps = append(record.Steps, frame.Step)
	}
	return recode(t, record), words.Transcript().Text
}

func TestEveryGameVerifiesWithSeatsThatLeftOrNeverCame(t *testing.T) {
	for _, game := range catalog {
		record, transcript := desert(t, game, tournamentTable)
		if err := Verify(catalog, record); err != nil {
			t.Errorf("%s: %v", game.Info().ID, err)
		}
		if seats := record.Session.Seats; !seats[1].Left || seats[2].Left || *seats[1].Rank <= *seats[2].Rank {
			t.Errorf("%s: the absent seat is not behind: %s", game.Info().ID, encode(t, seats))
		}
		for _, want := range []string{`Seat 2 is given to "b", which has not come.`, "Seat 2 is away, and is played for. It will rank last", ", as it went away)"} {
			if !strings.Contains(transcript, want) {
				t.Errorf("%s: the transcript lacks %q:\n%s", game.Info().ID, want, transcript)
			}
		}
		if want := `"b" (registered agent) (away) (ranks last, as it went away)`; !strings.Contains(record.Session.Text, want) {
			t.Errorf("%s: the text lacks %q:\n%s", game.Info().ID, want, record.Session.Text)
		}
	}
}

// setFact changes a fact of the first step of a kind at a seat. Nil deletes it.
func setFact(t *testing.T, record *client.Record, kind string, seat int, name string, value any) {
	step := &record.Steps[slices.IndexFunc(record.Steps, func(step engine.Step) bool { return step.Kind == kind && step.Seat == seat })]
	facts := factsOf(*step)
	if facts[name] = value; value == nil {
		delete(facts, name)
	}
	step.Facts = json.RawMessage(encode(t, facts))
}

// rerank makes the result agree with itself, as if these seats had left.
func rerank(t *testing.T, record *client.Record, left ...int) {
	var scores []int
	for _, seat := range record.Session.Seats {
		scores = append(scores, *seat.Score)
	}
	for i, rank := range engine.Ranks(scores, left) {
		record.Session.Seats[i].Rank, record.Session.Seats[i].Left = &rank, slices.Contains(left, i+1)
	}
	setFact(t, record, engine.KindEnd, 0, "ranks", engine.Ranks(scores, left))
	setFact(t, record, engine.KindEnd, 0, "left", left)
}

func TestRanksAreHeldToTheAwaySteps(t *testing.T) {
	for name, c := range map[string]struct {
		origin engine.Origin
		forge  func(*client.Record)
		want   string // Empty for a pass.
	}{
		"a rated game":    {ratedTable, func(*client.Record) {}, ""},
		"an unrated game": {engine.Origin{}, func(*client.Record) {}, ""},
		"a rated game from before the rule, with names from then": {engine.Origin{}, func(r *client.Record) {
			r.Session.Rated = true
			for i, name := range []string{"\u2800", "Zo\u00eb", "Zoe\u0308"} {
				r.Session.Seats[i].Name = name
				setFact(t, r, engine.KindJoin, i+1, "name", name)
			}
		}, ""},
		"a leaver let off":        {ratedTable, func(r *client.Record) { rerank(t, r) }, "left is null, expected [1]"},
		"a rival put last":        {ratedTable, func(r *client.Record) { rerank(t, r, 1, 3) }, "left is [1,3], expected [1]"},
		"the last step's ranks":   {ratedTable, func(r *client.Record) { setFact(t, r, engine.KindEnd, 0, "ranks", []int{1, 2, 3}) }, "ranks[0] is 1, expected 3"},
		"a seat's rank":           {ratedTable, func(r *client.Record) { r.Session.Seats[0].Rank = new(1) }, "rank is 1, expected 3"},
		"a seat's left":           {ratedTable, func(r *client.Record) { r.Session.Seats[2].Left = true }, "left is true, expected false"},
		"a penalty with no cause": {engine.Origin{}, func(r *client.Record) { rerank(t, r, 1) }, "left is [1], expected null"},
		"a penalty at a free table": {engine.Origin{}, func(r *client.Record) {
			setFact(t, r, engine.KindAway, 1, "ranks_last", true)
			rerank(t, r, 1)
		}, "neither rated nor"},
		"an absentee let off": {tournamentTable, func(r *client.Record) {
			setFact(t, r, engine.KindAway, 2, "ranks_last", nil)
			rerank(t, r, 1)
		}, "ranks_last is not true"},
		"an absentee that came":     {tournamentTable, func(r *client.Record) { setFact(t, r, engine.KindJoin, 2, "absent", nil) }, "no such step here"},
		"a rival that did not come": {tournamentTable, func(r *client.Record) { setFact(t, r, engine.KindJoin, 3, "absent", true) }, "seat is 2, expected 3"},
		"absence at a rated table":  {ratedTable, func(r *client.Record) { setFact(t, r, engine.KindJoin, 3, "absent", true) }, "only a tournament"},
		"words both there and removed": {ratedTable, func(r *client.Record) {
			move := &r.Steps[slices.IndexFunc(r.Steps, func(step engine.Step) bool { return step.Kind == engine.KindMove && !step.Timeout })]
			move.Note, move.Removed = "Hm.", true
		}, "the words are there"},
	} {
		record, _ := desert(t, catalog.Newest("lucky-hand"), c.origin)
		c.forge(record)
		if err := Verify(catalog, record); (c.want == "") != (err == nil) || (err != nil && (!errors.Is(err, ErrDiffers) || !strings.Contains(err.Error(), c.want))) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
