package match

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// examOf is a seeded exam in Lucky Hand. It also knows two bots that are the solver
// but for one move in ten, which they make at random: strays, which never folds
// when it could check, and strays-wildly, which will throw away any hand.
func examOf(hands int, seats ...string) Config {
	config := between(hands, seats...)
	config.Exam = true
	info := config.Games.Newest(config.Game).Info()
	solver, random := info.Bot("solver"), info.Bot("random")
	for name, foldsForNothing := range map[string]bool{"strays": false, "strays-wildly": true} {
		info.Bots[name] = func(view *engine.View, rng *rand.Rand) engine.Action {
			if rng.IntN(10) != 0 {
				return solver(view, rng)
			}
			action := random(view, rng)
			for !foldsForNothing && action.Name == "fold" && view.DefaultAction.Name == "check" {
				action = random(view, rng)
			}
			return action
		}
	}
	return config
}

func fitted(t testing.TB, c Config) *Config {
	t.Helper()
	info := c.Games.Newest(c.Game).Info()
	if err := cmp.Or(c.settle(), c.fit(&client.Game{Info: info, BotNames: info.BotNames()})); err != nil {
		t.Fatal(err)
	}
	return &c
}

// sit deals and grades an exam of house bots on the engine alone, which is much quicker than over HTTP.
func sit(t testing.TB, c *Config) (hands [][]outcome) {
	t.Helper()
	game, dealOf := c.Games.Newest(c.Game), c.dealer()
	for number := 1; number <= c.Deals; number++ {
		d, games := dealOf(number), []outcome{}
		for player := range c.Players {
			session, steps, err := engine.Create(game, c.spec(d.seed, d.seating(player)), engine.Origin{}, time.Now())
			if err != nil {
				t.Fatal(err)
			}
			record := &client.Record{Session: &engine.View{Summary: session.Summary(), Options: c.Options, Seed: &d.seed}}
			for _, step := range steps {
				record.Steps = append(record.Steps, session.Show(step, engine.Spectator))
			}
			review, err := engine.ReviewRecord(game, record.Session, record.Steps)
			if err != nil {
				t.Fatal(err)
			}
			grade, err := gradeOf(game, record, review, d.seat, d.stratum)
			if err != nil {
				t.Fatal(err)
			}
			games = append(games, outcome{Grade: grade})
		}
		hands = append(hands, games)
	}
	return hands
}

// exactValue is what a house bot wins a hand against the solver, from a walk of the whole tree.
func exactValue(t testing.TB, seats int, bot string) (value float64, isKnown bool) {
	t.Helper()
	var values map[string]map[string]float64
	data, err := os.ReadFile("../../engine/games/luckyhand/testdata/values.json")
	if err := cmp.Or(err, json.Unmarshal(data, &values)); err != nil {
		t.Fatal(err)
	}
	value, isKnown = values[fmt.Sprint(seats)][bot]
	return value, isKnown
}

func covers(interval *[2]float64, value float64) bool {
	return interval != nil && interval[0] <= value && value <= interval[1]
}
