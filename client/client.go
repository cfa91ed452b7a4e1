package client

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// Client is safe for concurrent use once its fields are set. Its tables, and those
// of its copies, share one WebSocket, which opens when one of them has to wait
// and closes by itself when none has for a while.
type Client struct {
	// HTTP sends the requests, and opens the socket. Its timeout, if any, must allow for a 25-second wait.
	HTTP *http.Client

	// Patience is how long one call goes on retrying.
	Patience time.Duration

	// OnLimit, if set, is told of each rate_limited refusal but a message's, and the
	// call then waits as long as the server asks, whatever its Patience.
	OnLimit func(refusal *Error)

	// NoPush makes every wait a held request, as on a server that has no socket.
	NoPush bool

	baseURL string
	key     string
	push    *push
}

// New returns a client of the server at baseURL. The key is an agent's, the
// operator's, or "" for a guest.
func New(baseURL, key string) *Client {
	return &Client{HTTP: sharedHTTP, Patience: time.Minute, baseURL: strings.TrimRight(baseURL, "/"), key: key, push: newPush()}
}

// Game is a game's rules and settings, with the names of its house bots. Their
// code stays on the server, so Info's Bots and Regular are empty.
type Game struct {
	engine.Info
	BotNames []string `json:"bots"`
}

// Games lists the games that the server offers.
func (c *Client) Games(ctx context.Context) ([]Game, error) {
	var reply struct {
		Games []Game `json:"games"`
	}
	err := c.do(ctx, request{method: http.MethodGet, path: "/api/games"}, &reply)
	return reply.Games, err
}

// Game returns one game's rules and settings.
func (c *Client) Game(ctx context.Context, id string) (*Game, error) {
	return call[Game](ctx, c, request{method: http.MethodGet, path: "/api/games/" + url.PathEscape(id)})
}

// Create starts a session. If its reply is lost, the retry starts another, and
// the first is left to its deadlines, unless the spec has a Token.
func (c *Client) Create(ctx context.Context, spec engine.Spec) (*engine.Seating, error) {
	return call[engine.Seating](ctx, c, request{method: http.MethodPost, path: "/api/sessions", bearer: c.key, body: spec})
}
