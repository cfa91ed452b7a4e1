package push

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/internal/wire"
)

const (
	// A client that does not read for this long, or falls this far behind, is cut off.
	writePatience = 10 * time.Second
	maxWaiting    = 2 * watchesPerSocket

	closePatience = time.Second
)

// socket is one connection to a hub.
type socket struct {
	id      string
	conn    *websocket.Conn
	from    netip.Addr
	watches []watchKey // Guarded by the hub's lock.

	mu        sync.Mutex
	waiting   []frame
	isWriting bool
}

// Path is where a hub is served.
const Path = "/api/socket"

// URL returns a hub's address, as the caller of this request reaches it.
func URL(r *http.Request) string { return "ws" + strings.TrimPrefix(wire.BaseURL(r), "http") + Path }

// ServeHTTP turns a request into a socket. It refuses another site's page, unless the hub trusts it.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	release, err := h.relay.feed.Limiter(wire.Bearer(r)).Take(r.Context(), "", limits.Claim{Limit: limits.Sockets})
	if err != nil {
		api.Refuse(w, r, h.relay.log, err)
		return
	}
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: h.Trusts != nil && h.Trusts(r.Header.Get("Origin"))})
	if err != nil {
		release()
		return // Accept has said why.
	}
	conn.SetReadLimit(maxRequestBytes)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.isClosed {
		release()
		_ = conn.CloseNow()
		return
	}
	h.opened++
	s := &socket{id: strconv.Itoa(h.opened), conn: conn, from: limits.AddressIn(r.Context())}
	h.sockets[s.id] = s
	// Returning frees the request, and the deep stack that served it.
	h.working.Go(func() { h.read(s); release() })
}

func (h *Hub) read(s *socket) {
	defer h.drop(s)
	for {
		kind, data, err := s.conn.Read(h.ctx)
		if err != nil {
			return
		}
		if kind != websocket.MessageText {
			_ = s.conn.Close(websocket.StatusUnsupportedData, "Send JSON as text frames.")
			return
		}
		// Reading the store grows a stack, which this goroutine would then keep.
		var answering sync.WaitGroup
		answering.Go(func() { _ = h.relay.answer(limits.WithAddress(h.ctx, s.from), s.id, data) })
		answering.Wait()
	}
}

func (h *Hub) drop(s *socket) {
	_ = s.conn.CloseNow()
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.sockets, s.id)
	for _, key := range s.watches {
		h.forget(arena.Watch{Topic: key.topic, ID: key.id})
	}
}

// queue hands a frame to the socket's writer, without blocking. A client that is behind
// gets only the newest of each view.
func (s *socket) queue(f frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	same := slices.IndexFunc(s.waiting, func(other frame) bool { return f.subject != subject{} && other.subject == f.subject })
	switch {
	case same >= 0 && s.waiting[same].entries <= f.entries:
		s.waiting[same] = f
	case same < 0 && len(s.waiting) < maxWaiting:
		s.waiting = append(s.waiting, f)
	case same < 0:
		go func() { _ = s.conn.CloseNow() }()
	}
	if !s.isWriting {
		s.isWriting = true
		go s.write()
	}
}

func (s *socket) write() {
	for f, ok := s.next(); ok; f, ok = s.next() {
		ctx, cancel := context.WithTimeout(context.Background(), writePatience)
		if s.conn.Write(ctx, websocket.MessageText, f.data) != nil {
			_ = s.conn.CloseNow()
		}
		cancel()
	}
}

func (s *socket) next() (f frame, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isWriting = len(s.waiting) > 0; !s.isWriting {
		s.waiting = nil
		return f, false
	}
	f, s.waiting = s.waiting[0], s.waiting[1:]
	return f, true
}

func (s *socket) sayGoodbye() {
	_ = s.conn.Close(websocket.StatusGoingAway, "The server is shutting down.")
}
