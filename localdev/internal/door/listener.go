package door

import (
	"container/list"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/parlor/parlor/engine/limits"
)

const (
	// firstRequestTime is how long a new connection is safe from being closed to make room.
	firstRequestTime = 250 * time.Millisecond

	// refusalTime is how long one connection that is turned away may hold up the others.
	refusalTime = time.Millisecond
)

// FitFiles lowers the limits so that one address cannot use up this process's files.
// Behind a proxy its connections are not counted, so its waits and sockets share the same half.
func FitFiles(settings limits.Settings) limits.Settings {
	files := openFileLimit()
	return settings.WithAtMost(limits.Connections, files/2).
		WithAtMost(limits.Sockets, files/4).WithAtMost(limits.AddressWaits, files/4)
}

// Listener bounds the connections from each address but a proxy's. One too many takes
// the place of that address's longest idle, or is answered 429 if all are in use.
type Listener struct {
	net.Listener
	most    int
	proxies Proxies

	mu      sync.Mutex
	callers map[netip.Prefix]*caller
}

type caller struct {
	network netip.Prefix
	open    int

	// Each has the connection that has been so for longest in front.
	idle, unused list.List
}

// Limit wraps a listener. The server must pass it each change of a connection's state. With most 0 it bounds nothing.
func Limit(listener net.Listener, most int, proxies Proxies) *Listener {
	return &Listener{Listener: listener, most: most, proxies: proxies, callers: map[netip.Prefix]*caller{}}
}

// Accept implements net.Listener.
func (l *Listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.most == 0 {
			return conn, err
		}
		from := addressOf(conn.RemoteAddr().String())
		if l.proxies.has(from) {
			return conn, nil
		}
		admitted, displaced := l.admit(conn, limits.Network(from))
		if displaced != nil {
			_ = displaced.Close()
		}
		if admitted != nil {
			return admitted, nil
		}
		l.turnAway(conn)
	}
}

func (l *Listener) admit(conn net.Conn, network netip.Prefix) (admitted, displaced *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from := l.callers[network]
	if from == nil {
		from = &caller{network: network}
		l.callers[network] = from
	}
	if from.open >= l.most {
		if displaced = from.quietest(); displaced == nil {
			return nil, nil
		}
	}
	from.open++
	admitted = &connection{Conn: conn, listener: l, from: from}
	admitted.moveTo(&from.unused)
	return admitted, displaced
}

// quietest returns the connection that will be missed least, or nil if all are in use.
func (c *caller) quietest() *connection {
	if first := c.unused.Front(); first != nil && time.Since(first.Value.(*connection).since) > firstRequestTime {
		return first.Value.(*connection)
	}
	if first := c.idle.Front(); first != nil {
		return first.Value.(*connection)
	}
	return nil
}

// turnAway reads what has come of the request, since closing with it unread would lose the reply.
func (l *Listener) turnAway(conn net.Conn) {
	defer conn.Close()
	_ = conn.SetReadDeadline(time.Now().Add(refusalTime))
	_, _ = conn.Read(make([]byte, 4096))
	body := fmt.Sprintf(`{"type":"about:blank","title":"Too Many Requests","status":429,"code":"rate_limited",`+
		`"detail":"The limit \"%s\" allows one address %d connections at once. Try again in 1 s."}`, limits.Connections, l.most)
	// This fits a new connection's buffer, so it cannot block.
	_, _ = fmt.Fprintf(conn, "HTTP/1.1 429 Too Many Requests\r\nContent-Type: application/problem+json\r\nRetry-After: 1\r\n"+
		"Connection: close\r\nContent-Length: %d\r\n\r\n%s", len(body), body)
}

// NoteState suits http.Server's ConnState.
func (l *Listener) NoteState(conn net.Conn, state http.ConnState) {
	c, isCounted := conn.(*connection)
	if !isCounted || state == http.StateNew {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if state == http.StateIdle && !c.isClosed {
		c.moveTo(&c.from.idle)
	} else {
		c.moveTo(nil)
	}
}

// connection counts until it is closed, even once it has become a socket. The listener's lock guards it.
type connection struct {
	net.Conn
	listener *Listener
	from     *caller
	isClosed bool

	line  *list.List // Nil while it is in use.
	place *list.Element
	since time.Time
}

func (c *connection) moveTo(line *list.List) {
	if c.line != nil {
		c.line.Remove(c.place)
	}
	if c.line = line; line != nil {
		c.place, c.since = line.PushBack(c), time.Now()
	}
}

func (c *connection) Close() error {
	c.listener.mu.Lock()
	if !c.isClosed {
		c.isClosed = true
		c.moveTo(nil)
		if c.from.open--; c.from.open == 0 {
			delete(c.listener.callers, c.from.network)
		}
	}
	c.listener.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets net/http get a refusal to a client whose body it has not read.
func (c *connection) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
