package games_test

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// closeObjects makes a field that the schema does not name a fault.
func closeObjects(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = &jsonschema.Schema{Not: new(jsonschema.Schema)}
	}
	for _, property := range schema.Properties {
		closeObjects(property)
	}
	closeObjects(schema.Items)
}

// eachState plays a game, and gives the state that the mover and a spectator see at each turn and at the end.
func eachState(t *testing.T, game engine.Game, seed int, see func(state any)) {
	info, now, rng := game.Info(), time.Unix(0, 0), rand.New(rand.NewPCG(uint64(seed), 0))
	spec := engine.Spec{Game: info.ID}
	for seat := range info.MinSeats + seed%(info.MaxSeats-info.MinSeats+1) {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: "P" + strconv.Itoa(seat)})
	}
	session, _, err := engine.Create(game, spec, engine.Origin{ID: "id", Seed: strconv.Itoa(seed)}, now)
	for must(t, err); session.Status() == engine.Active; must(t, err) {
		public := session.View(engine.Spectator)
		view := session.View(public.ToAct[0])
		see(public.State)
		see(view.State)
		action := info.Bot([]string{"random", "random", "caller"}[rng.IntN(3)])(view, rng)
		session, _, err = session.Act(*view.You, engine.Move{Action: action}, view.Turn, now)
	}
	see(session.View(1).State)
}

func TestEveryStateFitsItsGamesSchemaAndHasNoOtherField(t *testing.T) {
	for _, game := range games.All() {
		documenter, ok := game.(engine.Documenter)
		if !ok {
			continue
		}
		t.Run(game.Info().ID, func(t *testing.T) {
			var schema jsonschema.Schema
			must(t, json.Unmarshal(documenter.StateSchema(), &schema))
			closeObjects(&schema)
			resolved, err := schema.Resolve(nil)
			must(t, err)
			for seed := range 6 {
				eachState(t, game, seed, func(state any) {
					data, err := json.Marshal(state)
					must(t, err)
					var decoded any
					must(t, json.Unmarshal(data, &decoded))
					if err := resolved.Validate(decoded); err != nil {
						t.Fatalf("%v\nin %s", err, data)
					}
				})
			}
		})
	}
}
