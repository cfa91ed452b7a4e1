// Package push sends sessions' views to the WebSockets that watch them. A relay
// answers a client's frames, and turns each notice of a commit into frames. Hub
// runs one in a server that holds its own sockets, and Gateway runs one on Lambda.
package push

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// Watches keeps who is watching what. It is safe for concurrent use.
type Watches interface {
	// Add stores a watch, in place of any that has its topic and id.
	Add(ctx context.Context, watch arena.Watch) error

	// Remove deletes the watch that has this one's topic and id, if there is one.
	Remove(ctx context.Context, watch arena.Watch) error

	// On returns a topic's watches, with every one that was added before the call.
	On(ctx context.Context, topic string) ([]arena.Watch, error)
}

// errGone reports that a connection has closed.
var errGone = errors.New("the connection is gone")

type relay struct {
	feed    arena.Feed
	watches Watches
	send    func(ctx context.Context, connection string, f frame) error
	log     *slog.Logger

	// atOnce is how many frames may be on their way, where sending one takes time.
	atOnce int

	// shown, if set, is told of each session that a new watch is shown.
	shown func(*engine.Session)
}

func sessionTopic(id string) string { return "s#" + id }
func agentTopic(name string) string { return "a#" + strings.ToLower(name) }

// topicsOf returns the topics whose watches may hear of a session.
func topicsOf(session *engine.Session) []string {
	topics := []string{sessionTopic(session.ID())}
	for _, agent := range session.Agents() {
		topics = append(topics, agentTopic(agent))
	}
	return topics
}

// watchID is the same for a connection's watches that have the same token.
func watchID(connection, token string) string {
	sum := sha256.Sum256([]byte(token))
	return connection + "#" + base64.RawURLEncoding.EncodeToString(sum[:12])
}

// catchPanic turns a panic, which may be a game's own, into an error.
func catchPanic(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	return work()
}
