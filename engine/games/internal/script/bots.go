package script

import (
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

// BotGame plays a whole game among house bots, and returns its last view.
func BotGame(tb testing.TB, game engine.Game, seed string, bots ...string) *engine.View {
	view, _ := BotRecord(tb, game, engine.Spec{}, seed, bots...)
	return view
}

// BotRecord is BotGame with a spec's options and dice, and returns the steps too.
func BotRecord(tb testing.TB, game engine.Game, spec engine.Spec, seed string, bots ...string) (*engine.View, []engine.Step) {
	spec.Game = game.Info().ID
	for _, bot := range bots {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: bot})
	}
	now := time.Unix(0, 0)
	session, raw, err := engine.Create(game, spec, engine.Origin{ID: "bots", Seed: seed}, now)
	if err != nil {
		tb.Fatal(err)
	}
	// A long run of bots' moves takes several steps.
	for session.Status() == engine.Active {
		var steps []engine.RawStep
		if session, steps = session.Expire(engine.Spectator, now); len(steps) == 0 {
			tb.Fatal("the bots have stopped moving")
		}
		raw = append(raw, steps...)
	}
	steps := make([]engine.Step, len(raw))
	for i := range raw {
		steps[i] = session.Show(raw[i], engine.Spectator)
	}
	return session.View(engine.Spectator), steps
}

// Winnings returns the first bot's mean gain in chips a game, over deals that
// are each played in every rotation of the seats.
func Winnings(t testing.TB, game engine.Game, deals int, bots ...string) float64 {
	total := 0
	for deal := range deals {
		for seat := range bots {
			seated := make([]string, len(bots))
			for i, bot := range bots {
				seated[(seat+i)%len(bots)] = bot
			}
			view := BotGame(t, game, strconv.Itoa(deal), seated...)
			total += *view.Seats[seat].Score - view.Options["chips"]
		}
	}
	return float64(total) / float64(deals*len(bots))
}

// WantWinnings checks that the odds bot wins more than a number of chips a game
// from these rivals, over 200 deals.
func WantWinnings(t *testing.T, game engine.Game, least float64, rivals ...string) {
	t.Helper()
	won := Winnings(t, game, 200, append([]string{"odds"}, rivals...)...)
	t.Logf("odds wins %.1f chips a game from %v", won, rivals)
	if won <= least {
		t.Errorf("want more than %v", least)
	}
}
