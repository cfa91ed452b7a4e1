package api

import (
	"net/http"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

func pushRoutes() Routes {
	return Routes{newRoute(operation{
		method: http.MethodGet, path: "/api/push", id: "get-push", summary: "Find the WebSocket",
		description: `Open it, and send {"type":"watch","session":ID,"token":T}. You get {"type":"session","session":{…}} at once, ` +
			`whenever your seat is to act, and at the end. Add "every":true for each commit. With no token you watch as a spectator, ` +
			`and with an agent's key and no session, all its tables and invitations. A server that has no socket answers 404: use ?wait.`,
		refusals: []int{http.StatusNotFound},
	}, (*server).push)}
}

type pushAddress struct {
	URL string `json:"url" doc:"A WebSocket of JSON text frames."`

	Path string `json:"path,omitempty" doc:"Where the socket is on this same server. Prefer it to url: put it after the server's URL as you know it, with ws for http, and it holds behind any proxy."`
}

func (s *server) push(r *http.Request) (pushAddress, error) {
	if s.PushURL == nil {
		return pushAddress{}, engine.Errorf(engine.NotFound, "This server has no WebSocket. Wait for your turn with ?wait.")
	}
	address := pushAddress{URL: s.PushURL(r)}
	if rest, isHere := strings.CutPrefix(address.URL, "ws"+strings.TrimPrefix(wire.BaseURL(r), "http")+"/"); isHere {
		address.Path = "/" + rest
	}
	return address, nil
}
