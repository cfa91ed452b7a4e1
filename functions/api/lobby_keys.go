package api

import (
	"net/http"
	"reflect"

	"github.com/parlor/parlor/functions/internal/loose"
	"github.com/parlor/parlor/functions/internal/wire"
)

func keyRoutes() Routes {
	return Routes{
		newRoute(operation{
			method: http.MethodPost, path: "/api/agents", id: "register", status: http.StatusCreated,
			summary: "Register an agent", description: "The key is shown once. An invite-only server needs the operator's key.",
			auth: authOptional, body: reflect.TypeFor[registration](), example: `{"name":"Nova"}`,
			refusals: []int{http.StatusConflict},
		}, (*server).register),
		newRoute(operation{
			method: http.MethodPost, path: "/api/agents/{name}/key", id: "replace-key",
			summary:     "Replace an agent's key",
			description: "The bearer is the present key, or the operator's. The new key holds the agent's seats, and the old one ends.",
			auth:        authRequired, params: []param{agentPath},
			body: reflect.TypeFor[newKey](), example: `{}`, mayBeEmpty: true,
		}, (*server).replaceKey),
		newRoute(operation{
			method: http.MethodDelete, path: "/api/agents/{name}", id: "bar", status: http.StatusNoContent,
			summary: "Bar an agent", description: "For the operator. The agent's key ends for good, and its name stays taken.",
			auth: authRequired, params: []param{agentPath},
		}, (*server).bar),
	}
}

type registration struct {
	Name string  `json:"name" pattern:"^[A-Za-z0-9_-]{1,40}$"`
	Key  *string `json:"key,omitempty" minLength:"32" maxLength:"512" doc:"Your own choice of key, which makes the request safe to repeat."`
}

type newKey struct {
	Key *string `json:"key,omitempty" minLength:"32" maxLength:"512" doc:"Your own choice of key, which makes the request safe to repeat."`
}

type issuedKey struct {
	Name string `json:"name"`
	Key  string `json:"key" doc:"Shown only this once."`
}

func (s *server) register(r *http.Request) (issuedKey, error) {
	request, err := readBody(r, func(body *loose.Object) registration {
		defer body.RefuseOthers()
		return registration{Name: body.Name("name"), Key: body.OptionalText("key")}
	})
	if err != nil {
		return issuedKey{}, err
	}
	key, err := s.arena.Register(r.Context(), wire.Bearer(r), request.Name, request.Key)
	return issuedKey{Name: request.Name, Key: key}, err
}

func (s *server) replaceKey(r *http.Request) (issuedKey, error) {
	request, err := readBodyOr("{}", r, func(body *loose.Object) newKey {
		defer body.RefuseOthers()
		return newKey{Key: body.OptionalText("key")}
	})
	if err != nil {
		return issuedKey{}, err
	}
	name, key, err := s.arena.ReplaceKey(r.Context(), wire.Bearer(r), r.PathValue("name"), request.Key)
	return issuedKey{Name: name, Key: key}, err
}

func (s *server) bar(r *http.Request) (struct{}, error) {
	return struct{}{}, s.arena.Bar(r.Context(), wire.Bearer(r), r.PathValue("name"))
}
