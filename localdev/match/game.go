package match

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
	"github.com/parlor/parlor/localdev/players"
)

// playCounts is what a player's moves took.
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

// played is a finished game. Its record has no seed until the deal is over.
type played struct {
	Outcome outcome        `json:"outcome"`
	Record  *client.Record `json:"record"`
}

// playGame plays one rotation of a deal to its end. It returns no game if that
// has to be played again.
func (m *runner) playGame(ctx context.Context, d deal, rotation int) (*played, error) {
	seating := d.seating(rotation)
	session, err := m.host.parlor.Create(ctx, m.spec(d.seed, seating))
	if client.CodeOf(err) == engine.Unauthorized {
		return nil, fmt.Errorf("the server needs a valid --key: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start a game: %w", err)
	}
	defer m.host.release(ctx, session.ID)
	if session.RulesVersion != m.host.game.RulesVersion {
		return nil, fmt.Errorf("the server changed the game's rules during the %s", m.kind().name)
	}
	results, err := m.playSeats(ctx, session, seating)
	if err != nil {
		return nil, err
	}
	if scorable, err := m.isScorable(seating, results); !scorable {
		return nil, err
	}
	// A game that has ended is paid for, so an interruption lets it be fetched.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), playPatience)
	defer cancel()
	record, err := m.host.parlor.Table(session.ID, "").Record(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot fetch a game's record: %w", err)
	}
	if record.Session.Status != engine.Finished {
		return nil, fmt.Errorf("the server left the game %s %s", session.ID, record.Session.Status)
	}
	return &played{Outcome: outcomeOf(record, seating, results), Record: record}, nil
}

// playSeats returns, by seat, once the session has ended. The server plays the house bots.
func (m *runner) playSeats(ctx context.Context, session *engine.Seating, seating []int) ([]players.Result, error) {
	results := make([]players.Result, len(seating))
	if len(session.Tokens) == 0 && !session.Status.Ended() {
		_, err := m.host.parlor.Table(session.ID, "").Wait(ctx)
		return results, err
	}
	seats, ctx := errgroup.WithContext(ctx)
	for _, token := range session.Tokens {
		seats.Go(func() (err error) {
			player := seating[token.Seat-1]
			if results[token.Seat-1], err = m.entrants[player].Play(ctx, m.host.parlor, session.ID, token.Token); err != nil {
				return fmt.Errorf("%s cannot play: %w", printable(m.Players[player].Name), err)
			}
			return nil
		})
	}
	return results, seats.Wait()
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
