package arena

import (
	"context"
	"errors"
	"hash/crc32"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// QueueForHouse seats the bearer's agent at a new rated table of house bots, which
// has started when it returns. Asking again with the same key gives the same table.
func (s *queueService) QueueForHouse(ctx context.Context, bearer, gameID, key string) (*engine.View, error) {
	return s.queueBy(ctx, s.tryHouse, bearer, gameID, ticketKey("house "+gameID, key))
}

// tryHouse returns ErrConflict when it has lost a race, and should begin again.
func (s *queueService) tryHouse(ctx context.Context, joiner engine.Joiner, game engine.Game, keyHash string) (*engine.View, error) {
	tickets, err := s.ticketsOf(ctx, joiner.Name, keyHash)
	if err != nil {
		return nil, err
	}
	if ticket, isRetry := tickets.value.find(keyHash); isRetry {
		v := s.sessions.newVisit(ticket.SessionID)
		defer v.leave()
		if err := v.reload(ctx); err == nil {
			return s.lobby.join(ctx, ticket.SessionID, joiner)
		} else if !hasCode(err, engine.NotFound) {
			return nil, err
		}
		if !v.room.isRemoved() && s.now().Sub(ticket.OpenedAt) < queueJoinSeconds*time.Second {
			return s.openHouseTable(ctx, joiner, game, ticket)
		}
	}
	table := queueTicket{KeyHash: keyHash, SessionID: newID(), Seed: newSeed()}
	p := s.gate.payer(caller{agent: joiner.Name})
	release, err := p.take(ctx, s.lobby.queueSeat(p, table.SessionID), limits.Claim{Limit: limits.Creates})
	if err != nil {
		return nil, err
	}
	table.OpenedAt = s.now() // After the counting, which takes time.
	if keyHash != "" {
		if err := tickets.replace(ctx, s.backend, tickets.value.with(table)); err != nil {
			release()
			return nil, err
		}
	}
	return s.openHouseTable(ctx, joiner, game, table)
}

// openHouseTable creates and joins in one commit, so that the table never waits.
func (s *queueService) openHouseTable(ctx context.Context, joiner engine.Joiner, game engine.Game, table queueTicket) (*engine.View, error) {
	info := game.Info()
	seats := slices.Repeat([]engine.SeatSpec{{Bot: info.RegularBot()}}, info.TableSize())
	// The id is random, and so then is the seat.
	seats[crc32.ChecksumIEEE([]byte(table.SessionID))%uint32(len(seats))] = engine.SeatSpec{Agent: joiner.Name}
	waiting, created, err := engine.Create(game, engine.Spec{Seats: seats}, engine.Origin{ID: table.SessionID, Seed: table.Seed, Rated: true}, table.OpenedAt)
	if err != nil {
		return nil, err
	}
	session, started, err := waiting.Join(joiner, table.OpenedAt)
	if err != nil {
		return nil, err
	}
	if err := s.sessions.open(ctx, session, append(created, started...)); errors.Is(err, ErrConflict) {
		return nil, err
	} else if err != nil {
		return nil, s.unavailable(ctx, err)
	}
	return s.sessions.playOpening(ctx, session).View(session.SeatOf(joiner)), nil
}
