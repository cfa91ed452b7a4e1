package released

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/infra/dynamodb"
)

const operatorKey = "the-operator-key-of-the-fixtures"

// manifest is what goes with a store's data.
type manifest struct {
	Now        time.Time
	Finished   []string
	Unfinished []table // Each can be played to the end as it stands.
	Waiting    table   // It has one open seat.
	Away       table   // Its last seat is away.
	Shown      []exchange
	Retries    []exchange

	// The first release had none of these.
	Uncounted  []string          `json:",omitempty"` // Rated games that have ended, and are yet to be counted.
	Tournament string            `json:",omitempty"` // It is in its first round.
	Secrets    map[string]string `json:",omitempty"` // Of each webhook that is not paused, by agent.
	Limits     string            `json:",omitempty"` // Set only for a store that keeps their counts.
	OverLimit  []exchange        `json:",omitempty"`
}

// table is a session, with each seat's bearer in order.
type table struct {
	ID      string
	Bearers []string
}

func (t table) path() string { return "/api/sessions/" + t.ID }

// exchange is a request, which is a GET unless it says otherwise, and its reply.
type exchange struct {
	Method, Path, Bearer, Key, Body string `json:",omitempty"`
	Status                          int
	Reply                           json.RawMessage
}

// host is the API on a clock that moves only when it is told to.
type host struct {
	t       *testing.T
	now     time.Time
	arena   *arena.Arena
	handler http.Handler
}

// newHost sends no events to webhooks, whose receivers are long gone.
func newHost(t *testing.T, store arena.Store, m manifest) *host {
	access, err := arena.ParseAccess("open", operatorKey)
	check(t, err)
	h := &host{t: t, now: m.Now}
	config := arena.Config{Store: store, Games: games.All(), Access: access, Now: func() time.Time { return h.now }}
	if m.Limits != "" {
		settings, err := limits.Parse(m.Limits, true)
		check(t, err)
		config.Limiter = limits.New(settings, store.(*dynamodb.Store).Counters(), config.Now)
	}
	h.arena = arena.New(config)
	options := api.Options{Log: slog.New(slog.DiscardHandler), Challenge: webhook.NewClient(webhook.Any).Challenge}
	h.handler = api.NewHandler(h.arena, options, api.All())
	return h
}

func (h *host) send(e exchange) exchange {
	request := httptest.NewRequest(cmp.Or(e.Method, http.MethodGet), e.Path, strings.NewReader(e.Body))
	if e.Bearer != "" {
		request.Header.Set("Authorization", "Bearer "+e.Bearer)
	}
	request.Header.Set("Idempotency-Key", e.Key)
	response := httptest.NewRecorder()
	h.handler.ServeHTTP(response, request)
	e.Status, e.Reply = response.Code, response.Body.Bytes()
	return e
}

// ask sends a request that must succeed.
func ask[Reply any](h *host, e exchange) (reply Reply) {
	h.t.Helper()
	if e = h.send(e); e.Status >= 300 {
		h.t.Fatalf("%s %s: %s", e.Method, e.Path, e.Reply)
	}
	if len(e.Reply) > 0 {
		check(h.t, json.Unmarshal(e.Reply, &reply))
	}
	return reply
}

func post(path, bearer, body string) exchange {
	return exchange{Method: http.MethodPost, Path: path, Bearer: bearer, Body: body}
}

func remove(path, bearer string) exchange {
	return exchange{Method: http.MethodDelete, Path: path, Bearer: bearer}
}

// secret is an agent's key, or a guest's token.
func secret(name string) string { return "fixture-" + name + strings.Repeat("-", 24) }

func (h *host) view(at table, bearer string) engine.View {
	h.t.Helper()
	return ask[engine.View](h, exchange{Path: at.path(), Bearer: bearer})
}

// move plays, for the first seat that is to act, the first of these actions that
// is legal, or else its default. It returns the request.
func (h *host) move(at table, extras engine.Move, actions ...string) exchange {
	h.t.Helper()
	bearer := at.Bearers[h.view(at, "").ToAct[0]-1]
	view := h.view(at, bearer)
	choice := *view.DefaultAction
	for _, name := range slices.Backward(actions) {
		if i := slices.IndexFunc(view.LegalActions, func(c engine.Choice) bool { return c.Name == name }); i >= 0 {
			choice = view.LegalActions[i]
		}
	}
	extras.Action, extras.Turn = choice.Action, &view.Turn
	body, err := json.Marshal(extras)
	check(h.t, err)
	request := post(at.path()+"/actions", bearer, string(body))
	ask[engine.View](h, request)
	return request
}

// playOut plays a hand or two to the showdown, and then hurries to the end.
func (h *host) playOut(at table) {
	h.t.Helper()
	for moves := 0; h.view(at, "").Status == engine.Active; moves++ {
		if moves < 15 {
			h.move(at, engine.Move{}, "call", "bet", "reroll", "vote")
		} else {
			h.move(at, engine.Move{}, "fold", "vote")
		}
	}
}

// sweepAfter lets time pass, and returns how many sessions were then woken.
func (h *host) sweepAfter(pause time.Duration) int {
	h.t.Helper()
	h.now = h.now.Add(pause)
	found, err := h.arena.Sweep(h.t.Context(), 0)
	check(h.t, err)
	return found
}
