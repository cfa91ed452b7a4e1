// Package players plays a seat with a house bot, a program or a chat model.
package players

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

// Player can play many games at once, each with a fresh context or process.
type Player struct {
	kind kind
	log  *slog.Logger

	hasAnswered atomic.Bool
}

// kind is a way of choosing moves: a house bot, a program or a chat model.
type kind interface {
	// check returns an error if this kind cannot play the game.
	check(game *client.Game) error
	// begin returns the chooser for one game.
	begin(ctx context.Context, s *seat, view *engine.View) (chooser, error)
}

// chooser chooses one game's moves.
type chooser interface {
	// answer returns a move before ctx ends, or an error. If the answer before
	// it in this turn was refused, refusal says why.
	answer(ctx context.Context, view *engine.View, refusal string) (move, error)

	// tries is how many answers it may give in one turn.
	tries() int

	// end is given the session once it has ended.
	end(ctx context.Context, view *engine.View) error

	// close frees what begin started. It is called however play ends.
	close()
}

// New returns a player, or an error if the config is not valid. It calls no endpoint and
// starts no program.
func New(config Config) (*Player, error) {
	player := &Player{log: config.Log}
	if player.log == nil {
		player.log = slog.New(slog.DiscardHandler)
	}
	config.Games = orBuiltIn(config.Games)
	prefix, name, _ := strings.Cut(config.Seat, ":")
	prefix, name = strings.ToLower(strings.TrimSpace(prefix)), strings.TrimSpace(name)
	var err error
	switch api, isModel := llm.APIs[prefix]; {
	case name == "" || (prefix != "bot" && prefix != "cmd" && !isModel):
		err = fmt.Errorf("a seat is %s, not %s", SeatForms, engine.Quote(config.Seat))
	case isModel:
		player.kind, err = newChatModel(api, name, config)
	case config.hasModelSettings():
		err = fmt.Errorf("a persona, a temperature and the other settings of a model are for llm: seats and anthropic: seats, not for a %s: seat", prefix)
	case prefix == "cmd":
		player.kind, err = newCommand(name, config.Duplicate)
	default:
		player.kind = houseBot{strings.ToLower(name), config.Games}
	}
	if err != nil {
		return nil, err
	}
	return player, nil
}

// Check returns an error if the player cannot play a game. Call it before taking a seat.
func (p *Player) Check(game *client.Game) error { return p.kind.check(game) }

// HasAnswered reports whether the player has given a readable move in any game.
func (p *Player) HasAnswered() bool { return p.hasAnswered.Load() }

// Play plays a seat to the game's end. With no token it uses the client's key.
// The counts hold even when there is an error.
func (p *Player) Play(ctx context.Context, parlor *client.Client, sessionID, token string) (Result, error) {
	s := &seat{log: p.log.With("session", sessionID), answered: func() { p.hasAnswered.Store(true) }}
	s.parlor = s.clock.watch(parlor)
	s.table = s.parlor.Table(sessionID, token)
	err := s.play(ctx, p.kind)
	return s.result, err
}
