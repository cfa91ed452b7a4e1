package browser

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/functions/push"
)

// gateway stands between a tab and its server, where a test can break things.
type gateway struct {
	b        *browser
	upstream string
	noSocket atomic.Bool
	cuts     atomic.Int32

	mu      sync.Mutex
	sockets []*websocket.Conn // Those that are open.
	sent    [][]byte          // Every frame from the tab.
	alter   func(frame []byte) [][]byte
}

// interpose sends the tab's requests, and its sockets, by way of a hook.
func (b *browser) interpose(serve func(w http.ResponseWriter, r *http.Request, server http.Handler)) *gateway {
	g := &gateway{b: b, upstream: b.url}
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(b.url)))
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cutsBefore := g.cuts.Load()
		serve(w, r, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.URL.Path == push.Path:
				g.relay(w, r, cutsBefore)
			case r.URL.Path == "/api/push" && g.noSocket.Load():
				http.NotFound(w, r)
			default:
				proxy.ServeHTTP(w, r)
			}
		}))
	}))
	b.url = front.URL
	b.excuse("net::ERR_")
	b.excuse("WebSocket connection")
	b.t.Cleanup(func() {
		b.visit("/") // That ends any held wait.
		front.Close()
	})
	return g
}

// throughProxy takes a hook that may change a request, or refuse it.
func (b *browser) throughProxy(pass func(*http.Request) bool) *gateway {
	return b.interpose(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !pass(r) {
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
}

func (b *browser) throughGateway() *gateway {
	return b.throughProxy(func(*http.Request) bool { return true })
}

// withoutSocket has the server seem to have none.
func (g *gateway) withoutSocket() {
	g.noSocket.Store(true)
	g.b.excuse("/api/push")
}

func withAndWithoutSocket(t *testing.T, test func(t *testing.T, prepare func(*gateway))) {
	t.Run("push", func(t *testing.T) { test(t, func(*gateway) {}) })
	t.Run("wait", func(t *testing.T) { test(t, (*gateway).withoutSocket) })
}

func (g *gateway) relay(w http.ResponseWriter, r *http.Request, cutsBefore int32) {
	ctx := context.WithoutCancel(r.Context())
	server, _, err := websocket.Dial(ctx, g.upstream+push.Path, nil) //nolint:bodyclose // The connection owns it.
	if err != nil {
		return
	}
	defer func() { _ = server.CloseNow() }()
	server.SetReadLimit(-1)
	tab, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	g.locked(func() { g.sockets = append(g.sockets, tab) })
	defer g.locked(func() { g.sockets = slices.DeleteFunc(g.sockets, func(c *websocket.Conn) bool { return c == tab }) })
	if g.cuts.Load() != cutsBefore { // A cut came during the handshake.
		_ = tab.CloseNow()
		return
	}
	go copyFrames(ctx, tab, server, func(frame []byte) [][]byte {
		frames := [][]byte{frame}
		g.locked(func() {
			if g.alter != nil {
				frames = g.alter(frame)
			}
		})
		return frames
	})
	copyFrames(ctx, server, tab, func(frame []byte) [][]byte {
		g.locked(func() { g.sent = append(g.sent, frame) })
		return [][]byte{frame}
	})
}

func copyFrames(ctx context.Context, to, from *websocket.Conn, alter func([]byte) [][]byte) {
	defer func() { _ = to.CloseNow() }()
	for _, frame, err := from.Read(ctx); err == nil; _, frame, err = from.Read(ctx) {
		for _, altered := range alter(frame) {
			_ = to.Write(ctx, websocket.MessageText, altered) // The other side's read fails too.
		}
	}
}

func (g *gateway) locked(do func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	do()
}

// alterFrames has the tab get these frames in place of each of the server's. Nil undoes that.
func (g *gateway) alterFrames(alter func(frame []byte) [][]byte) {
	g.locked(func() { g.alter = alter })
}

// cut drops every socket without a word, even one that is still opening.
func (g *gateway) cut() {
	g.cuts.Add(1)
	g.locked(func() {
		for _, socket := range g.sockets {
			_ = socket.CloseNow()
		}
	})
}

func (g *gateway) untilOpen(sockets int) {
	g.b.t.Helper()
	g.b.eventually("the number of sockets", func() (holds bool) {
		g.locked(func() { holds = len(g.sockets) == sockets })
		return holds
	})
}

// untilSent waits for the tab to have sent so many frames of a type.
func (g *gateway) untilSent(kind string, times int) {
	g.b.t.Helper()
	g.b.eventually("a frame of type "+kind, func() (holds bool) {
		g.locked(func() { holds = bytes.Count(bytes.Join(g.sent, nil), []byte(`"type":"`+kind+`"`)) >= times })
		return holds
	})
}
