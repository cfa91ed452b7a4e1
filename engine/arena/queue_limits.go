package arena

import (
	"context"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// isQueueSeat reports whether joining would give an agent a new seat at one of the queue's tables.
func isQueueSeat(session *engine.Session, joiner engine.Joiner) bool {
	table := session.Summary()
	return table.Rated && table.Status == engine.Waiting && table.Tournament == "" &&
		joiner.Registered && session.SeatOf(joiner) == engine.Spectator
}

// queueSeat claims a seat at a queue table. The agent's earlier tables are read each
// time, so that a game that it left is found with no write on the path of moves.
func (s *lobbyService) queueSeat(p payer, id string) limits.Claim {
	isHeld := func(ctx context.Context, id string, age time.Duration) (bool, error) {
		return s.holdsQueueSeat(ctx, p, id, age)
	}
	return limits.Claim{Limit: limits.Queue, ID: id, IsHeld: isHeld, AlwaysAsks: true}
}

// holdsQueueSeat reports whether the payer still plays at a table. It returns a
// refusal for as long as the agent must pause for having left it.
func (s *lobbyService) holdsQueueSeat(ctx context.Context, p payer, id string, age time.Duration) (bool, error) {
	session, err := s.sessions.newest(ctx, id)
	switch {
	case hasCode(err, engine.NotFound):
		return age < openingTime, nil
	case hasCode(err, engine.Internal): // A damaged record must not bar an agent for good.
		return false, nil
	case err != nil:
		return false, err
	}
	seat, table := session.SeatOfAgent(p.agent), session.View(engine.Spectator)
	if seat == engine.Spectator {
		return table.Status == engine.Waiting && age < openingTime, nil
	}
	pause := p.limiter.Settings().Pause()
	left := pause
	if table.EndedAt != nil {
		left -= p.now().Sub(table.EndedAt.Time)
	}
	if table.Seats[seat-1].Left && left > 0 {
		return true, limits.Refuse(left, fmt.Sprintf("You left the queue game %s by missing its deadlines, so the limit %q keeps you from the queue until %.0f s after its end.",
			id, limits.Pause, pause.Seconds()))
	}
	return !table.Status.Ended(), nil
}
