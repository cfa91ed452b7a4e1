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
func (a *Arena) QueueForHouse(ctx context.Context, bearer, gameID, key string) (*engine.View, error) {
	return a.queueBy(ctx, a.tryHouse, bearer, gameID, ticketKey("house "+gameID, key))
}

// tryHouse returns ErrConflict when it has lost a race, and should begin again.
func (a *Arena) tryHouse(ctx context.Context, joiner engine.Joiner, game engine.Game, keyHash string) (*engine.View, error) {
	tickets, err := a.ticketsOf(ctx, joiner.Name, keyHash)
	if err != nil {
		return nil, err
	}
	if ticket, isRetry := tickets.value.find(keyHash); isRetry {
		v := &visit{Arena: a, room: a.rooms.enter(ticket.SessionID)}
		defer v.leave()
		if err := v.reload(ctx); err == nil {
			return a.join(ctx, ticket.SessionID, joiner)
		} else if !hasCode(err, engine.NotFound) {
			return nil, err
		}
		if wasRemoved := v.room.session() != nil; !wasRemoved && a.now().Sub(ticket.OpenedAt) < queueJoinSeconds*time.Second {
			return a.openHouseTable(ctx, joiner, game, ticket)
		}
	}
	table := queueTicket{KeyHash: keyHash, SessionID: newID(), Seed: newSeed()}
	p := a.payer(caller{agent: joiner.Name})
	release, err := p.take(ctx, p.queueSeat(table.SessionID), limits.Claim{Limit: limits.Creates})
	if err != nil {
		return nil, err
	}
	table.OpenedAt = a.now() // After the counting, which takes time.
	if keyHash != "" {
		if err := tickets.replace(ctx, a, tickets.value.with(table)); err != nil {
			release()
			return nil, err
		}
	}
	return a.openHouseTable(ctx, joiner, game, table)
}

// openHouseTable creates and joins in one commit, so that the table never waits.
func (a *Arena) openHouseTable(ctx context.Context, joiner engine.Joiner, game engine.Game, table queueTicket) (*engine.View, error) {
	info := game.Info()
	seats := slices.Repeat([]engine.SeatSpec{{Bot: houseBot(info)}}, info.TableSize())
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
	if err := a.open(ctx, session, append(created, started...)); errors.Is(err, ErrConflict) {
		return nil, err
	} else if err != nil {
		return nil, a.unavailable(ctx, err)
	}
	return a.playOpening(ctx, session).View(session.SeatOf(joiner)), nil
}
