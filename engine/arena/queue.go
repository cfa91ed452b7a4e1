package arena

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
)

const queueJoinSeconds = 20

// queuePointer names the table that a game's queue is filling. Whoever finds
// that table missing creates it, all with the same time, so that they agree.
type queuePointer struct {
	SessionID string    `json:"session"`
	OpenedAt  time.Time `json:"opened"`
}

// Queue seats the bearer's agent at a game's waiting table, which it opens if
// there is none, and returns the session as that seat sees it. Asking again
// while the table waits, or with the same key, gives the same seat.
func (a *Arena) Queue(ctx context.Context, bearer, gameID, key string) (*engine.View, error) {
	return a.queueBy(ctx, a.tryQueue, bearer, gameID, ticketKey(gameID, key))
}

type queueAttempt func(ctx context.Context, joiner engine.Joiner, game engine.Game, keyHash string) (*engine.View, error)

func (a *Arena) queueBy(ctx context.Context, attempt queueAttempt, bearer, gameID, keyHash string) (view *engine.View, err error) {
	agent, err := a.needAgent(ctx, bearer)
	if err != nil {
		return nil, err
	}
	game, err := a.games.Find(gameID)
	if err != nil {
		return nil, err
	}
	err = a.retry(ctx, func() (err error) {
		view, err = attempt(ctx, engine.Joiner{Name: agent, Registered: true}, game, keyHash)
		return err
	})
	return view, err
}

// tryQueue returns ErrConflict when it has lost a race, and should begin again.
func (a *Arena) tryQueue(ctx context.Context, joiner engine.Joiner, game engine.Game, keyHash string) (*engine.View, error) {
	tickets, err := a.ticketsOf(ctx, joiner.Name, keyHash)
	if err != nil {
		return nil, err
	}
	if ticket, isRetry := tickets.value.find(keyHash); isRetry {
		if view, err := a.join(ctx, ticket.SessionID, joiner); !isTurnedAway(err) {
			return view, err
		}
	}
	id, err := a.waitingTable(ctx, a.payer(caller{agent: joiner.Name}), game)
	if err == nil && keyHash != "" {
		err = tickets.replace(ctx, a, tickets.value.with(queueTicket{KeyHash: keyHash, SessionID: id}))
	}
	if err != nil {
		return nil, err
	}
	view, err := a.join(ctx, id, joiner)
	if isTurnedAway(err) {
		return nil, ErrConflict
	}
	return view, err
}

func isTurnedAway(err error) bool {
	return hasCode(err, engine.NoOpenSeat) || hasCode(err, engine.NotActive) || hasCode(err, engine.NotFound)
}

// waitingTable returns a table that had an open seat just now. It refuses a payer
// that could not sit there, before anything is written for it.
func (a *Arena) waitingTable(ctx context.Context, p payer, game engine.Game) (string, error) {
	pointer, err := load[queuePointer](ctx, a, Key{Group: "queue", Name: game.Info().ID})
	if err != nil {
		return "", err
	}
	if pointer.exists() {
		if waiting, err := a.isWaiting(ctx, game, pointer.value); err != nil {
			return "", err
		} else if waiting {
			return pointer.value.SessionID, p.check(ctx, p.queueSeat(pointer.value.SessionID))
		}
	}
	next := queuePointer{SessionID: newID()}
	if err := p.check(ctx, p.queueSeat(next.SessionID)); err != nil {
		return "", err
	}
	next.OpenedAt = a.now()
	if err := pointer.replace(ctx, a, next); err != nil {
		return "", err
	}
	return next.SessionID, a.openQueueTable(ctx, game, next)
}

func (a *Arena) isWaiting(ctx context.Context, game engine.Game, pointer queuePointer) (bool, error) {
	v := &visit{Arena: a, room: a.rooms.enter(pointer.SessionID)}
	defer v.leave()
	err := v.reload(ctx)
	if err == nil {
		err = v.catchUp(ctx, engine.Spectator)
		return err == nil && v.session.Status() == engine.Waiting, err
	}
	if !hasCode(err, engine.NotFound) {
		return false, err
	}
	if wasRemoved := v.room.session() != nil; wasRemoved || a.now().Sub(pointer.OpenedAt) >= queueJoinSeconds*time.Second {
		return false, nil
	}
	return true, a.openQueueTable(ctx, game, pointer)
}

func (a *Arena) openQueueTable(ctx context.Context, game engine.Game, pointer queuePointer) error {
	info := game.Info()
	spec := engine.Spec{
		Seats:       slices.Repeat([]engine.SeatSpec{{Open: true}}, info.TableSize()),
		JoinSeconds: new(queueJoinSeconds),
	}
	origin := engine.Origin{ID: pointer.SessionID, Seed: newSeed(), Rated: true, FillWith: houseBot(info)}
	session, steps, err := engine.Create(game, spec, origin, pointer.OpenedAt)
	if err != nil {
		return err
	}
	if err := a.open(ctx, session, steps); err != nil && !errors.Is(err, ErrConflict) {
		return a.unavailable(ctx, err)
	}
	return nil
}

func houseBot(info engine.Info) string { return cmp.Or(info.Regular, "caller") }
