package records

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

var catalog = engine.Catalog(games.All())

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// played is a record, with the view that each player had as it moved, by seq.
type played struct {
	*client.Record
	views map[int]*engine.View
}

// play runs an eventful game through the engine: a join, a bot, whispers, notes,
// and a first seat that misses deadlines until it is away, and then comes back.
func play(t testing.TB, game string, seed int, chat ...string) played {
	t.Helper()
	now, rng := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), rand.New(rand.NewPCG(uint64(seed), 0))
	var (
		session *engine.Session
		raw     []engine.RawStep
	)
	keep := func(next *engine.Session, steps []engine.RawStep, err error) {
		must(t, err)
		session, raw, now = next, append(raw, steps...), now.Add(time.Second)
	}
	expire := func(present int) {
		next, steps := session.Expire(present, now)
		keep(next, steps, nil)
	}
	keep(engine.Create(catalog.Newest(game), eventfulSpec(catalog.Newest(game), seed), engine.Origin{ID: "-id", Seed: "seed-" + strconv.Itoa(seed)}, now))
	keep(session.Say(1, engine.Message{Text: "Anyone?"}, "", now))
	keep(session.Join(engine.Joiner{Name: "bob", Registered: true}, now))
	chat = append(chat, "Hm.")
	views, misses := map[int]*engine.View{}, 0
	for session.Status() == engine.Active {
		seat := session.View(engine.Spectator).ToAct[0]
		if seat == 1 && misses < missesUntilAway {
			misses, now = misses+1, session.Deadline()
			expire(engine.Spectator)
			continue
		}
		view := session.View(seat)
		move := engine.Move{Action: catalog.Newest(game).Info().Bot([]string{"random", "caller", "caller"}[rng.IntN(3)])(view, rng)}
		line := chat[len(views)%len(chat)]
		move.Say, move.Note, move.Fallback = line, line, len(views) == 1
		if len(views)%3 == 2 {
			move.To = 3
		}
		if view.Voice.Private {
			keep(session.Say(seat, engine.Message{Text: "Psst."}, "", now))
		}
		views[view.Seq+1] = view
		keep(session.Act(seat, move, view.Turn, now))
		if rng.IntN(4) == 0 {
			expire(1)
		}
	}
	keep(session.Say(2, engine.Message{Text: "Good game."}, "", now))
	record := &client.Record{Session: session.View(engine.Spectator)}
	var gatherer engine.Gatherer
	for _, entry := range raw {
		if step, isWhole := gatherer.Add(entry); isWhole {
			record.Steps = append(record.Steps, session.Show(step, engine.Spectator))
		}
	}
	return played{recode(t, record), views}
}

// eventfulSpec fixes a roll for every other seed.
func eventfulSpec(game engine.Game, seed int) engine.Spec {
	info := game.Info()
	spec := engine.Spec{Talk: engine.TalkWhispers, Seats: []engine.SeatSpec{{Name: "=Ada"}, {Open: true}, {Bot: info.Regular}, {Name: "Zoë"}}}
	for info.MinSeats > 4 && len(spec.Seats) < info.TableSize() {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: "P" + strconv.Itoa(len(spec.Seats)+1)})
	}
	for name, value := range map[string]int{"hands": 5, "dice": 3, "talk_rounds": 1} {
		if _, ok := info.Options[name]; ok {
			spec.Options = map[string]int{name: value}
		}
	}
	for _, label := range []string{"h1/s2/d3", "h1/s2/c1", "role/s2"} {
		if seed%2 == 1 && game.(engine.Roller).Sides(label, len(spec.Seats), map[string]int{"hands": 5, "dice": 3}) > 0 {
			spec.Dice = map[string]int{label: 4}
		}
	}
	return spec
}

// recode passes a value through JSON, as saving and loading it would.
func recode(t testing.TB, value any) *client.Record {
	t.Helper()
	record := new(client.Record)
	must(t, json.Unmarshal(encode(t, value), record))
	return record
}

func encode(t testing.TB, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	return data
}
