//go:build linux

package faults

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"runtime/pprof"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/localdev/internal/server"
)

// observed is a server in this process, where its goroutines can be counted.
type observed struct {
	arena.Store
	t    *testing.T
	url  string
	game *game

	// had is the seq that the latest load already had. Only a room can make it more than 0.
	had atomic.Int64
}

func (o *observed) Load(ctx context.Context, id string, have int) ([]byte, error) {
	o.had.Store(int64(have))
	return o.Store.Load(ctx, id, have)
}

func observe(t *testing.T) *observed {
	store, err := sqlite.Open(newFile(t))
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	o := &observed{Store: store, t: t}
	// Every goroutine that the server starts inherits this label.
	pprof.Do(t.Context(), pprof.Labels("server", t.Name()), func(context.Context) {
		running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: o, Games: games.All(), Log: slog.New(slog.DiscardHandler)})
		check(t, err)
		t.Cleanup(func() { check(t, running.Close()) })
		o.url = running.URL
	})
	o.game = newGame(t, o.client())
	return o
}

func (o *observed) client() *client.Client {
	c := client.New(o.url, "")
	c.HTTP, c.Patience = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, 0
	return c
}

// goroutines counts those of the server's whose stack names a function.
func (o *observed) goroutines(function string) (total int) {
	time.Sleep(100 * time.Millisecond) // A profile stops the world, so it is not taken in a tight loop.
	var profile strings.Builder
	check(o.t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
	_, stacks, _ := strings.Cut(profile.String(), "\n")
	for stack := range strings.SplitSeq(stacks, "\n\n") {
		if strings.Contains(stack, fmt.Sprintf(`"server":%q`, o.t.Name())) && strings.Contains(stack, function) {
			var count int
			_, err := fmt.Sscan(stack, &count)
			check(o.t, err)
			total += count
		}
	}
	return total
}

func (o *observed) send(text string) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(o.url, "http://"))
	check(o.t, err)
	o.t.Cleanup(func() { _ = conn.Close() })
	check(o.t, conn.SetDeadline(time.Now().Add(patience)))
	_, err = io.WriteString(conn, strings.NewReplacer("{id}", o.game.ID, "{token}", o.game.Tokens[0].Token).Replace(text))
	check(o.t, err)
	return conn
}

const (
	headers    = " HTTP/1.1\r\nHost: parlor\r\nAuthorization: Bearer {token}\r\n"
	halfHeader = "GET /api/sessions/{id}" + headers + "Acce"
	halfBody   = "POST /api/sessions/{id}/messages" + headers + "Content-Length: 100\r\n\r\n" + `{"text": "half"}`
	heldWait   = "GET /api/sessions/{id}?wait=25&after=1000" + headers + "\r\n"
)

// neverRead asks for more than a connection's buffers hold.
var neverRead = strings.Repeat("GET /openapi.json HTTP/1.1\r\nHost: parlor\r\n\r\n", 500)

func TestSlowAndVanishedClientsLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		request, stuckIn string
		hangsUp, slow    bool
	}{
		"half a header, then gone":    {halfHeader, "readRequest", true, false},
		"half a header, then silence": {halfHeader, "readRequest", false, false},
		"half a body, then gone":      {halfBody, "(*body).Read", true, false},
		"half a body, then silence":   {halfBody, "(*body).Read", false, false},
		"a wait, then gone":           {heldWait, ".hold", true, false},
		"no reading, then gone":       {neverRead, "waitWrite", true, false},
		"no reading, ever":            {neverRead, "waitWrite", false, true},
	} {
		t.Run(name, func(t *testing.T) {
			if t.Parallel(); test.slow && !soaking {
				t.Skip("the server allows a minute for a reply, so this takes PARLOR_SOAK=1")
			}
			o := observe(t)
			eventually(t, "the server is idle", func() bool { return o.goroutines("(*conn).") == 0 })
			idle, conns := o.goroutines(""), make([]net.Conn, times(4, 20))
			for i := range conns {
				conns[i] = o.send(test.request)
			}
			eventually(t, "every client is stuck", func() bool { return o.goroutines(test.stuckIn) == len(conns) })
			stuck := time.Now()
			check(t, o.game.turn(t.Context(), o.client()))
			for _, conn := range conns {
				if test.hangsUp {
					check(t, conn.Close())
				}
			}
			// A connection's goroutine closes it as it ends.
			eventually(t, "their goroutines have ended", func() bool { return o.goroutines("") <= idle })
			if test.request == heldWait && time.Since(stuck) > 20*time.Second {
				t.Error("the waits ran their course with nobody listening")
			}
			_, err := o.client().Table(o.game.ID, "").View(t.Context())
			if check(t, err); o.had.Load() != 0 {
				t.Error("the session's room was left behind")
			}
			wantWhole(t, o.client(), o.game)
		})
	}
}
