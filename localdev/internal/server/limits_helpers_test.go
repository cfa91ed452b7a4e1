package server_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/door"
	"github.com/parlor/parlor/localdev/internal/server"
)

const (
	theOperator = "the-operator-of-a-limited-server"

	slowDuel  = `{"game":"lucky-hand","seats":[{"name":"Ada"},{"name":"Bo"}],"turn_seconds":600}` // Seat 2 acts first.
	shortBots = `{"game":"lucky-hand","seats":[{"bot":"caller"},{"bot":"caller"}],"options":{"hands":1}}`
)

// longGame has 200 hands, with this seat beside five bots.
func longGame(seat string) string {
	return `{"game":"lucky-hand","options":{"hands":200,"chips":10000},"seats":[` + seat + strings.Repeat(`,{"bot":"caller"}`, 5) + `]}`
}

// visitor calls a server through a trusted proxy, from an address of its own.
type visitor struct {
	t                 *testing.T
	url, address, key string
}

// serveLimited returns one visitor of a new server, which is open and has an operator.
func serveLimited(t *testing.T, figures string) visitor {
	t.Parallel()
	running := startWith(t, server.Config{
		Store: memory.New(), Games: games.All(), Log: slog.New(slog.DiscardHandler), Access: must(arena.ParseAccess("open", theOperator)),
		Limits: must(limits.Parse(figures, true)), Proxies: must(door.ParseProxies([]string{"127.0.0.1"})), Webhooks: webhook.Any,
	})
	return visitor{t: t, url: running.URL, address: "192.0.2.1"}
}

func (v visitor) elsewhere() visitor { v.address = "198.51.100.1"; return v }

func (v visitor) bearing(key string) visitor { v.key = key; return v }

func (v visitor) registered(name string) visitor {
	return v.bearing(must(v.bearing(theOperator).client().Register(v.t.Context(), name)))
}

func (v visitor) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("X-Forwarded-For", v.address)
	return http.DefaultTransport.RoundTrip(request)
}

// client does not retry, so it hides no failure.
func (v visitor) client() *client.Client {
	parlor := client.New(v.url, v.key)
	parlor.HTTP, parlor.Patience = &http.Client{Transport: v}, 0
	return parlor
}

type outcome struct {
	t      *testing.T
	status int // 0 if no reply came.
	header http.Header
	body   string
	closes bool
}

func (v visitor) sendIn(ctx context.Context, method, path, body string, headers ...string) outcome {
	request := must(http.NewRequestWithContext(ctx, method, v.url+path, strings.NewReader(body)))
	if v.key != "" {
		request.Header.Set("Authorization", "Bearer "+v.key)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.RoundTrip(request)
	if err != nil {
		return outcome{t: v.t, body: err.Error()}
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body)
	return outcome{v.t, response.StatusCode, response.Header, string(data), response.Close}
}

func (v visitor) send(method, path, body string, headers ...string) outcome {
	return v.sendIn(v.t.Context(), method, path, body, headers...)
}

func (v visitor) create(spec string) outcome { return v.send("POST", "/api/sessions", spec) }

func (v visitor) callTool(name, arguments string) outcome {
	return v.send("POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"`+name+`","arguments":`+arguments+`}}`)
}

func (o outcome) want(status int, words ...string) outcome {
	o.t.Helper()
	for _, word := range append(words, "") {
		if o.status != status || !strings.Contains(o.body, word) {
			o.t.Fatalf("got %d %.600s, want %d and %q", o.status, o.body, status, words)
		}
	}
	return o
}

func (o outcome) wantLimit(limit limits.Name) outcome {
	o.t.Helper()
	o.want(http.StatusTooManyRequests, `"rate_limited"`, `\"`+string(limit)+`\"`)
	if seconds, _ := strconv.Atoi(o.header.Get("Retry-After")); seconds < 1 || o.header.Get("Content-Type") != "application/problem+json" {
		o.t.Fatalf("a refusal has the headers %v", o.header)
	}
	return o
}

func (o outcome) table() (seating engine.Seating, path string) {
	o.t.Helper()
	if err := json.Unmarshal([]byte(o.body), &seating); err != nil || o.status >= 300 {
		o.t.Fatalf("got %d %.600s, want a table", o.status, o.body)
	}
	return seating, "/api/sessions/" + seating.ID
}

// soon repeats a request until it gets a status, as one that waits out a limit would.
func soon(status int, request func() outcome) outcome {
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if got := request(); got.status == status || time.Now().After(giveUp) {
			got.t.Helper()
			return got.want(status)
		}
	}
}
