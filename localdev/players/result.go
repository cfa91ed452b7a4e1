package players

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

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
