package server_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/door"
	"github.com/parlor/parlor/localdev/internal/server"
)

func serveBehind(t *testing.T, origins, proxies []string) visitor {
	running := startWith(t, server.Config{
		Store: memory.New(), Games: games.All(), Log: slog.New(slog.DiscardHandler),
		Origins: must(door.ParseOrigins(origins)), Proxies: must(door.ParseProxies(proxies)), Limits: must(limits.Parse("creates=3/d", true)),
	})
	return visitor{t: t, url: running.URL}
}

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

func TestAWriteFromAnotherSitesPageIsRefused(t *testing.T) {
	v := serveBehind(t, []string{"https://friend.example"}, nil)
	for _, headers := range [][]string{
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site", "Origin", "http://127.0.0.1:1"},
		{"Origin", "https://friend.example.evil.example"},
		{"Origin", "null"},
	} {
		v.send("POST", "/api/sessions", slowDuel, headers...).want(403, `"code":"cross_site"`, "--cors")
		v.send("POST", "/mcp", listTools, headers...).want(403, `"code":"cross_site"`)
		if read := v.send("GET", "/api/games", "", headers...).want(200); read.header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%q may read the reply", headers)
		}
	}
	_, handshake := v.dial("Origin", "https://evil.example")
	handshake.want(403)
	v.send("GET", "/api/sessions", "").want(200, `"sessions":[]`)
	v.send("POST", "/api/sessions", slowDuel, "Sec-Fetch-Site", "same-origin", "Origin", v.url).want(201)
}

func TestAnAllowedOriginsPagesMayUseEveryWayIn(t *testing.T) {
	for _, allowed := range []string{" HTTPS://Friend.example:443/", "*"} {
		v := serveBehind(t, []string{"http://localhost:5173", allowed}, nil)
		page := []string{"Origin", "https://friend.example", "Sec-Fetch-Site", "cross-site"}
		wantHeader := func(reply outcome, name, value string) {
			t.Helper()
			if reply.header.Get("Access-Control-Allow-Origin") != page[1] || reply.header.Get("Vary") != "Origin" || !strings.Contains(reply.header.Get(name), value) {
				t.Errorf("got the headers %v, want %s in %s", reply.header, value, name)
			}
		}
		for _, path := range []string{"/api/sessions", "/mcp"} {
			preflight := v.send("OPTIONS", path, "", append(page, "Access-Control-Request-Method", "POST")...).want(204)
			wantHeader(preflight, "Access-Control-Allow-Headers", "Authorization")
			wantHeader(preflight, "Access-Control-Allow-Methods", "DELETE")
		}
		for range 3 {
			v.send("POST", "/api/sessions", slowDuel, page...).want(201)
		}
		wantHeader(v.send("POST", "/api/sessions", slowDuel, page...).want(429), "Access-Control-Expose-Headers", "Retry-After")
		wantHeader(v.send("POST", "/mcp", listTools, page...).want(200, "list_games"), "Content-Type", "json")
		_, handshake := v.dial(page...)
		handshake.want(101)
	}
}

func TestOnlyATrustedProxysWordOnWhoIsCallingIsBelieved(t *testing.T) {
	trusted := []string{"127.0.0.0/8", "10.0.0.0/8"}
	for _, c := range []struct {
		proxies       []string
		first, second string
		isOne         bool
	}{
		{nil, "192.0.2.1", "192.0.2.2", true},
		{[]string{"10.0.0.0/8"}, "192.0.2.1", "192.0.2.2", true},
		{trusted, "192.0.2.1", "192.0.2.2", false},
		{trusted, "192.0.2.1, 10.0.0.1", "192.0.2.2,10.0.0.1", false},
		{trusted, "192.0.2.1", "192.0.2.2, 192.0.2.1:4711, 10.1.1.1", true},
		{trusted, "2001:db8::1", "[2001:db8::2]:4711", true},
		{trusted, "", "192.0.2.1, unknown", true},
	} {
		v := serveBehind(t, nil, c.proxies)
		v.address = c.first
		for status := 201; status == 201; {
			status = v.create(shortBots).status
		}
		if v.address = c.second; (v.create(shortBots).status == 429) != c.isOne {
			t.Errorf("%+v gave the opposite", c)
		}
	}
}
