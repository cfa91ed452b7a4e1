package players

import (
	"fmt"
	"log/slog"
	"slices"

	"github.com/parlor/parlor/engine"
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

// CheckModelSettings checks Memory, MemoryTokens, Answer and Remarks, whatever the Seat.
func (c Config) CheckModelSettings() error {
	const mostMemoryTokens = 10_000_000
	switch {
	case !slices.Contains([]string{"", MemoryGame, MemoryTurn}, c.Memory):
		return fmt.Errorf("the memory is game or turn, not %s", engine.Quote(c.Memory))
	case !slices.Contains([]string{"", AnswerText, AnswerSchema, AnswerTool}, c.Answer):
		return fmt.Errorf("the answer is text, schema or tool, not %s", engine.Quote(c.Answer))
	case c.MemoryTokens < 0 || c.MemoryTokens > mostMemoryTokens:
		return fmt.Errorf("the memory's tokens must be from 1 to %d, not %d", mostMemoryTokens, c.MemoryTokens)
	case c.Remarks < 0:
		return fmt.Errorf("the number of remarks cannot be %d", c.Remarks)
	}
	return nil
}
