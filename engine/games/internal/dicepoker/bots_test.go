package dicepoker_test

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/d12poker"
	"github.com/parlor/parlor/engine/games/internal/script"
	"github.com/parlor/parlor/engine/games/luckyhand"
)

// A client runs the same bot as the server, on a view that it has decoded.
func TestOddsPlaysTheSameLegalMoveFromADecodedView(t *testing.T) {
	for _, game := range []engine.Game{luckyhand.New(), d12poker.New()} {
		for seed := range 20 {
			spec := engine.Spec{
				Game:    game.Info().ID,
				Seats:   []engine.SeatSpec{{Name: "client"}},
				Options: map[string]int{"chips": 3 + 2*seed},
			}
			for i := range 1 + seed%5 {
				spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: []string{"random", "odds"}[i%2]})
			}
			playSeatOneAsOdds(t, game, spec, strconv.Itoa(seed))
		}
	}
}

func playSeatOneAsOdds(t *testing.T, game engine.Game, spec engine.Spec, seed string) {
	now, odds, rng := time.Unix(0, 0), game.Info().Bot("odds"), rand.New(rand.NewPCG(1, 2))
	session, _, err := engine.Create(game, spec, engine.Origin{ID: "odds", Seed: seed}, now)
	for err == nil && session.IsToAct(1) {
		view := session.View(1)
		action := odds(throughJSON(t, view), rng)
		script.Want(t, action, odds(view, rng))
		session, _, err = session.Act(1, engine.Move{Action: action}, view.Turn, now)
	}
	if err != nil {
		t.Fatalf("%s, seed %s: %v", spec.Game, seed, err)
	}
}

func throughJSON(t *testing.T, view *engine.View) (decoded *engine.View) {
	data, err := json.Marshal(view)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}
