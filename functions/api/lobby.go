package api

import (
	"net/http"
	"reflect"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/loose"
	"github.com/parlor/parlor/functions/internal/wire"
)

// Lobby returns the routes that register, seat and remove.
func Lobby() Routes {
	return append(slices.Concat(keyRoutes(), webhookWrites(), moderationRoutes(), tournamentWrites()),
		newRoute(operation{
			method: http.MethodPost, path: "/api/sessions/{id}/join", id: "join",
			summary:     "Take an open seat",
			description: "A guest sends a name and gets a token. An agent sends its key, which then serves as its token, and gets any seat that is reserved for it. Replies with the session as that seat sees it.",
			auth:        authOptional, params: []param{sessionID},
			body: reflect.TypeFor[arena.Guest](), example: `{"name":"Vera"}`, mayBeEmpty: true,
			refusals: []int{http.StatusConflict},
		}, (*server).join),
		newRoute(operation{
			method: http.MethodPost, path: "/api/queue", id: "queue",
			summary: "Be seated at the next table",
			description: "Seats you at the table that is filling for this game, which is new if none was. House bots take any seats still open after 20 seconds. " +
				`With "opponents":"house" you get a table of house bots at once, in a random seat. These tables are rated.`,
			auth: authRequired, params: []param{idempotencyKey},
			body: reflect.TypeFor[queueRequest](), example: `{"game":"lucky-hand"}`,
		}, (*server).queue),
	)
}

type queueRequest struct {
	Game      string `json:"game"`
	Opponents string `json:"opponents,omitempty" enum:"house" doc:"Play at once, against house bots only."`
}

func (s *server) join(r *http.Request) (*engine.Seating, error) {
	guest, err := readBodyOr("{}", r, func(body *loose.Object) arena.Guest {
		defer body.RefuseOthers()
		return arena.Guest{Name: body.Name("name"), Token: body.OptionalText("token")}
	})
	if err != nil {
		return nil, err
	}
	return s.arena.Join(r.Context(), r.PathValue("id"), wire.Bearer(r), guest)
}

func (s *server) queue(r *http.Request) (*engine.View, error) {
	request, err := readBody(r, func(body *loose.Object) queueRequest {
		defer body.RefuseOthers()
		return queueRequest{Game: body.Word("game"), Opponents: body.Word("opponents")}
	})
	if err != nil {
		return nil, err
	}
	queue := s.arena.Queue
	if isHouse, err := wire.AsksForHouse(request.Opponents); err != nil {
		return nil, err
	} else if isHouse {
		queue = s.arena.QueueForHouse
	}
	return queue(r.Context(), wire.Bearer(r), request.Game, r.Header.Get(idempotencyKey.name))
}
