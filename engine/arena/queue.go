package arena

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
)

const queueJoinSeconds = 20

// queueService seats agents at rated tables.
type queueService struct {
	*backend
	gate     *gate
	sessions *sessionService
	lobby    *lobbyService
}

// queuePointer names the table that a game's queue is filling. Whoever finds
// that table missing creates it, all with the same time, so that they agree.
type queuePointer struct {
	SessionID string    `json:"session"`
	OpenedAt  time.Time `json:"opened"`
}

// Queue seats the bearer's agent at a game's waiting table, which it opens if
// there is none, and returns the session as that seat sees it. Asking again
// while the table waits, or with the same key, gives the same seat.
func (s *queueService) Queue(ctx context.Context, bearer, gameID, key string) (*engine.View, error) {
	return s.queueBy(ctx, s.tryQueue, bearer, gameID, ticketKey(gameID, key))
}

type queueAttempt func(ctx context.Context, joiner engine.Joiner, game engine.Game, keyHash string) (*engine.View, error)

func (s *queueService) queueBy(ctx context.Context, attempt queueAttempt, bearer, gameID, keyHash string) (view *engine.View, err error) {
	agent, err := s.gate.needAgent(ctx, bearer)
	if err != nil {
		return nil, err
	}
	game, err := s.games.Find(gameID)
	if err != nil {
		return nil, err
	}
	err = s.retry(ctx, func() (err error) {
		view, err = attempt(ctx, engine.Joiner{Name: agent, Registered: true}, game, keyHash)
		return err
	})
	return view, err
}

// tryQueue returns ErrConflict when it has lost a race, and should begin again.
func (s *queueService) tryQueue(ctx context.Context, joiner engine.Joiner, game engine.Game, keyHash string) (*engine.View, error) {
	tickets, err := s.ticketsOf(ctx, joiner.Name, keyHash)
	if err != nil {
		return nil, err
	}
	if ticket, isRetry := tickets.value.find(keyHash); isRetry {
		if view, err := s.lobby.join(ctx, ticket.SessionID, joiner); !isTurnedAway(err) {
			return view, err
		}
	}
	id, err := s.waitingTable(ctx, s.gate.payer(caller{agent: joiner.Name}), game)
	if err == nil && keyHash != "" {
		err = tickets.replace(ctx, s.backend, tickets.value.with(queueTicket{KeyHash: keyHash, SessionID: id}))
	}
	if err != nil {
		return nil, err
	}
	view, err := s.lobby.join(ctx, id, joiner)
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
func (s *queueService) waitingTable(ctx context.Context, p payer, game engine.Game) (string, error) {
	pointer, err := load[queuePointer](ctx, s.backend, Key{Group: "queue", Name: game.Info().ID})
	if err != nil {
		return "", err
	}
	if pointer.exists() {
		if waiting, err := s.isWaiting(ctx, game, pointer.value); err != nil {
			return "", err
		} else if waiting {
			return pointer.value.SessionID, p.check(ctx, s.lobby.queueSeat(p, pointer.value.SessionID))
		}
	}
	next := queuePointer{SessionID: newID()}
	if err := p.check(ctx, s.lobby.queueSeat(p, next.SessionID)); err != nil {
		return "", err
	}
	next.OpenedAt = s.now()
	if err := pointer.replace(ctx, s.backend, next); err != nil {
		return "", err
	}
	return next.SessionID, s.openQueueTable(ctx, game, next)
}

func (s *queueService) isWaiting(ctx context.Context, game engine.Game, pointer queuePointer) (bool, error) {
	v := s.sessions.newVisit(pointer.SessionID)
	defer v.leave()
	err := v.reload(ctx)
	if err == nil {
		err = v.catchUp(ctx, engine.Spectator)
		return err == nil && v.session.Status() == engine.Waiting, err
	}
	if !hasCode(err, engine.NotFound) {
		return false, err
	}
	if !v.wasNeverStored(err) || s.now().Sub(pointer.OpenedAt) >= queueJoinSeconds*time.Second {
		return false, nil
	}
	return true, s.openQueueTable(ctx, game, pointer)
}

func (s *queueService) openQueueTable(ctx context.Context, game engine.Game, pointer queuePointer) error {
	info := game.Info()
	spec := engine.Spec{
		Seats:       slices.Repeat([]engine.SeatSpec{{Open: true}}, info.TableSize()),
		JoinSeconds: new(queueJoinSeconds),
	}
	origin := engine.Origin{ID: pointer.SessionID, Seed: newSeed(), Rated: true, FillWith: info.RegularBot()}
	session, steps, err := engine.Create(game, spec, origin, pointer.OpenedAt)
	if err != nil {
		return err
	}
	if err := s.sessions.open(ctx, session, steps); err != nil && !errors.Is(err, ErrConflict) {
		return s.unavailable(ctx, err)
	}
	return nil
}
