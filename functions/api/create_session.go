package api

import (
	"net/http"
	"reflect"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/loose"
	"github.com/parlor/parlor/functions/internal/wire"
)

// CreateSession returns the route that starts a session.
func CreateSession() Routes {
	return Routes{newRoute(operation{
		method: http.MethodPost, path: "/api/sessions", id: "create-session", status: http.StatusCreated,
		summary:     "Start a session",
		description: "Replies with a spectator's view, and a token for each named seat. An invite-only server needs a key.",
		auth:        authOptional,
		body:        reflect.TypeFor[engine.Spec](),
		example:     `{"game":"lucky-hand","seats":[{"name":"Nova"},{"bot":"odds"},{"bot":"caller"}]}`,
	}, (*server).createSession)}
}

func (s *server) createSession(r *http.Request) (*engine.Seating, error) {
	spec, err := readBody(r, readSpec)
	if err != nil {
		return nil, err
	}
	return s.arena.Create(r.Context(), wire.Bearer(r), spec)
}

func readSpec(body *loose.Object) engine.Spec {
	spec := engine.Spec{Game: body.Word("game")}
	for _, seat := range body.Objects("seats", `{"name":"Nova"}`) {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: seat.Name("name"), Bot: seat.Word("bot"), Open: seat.Flag("open"), Agent: seat.Name("agent")})
		seat.RefuseOthers()
	}
	spec.Title = body.Name("title")
	spec.Options = body.Ints("options", `{"hands":5}`)
	spec.TurnSeconds = body.Int("turn_seconds")
	spec.JoinSeconds = body.Int("join_seconds")
	spec.Talk = engine.Talk(body.Word("talk"))
	spec.Listed = body.Bool("listed")
	spec.RevealSeed = body.Bool("reveal_seed")
	spec.Seed = body.OptionalText("seed")
	spec.Dice = body.Ints("dice", `{"h1/s2/d3":4}`)
	spec.Token = body.OptionalText("token")
	body.RefuseOthers()
	return spec
}
