package match

import (
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
	"github.com/parlor/parlor/localdev/players"
)

// playCounts counts a player's moves, its failures and its tokens.
type playCounts struct {
	Moves      int `json:"moves"`
	Illegal    int `json:"illegal"`   // Answers that were refused or could not be read.
	Timeouts   int `json:"timeouts"`  // Turns with no answer in time.
	Fallbacks  int `json:"fallbacks"` // Other turns on which the default was played.
	ModelCalls int `json:"model_calls"`
	llm.Usage

	CutOff         int            `json:"cut_off"` // Replies that a limit on their length ended.
	EndpointFaults int            `json:"endpoint_faults"`
	MemoryCuts     int            `json:"memory_cuts,omitempty"`
	FallbacksAfter players.Causes `json:"fallbacks_after"`
}

func (c *playCounts) add(more playCounts) {
	c.Moves += more.Moves
	c.Illegal += more.Illegal
	c.Timeouts += more.Timeouts
	c.Fallbacks += more.Fallbacks
	c.ModelCalls += more.ModelCalls
	c.Add(more.Usage)
	c.CutOff += more.CutOff
	c.EndpointFaults += more.EndpointFaults
	c.MemoryCuts += more.MemoryCuts
	c.FallbacksAfter.Add(more.FallbacksAfter)
}

// outcome is how one game went, seat by seat.
type outcome struct {
	Session string        `json:"session"`
	Seats   []seatOutcome `json:"seats"`
	Grade   *grade        `json:"grade,omitempty"` // In an exam, once the deal is over.
}

// fits reports whether a stored outcome can be of a table and a field of these sizes.
func (o outcome) fits(seats, field int) bool {
	return len(o.Seats) == seats && !slices.ContainsFunc(o.Seats, func(s seatOutcome) bool { return s.Player < 0 || s.Player >= field })
}

func (o outcome) total() (sum int) {
	for _, seat := range o.Seats {
		sum += seat.Score
	}
	return sum
}

type seatOutcome struct {
	Player int    `json:"player"` // Its place in the field, from 0.
	Score  int    `json:"score"`
	Team   string `json:"team,omitempty"`
	playCounts
	habitCounts
}

func outcomeOf(record *client.Record, seating []int, results []players.Result) outcome {
	game := outcome{Session: record.Session.ID}
	for i, result := range results {
		counts := playCounts{
			Illegal: result.Illegal, Timeouts: result.Silences, Fallbacks: -result.Silences, ModelCalls: result.ModelCalls, Usage: result.Usage,
			CutOff: result.CutOff, EndpointFaults: result.EndpointFaults, MemoryCuts: result.MemoryCuts, FallbacksAfter: result.FallbacksAfter,
		}
		for _, step := range record.Steps {
			if step.Kind != engine.KindMove || step.Seat != i+1 {
				continue
			}
			if counts.Moves++; step.Timeout {
				counts.Timeouts++
			} else if step.Fallback {
				counts.Fallbacks++
			}
		}
		seat := record.Session.Seats[i]
		game.Seats = append(game.Seats, seatOutcome{Player: seating[i], Score: *seat.Score, Team: seat.Team, playCounts: counts})
	}
	return game
}

func tokensOf(games []outcome) (tokens int) {
	for _, game := range games {
		for _, seat := range game.Seats {
			tokens += seat.Tokens
		}
	}
	return tokens
}

// isMisshapen reports whether a stored outcome cannot be one of this match's games.
func (c *Config) isMisshapen(game outcome) bool { return !game.fits(c.TableSize, len(c.field())) }
