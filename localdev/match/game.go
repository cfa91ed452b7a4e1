package match

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/players"
)

// played is a finished game. Its record has no seed until the deal is over.
type played struct {
	Outcome outcome        `json:"outcome"`
	Record  *client.Record `json:"record"`
}

// playGame plays one rotation of a deal to its end. It returns nil and no error if the
// game cannot be scored, and has to be played again.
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

// playSeats plays every seat but the house bots', which the server plays. It returns each
// seat's result once the session has ended.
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
