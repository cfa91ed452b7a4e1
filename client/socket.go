package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
)

const (
	// socketPatience bounds a dial, a write, and the wait for a pong.
	socketPatience = 10 * time.Second

	// pingEvery keeps a connection from being cut as idle. API Gateway does not bill the protocol's pings.
	pingEvery = 20 * time.Second

	// The pause before a redial grows to lastRedial, or only to lastRedialWithViews while connections bring views.
	firstRedial         = 100 * time.Millisecond
	lastRedialWithViews = time.Second
	lastRedial          = 30 * time.Second

	// largestFrame is well past the 128 KB at which servers stop.
	largestFrame = 1 << 20
)

var errNoSocket = errors.New("the server has no socket that may be used")

// run keeps a connection open for as long as one is of use.
func (p *push) run() {
	for backoff := firstRedial; ; backoff = min(2*backoff, lastRedial) {
		c, isUsed := p.shouldConnect()
		if !isUsed {
			return
		}
		conn, err := p.dial(c)
		if p.noteDial(err); err == nil {
			opened := time.Now()
			if broughtViews := p.serve(conn); time.Since(opened) > socketPatience {
				backoff = firstRedial
			} else if broughtViews {
				backoff = min(backoff, lastRedialWithViews)
			}
			p.noteDisconnect()
		}
		time.Sleep(jittered(backoff))
	}
}

func (p *push) dial(c *Client) (_ *websocket.Conn, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), socketPatience)
	defer cancel()
	if p.url == "" { // Only this goroutine uses it.
		if p.url, err = c.findSocket(ctx); err != nil {
			return nil, err
		}
	}
	direct := *c.HTTP // A redirect could lead the tokens off TLS.
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	conn, reply, err := websocket.Dial(ctx, p.url, &websocket.DialOptions{HTTPClient: &direct}) //nolint:bodyclose // Dial closes it.
	if reply != nil && isBusy(reply.StatusCode) {
		p.noteBusy()
	}
	return conn, err
}

// findSocket returns the socket's URL, or errNoSocket if asking again would not help.
func (c *Client) findSocket(ctx context.Context) (string, error) {
	var reply struct {
		URL  string `json:"url"`
		Path string `json:"path"`
	}
	brief := *c
	brief.Patience = min(c.Patience, answerPatience/2)
	err := brief.do(ctx, request{method: http.MethodGet, path: "/api/push"}, &reply)
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Status == http.StatusNotFound {
		return "", errNoSocket
	} else if err != nil {
		return "", err
	}
	base, _ := url.Parse(c.baseURL)         // It has just been used.
	if strings.HasPrefix(reply.Path, "/") { // The server may not know of a proxy's prefix.
		return "ws" + strings.TrimPrefix(base.String(), "http") + reply.Path, nil
	}
	if socket, err := url.Parse(reply.URL); err != nil || (socket.Scheme != "wss" && (socket.Scheme != "ws" || base.Scheme != "http")) {
		return "", errNoSocket
	}
	return reply.URL, nil
}

// serve reads, pings and sends. It returns once the connection has failed or is no longer needed, and closes it.
func (p *push) serve(conn *websocket.Conn) (broughtViews bool) {
	ctx, cut := context.WithCancel(context.Background())
	var helpers sync.WaitGroup
	helpers.Go(func() {
		defer cut()
		for conn.SetReadLimit(largestFrame); ; {
			_, data, err := conn.Read(ctx)
			if err != nil {
				return
			}
			broughtViews = p.receive(data) || broughtViews
		}
	})
	helpers.Go(func() {
		defer cut()
		for pause(ctx, pingEvery) == nil {
			if withSocketTimeout(ctx, conn.Ping) != nil {
				return
			}
		}
	})
	p.send(ctx, conn)
	cut()
	_ = conn.CloseNow()
	helpers.Wait()
	return broughtViews
}

func (p *push) send(ctx context.Context, conn *websocket.Conn) {
	for ctx.Err() == nil {
		commands, next, isUsed := p.commandsDue()
		if !isUsed {
			_ = conn.Close(websocket.StatusNormalClosure, "")
			return
		}
		for _, command := range commands {
			data, _ := json.Marshal(command) // It holds only strings and a flag.
			if withSocketTimeout(ctx, func(ctx context.Context) error { return conn.Write(ctx, websocket.MessageText, data) }) != nil {
				return
			}
		}
		select {
		case <-p.senderWake:
		case <-time.After(next):
		case <-ctx.Done():
		}
	}
}

func withSocketTimeout(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, socketPatience)
	defer cancel()
	return do(ctx)
}
