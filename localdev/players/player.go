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

// Config describes a player.
type Config struct {
	// Seat is bot:NAME, cmd:COMMAND, llm:MODEL or anthropic:MODEL.
	Seat string

	// Games has the house bots, and the rules of tables older than the server's newest.
	Games engine.Catalog

	// BaseURL and APIKey reach a model's endpoint. Neither is
	// read from the environment, so one player's key never goes to another's URL.
	BaseURL, APIKey string

	// Persona joins a model's instructions.
	Persona string

	// Temperature and MaxReplyTokens are left to the endpoint when nil or 0.
	Temperature    *float64
	MaxReplyTokens int

	// Extra is merged into each request to the endpoint.
	Extra map[string]any

	// Memory is MemoryGame unless set. Past MemoryTokens, which is
	// UsualMemoryTokens unless set, its oldest rounds shrink to their results.
	Memory       string
	MemoryTokens int

	// Answer is AnswerText unless set.
	Answer string

	// Remarks is how often in a round a model may answer out of turn. With any, it
	// may also say a closing line.
	Remarks int

	// Rehearsal calls no endpoint, and estimates the tokens that one would count.
	Rehearsal bool

	// Patient keeps an endpoint's troubles out of the score. A 429 is waited
	// out, and what would have been a fallback for want of a reply is an error.
	// The table needs turns long enough to wait in.
	Patient bool

	// Duplicate is for a program that meets the same deals again and again. It is
	// not shown the commitment, by which it could know them, and once it has
	// fallen silent it is no longer waited for.
	Duplicate bool

	// Spend, if not nil, is told of each model call's tokens as they are used.
	// An error from it ends the game's play.
	Spend func(tokens int) error

	// Log takes warnings, and a program's standard error. It may be nil.
	Log *slog.Logger
}

// SeatForms lists what a Seat may be.
const SeatForms = "bot:NAME, cmd:COMMAND, llm:MODEL or anthropic:MODEL"

func (c Config) hasModelSettings() bool {
	return c.Persona+c.Memory+c.Answer != "" || c.Temperature != nil || c.Extra != nil || c.MaxReplyTokens != 0 || c.MemoryTokens != 0 || c.Remarks != 0
}

// Player can play many games at once, each with a fresh context or process.
type Player struct {
	kind kind
	log  *slog.Logger

	hasAnswered atomic.Bool
}

// Result is a game's end, and what it took to get there.
type Result struct {
	// View is nil if the game was not played to its end.
	View *engine.View

	Moves      int // Accepted by the server, fallbacks included.
	Illegal    int // Answers that were refused or could not be read.
	Fallbacks  int
	Silences   int // The fallbacks of a program that did not answer in time.
	ModelCalls int // Those that the endpoint answered.
	Tokens     int // Prompts and replies, as the endpoint counted them.

	CutOff         int // Replies that a limit on their length ended. None is Illegal.
	EndpointFaults int // Calls that failed, other than by a busy spell that was waited out.
	MemoryCuts     int // Times that the endpoint would not take the whole memory.
	FallbacksAfter Causes
	Usage          llm.Usage // Tokens, by kind.

	// Trouble is the latest reason why the player gave no move, with a sample.
	Trouble string
}

// Causes counts fallbacks by what led to them. Silences are counted apart.
type Causes struct {
	Illegal       int `json:"illegal"`
	CutOff        int `json:"cut_off"` // Every reply in the turn was.
	EndpointFault int `json:"endpoint_fault"`
	Crash         int `json:"crash"`
}

// Add counts more fallbacks.
func (c *Causes) Add(more Causes) {
	c.Illegal += more.Illegal
	c.CutOff += more.CutOff
	c.EndpointFault += more.EndpointFault
	c.Crash += more.Crash
}

// kind is a way of choosing moves.
type kind interface {
	check(game *client.Game) error
	begin(ctx context.Context, s *seat, view *engine.View) (mind, error)
}

// mind chooses one game's moves.
type mind interface {
	// answer returns a move before ctx ends, or an error. If the answer before
	// it in this turn was refused, refusal says why.
	answer(ctx context.Context, view *engine.View, refusal string) (move, error)

	// tries is how many answers it may give in one turn.
	tries() int

	// end is given the session once it has ended.
	end(ctx context.Context, view *engine.View) error

	close()
}

// New checks a config, and calls nothing.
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

// Check says whether the player knows a game, before a seat is taken for it.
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
