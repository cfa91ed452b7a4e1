package records

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

// scripted plays moves such as "check, bet 4, fold fallback" for whoever is to act.
func scripted(t *testing.T, spec engine.Spec, seats int, moves string) *client.Record {
	t.Helper()
	for seat := range seats {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: "P" + strconv.Itoa(seat+1)})
	}
	now := time.Unix(0, 0)
	session, raw, err := engine.Create(catalog.Newest(spec.Game), spec, engine.Origin{ID: "id", Seed: "scripted"}, now)
	must(t, err)
	for text := range strings.SplitSeq(moves, ", ") {
		name, rest, _ := strings.Cut(text, " ")
		move := engine.Move{Action: engine.Action{Name: name}, Fallback: rest == "fallback"}
		if number, err := strconv.Atoi(rest); err == nil {
			move.Args = engine.Args{engine.Amount: number, "die": number}
		}
		var steps []engine.RawStep
		if name == "timeout" {
			now = session.Deadline()
			session, steps = session.Expire(engine.Spectator, now)
		} else {
			session, steps, err = session.Act(session.View(engine.Spectator).ToAct[0], move, session.Turn(), now)
			must(t, err)
		}
		raw = append(raw, steps...)
	}
	record := &client.Record{Session: session.View(engine.Spectator)}
	for _, step := range raw {
		record.Steps = append(record.Steps, session.Show(step, engine.Spectator))
	}
	return recode(t, record)
}

func habitsOf(t *testing.T, games engine.Catalog, record *client.Record, review *engine.Review) []SeatHabits {
	t.Helper()
	seats, err := HabitsOf(games, record, review)
	must(t, err)
	return seats
}

// strongAgainstWeak gives seat 1 three sixes, and seat 2, which acts first, the worst hand.
var strongAgainstWeak = engine.Spec{Game: "lucky-hand", Options: map[string]int{"hands": 1}, Dice: map[string]int{
	"h1/s1/d1": 6, "h1/s1/d2": 6, "h1/s1/d3": 6, "h1/s2/d1": 1, "h1/s2/d2": 2, "h1/s2/d3": 4,
}}

func TestBluffsFoldsAndCallsAreCountedOfTheirChances(t *testing.T) {
	for moves, want := range map[string][2]Habits{
		"bet, raise, fold":                           {{FoldsToBet: Rate{0, 1}}, {Bluffs: Rate{1, 1}, FoldsToBet: Rate{1, 1}}},
		"check, bet, call, keep, keep, bet, call":    {{FoldsToBet: Rate{0, 1}, CallsDown: Rate{1, 1}}, {Bluffs: Rate{1, 3}, FoldsToBet: Rate{0, 1}}},
		"check, check, keep, keep, check, bet, fold": {{}, {Bluffs: Rate{0, 3}, FoldsToBet: Rate{1, 1}, CallsDown: Rate{0, 1}}},
		"fold":                               {{}, {Bluffs: Rate{0, 1}}},
		"check fallback, bet, timeout":       {},
		"check fallback, bet fallback, fold": {{}, {Bluffs: Rate{0, 1}, FoldsToBet: Rate{1, 1}}},
	} {
		seats := habitsOf(t, catalog, scripted(t, strongAgainstWeak, 2, moves), nil)
		if got := [2]Habits{seats[0].Own, seats[1].Own}; got != want {
			t.Errorf("%s: got %v, want %v", moves, got, want)
		}
	}
}

func TestABlindIsNoBetAndOnlyTheLastBettingIsCalledDown(t *testing.T) {
	for _, test := range []struct {
		game, moves  string
		hands        int
		folds, calls Rate
	}{
		{game: "holdem", hands: 1, moves: "fold"},
		{game: "holdem", hands: 2, moves: "raise 6, fold, fold", folds: Rate{1, 1}},
		{game: "holdem", hands: 1, moves: "call, check, bet 4, call, bet 4, call, bet 4, call", folds: Rate{0, 3}, calls: Rate{1, 1}},
		{game: "holdem", hands: 1, moves: "call, check, check, check, bet 4, fold", folds: Rate{1, 1}},
		{game: "holdem", hands: 1, moves: "call, check, check, check, check, check, bet 4, raise 8, fold", folds: Rate{1, 2}, calls: Rate{0, 2}},
		{game: "holdem", hands: 1, moves: "raise 50, call", folds: Rate{0, 1}, calls: Rate{1, 1}},
		{game: "d12-poker", hands: 1, moves: "bet 2, call, reveal 1, reveal 1, bet 2, call, reveal 2, reveal 2, bet 2, fold", folds: Rate{1, 3}, calls: Rate{0, 1}},
	} {
		record := scripted(t, engine.Spec{Game: test.game, Options: map[string]int{"hands": test.hands, "chips": 50}}, 2, test.moves)
		var got Habits
		for _, seat := range habitsOf(t, catalog, record, nil) {
			got.Add(seat.Own)
		}
		if got.FoldsToBet != test.folds || got.CallsDown != test.calls {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestBluffsAreTheMovesThatStyleOfCallsSo(t *testing.T) {
	for _, game := range []string{"lucky-hand", "d12-poker", "holdem"} {
		var got, want float64
		for seed := range 4 {
			p := play(t, game, seed)
			for i, seat := range habitsOf(t, catalog, p.Record, nil) {
				if i != 2 { // The house bot's views are not kept.
					got += seat.Own.Bluffs.Takes
				}
			}
			for seq, view := range p.views {
				strength, _ := catalog.Newest(game).(engine.Appraiser).Strength(view)
				if move := p.Steps[seq-1]; !move.Fallback && betting.StyleOf(move.Action.Name, view.LegalActions, strength) == betting.Bluff {
					want++
				}
			}
		}
		if got != want || want == 0 {
			t.Errorf("%s: %v bluffs, want %v", game, got, want)
		}
	}
}

func TestAGameWithoutBettingHasNoHabits(t *testing.T) {
	for _, game := range []string{"liars-dice", "werewolf"} {
		if seats := habitsOf(t, catalog, play(t, game, 0).Record, nil); seats != nil {
			t.Errorf("%s has %v", game, seats)
		}
	}
}

// plainGame has none of a game's optional interfaces but Banker, and nor has its state.
type plainGame struct {
	engine.Game
	engine.Banker
}

type plainState struct{ engine.State }

func (g plainGame) Start(table *engine.Table) engine.State { return &plainState{g.Game.Start(table)} }
func (g plainGame) NewState() engine.State                 { return &plainState{g.Game.NewState()} }

func TestABankerThatCannotAppraiseHasAllButBluffs(t *testing.T) {
	game, record := catalog.Newest("lucky-hand"), play(t, "lucky-hand", 2).Record
	plain := habitsOf(t, engine.Catalog{plainGame{game, game.(engine.Banker)}}, record, nil)
	for i, want := range habitsOf(t, catalog, record, nil) {
		if want.Own.Bluffs = (Rate{}); plain[i] != want {
			t.Errorf("seat %d has %v, want %v", i+1, plain[i], want)
		}
	}
}

func TestTheSolversRatesAreItsProbabilitiesInTheSamePositions(t *testing.T) {
	record := scripted(t, strongAgainstWeak, 2, "check fallback, check, keep, keep, check, bet, call")
	review, err := Review(catalog, record)
	must(t, err)
	// Seat 2 chose twice in betting: between check, bet and fold, and between call, raise and fold.
	first, last := review.Decisions[4].Choices, review.Decisions[6].Choices
	var want Habits
	want.Add(Habits{Rate{first[1].Probability + last[1].Probability, 2}, Rate{last[2].Probability, 1}, Rate{last[0].Probability, 1}})
	if got := habitsOf(t, catalog, record, review)[1].Solver; show(got) != show(want) || got.FoldsToBet.Takes < 0.5 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARateWithNoChancesIsNull(t *testing.T) {
	habits := Habits{Bluffs: Rate{1, 4}, FoldsToBet: Rate{0, 2}}
	const want = `{"bluffs":{"rate":0.25,"takes":1,"chances":4},"folds_to_bet":{"rate":0,"takes":0,"chances":2},"calls_down":{"rate":null,"takes":0,"chances":0}}`
	var read Habits
	must(t, json.Unmarshal([]byte(want), &read))
	if got := string(encode(t, habits)); got != want || read != habits {
		t.Errorf("wrote %s, and read %v", got, read)
	}
}

// A match of bots counts habits in each of thousands of games.
func BenchmarkHabitsOfAGame(b *testing.B) {
	for _, game := range []string{"lucky-hand", "d12-poker", "holdem"} {
		record := play(b, game, 2).Record
		b.Run(game, func(b *testing.B) {
			for b.Loop() {
				_, err := HabitsOf(catalog, record, nil)
				must(b, err)
			}
		})
	}
}
