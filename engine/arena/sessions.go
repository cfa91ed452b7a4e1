package arena

import (
	"context"
	"sync"
	"time"

	"github.com/parlor/parlor/engine"
)

// sessionService reads and changes sessions, each request through a visit of its own.
type sessionService struct {
	*backend
	gate      *gate
	lists     *listService
	committed func(Notice)

	rooms       rooms
	clock       clockWatch
	released    chan struct{} // Closed once waits are no longer held.
	releaseOnce sync.Once
}

// readClock returns the time by which deadlines are kept. Reading it notices a clock that was set back.
func (s *sessionService) readClock() time.Time { return s.clock.read(s.now) }

// newVisit returns a visit that has not loaded its session. The caller must leave it.
func (s *sessionService) newVisit(id string) *visit {
	return &visit{sessionService: s, room: s.rooms.enter(id)}
}

// enter loads a session and finds the bearer's seat. It returns NotFound or
// Unauthorized, or a visit that the caller must leave.
func (s *sessionService) enter(ctx context.Context, id, bearer string) (*visit, error) {
	if !validID(id) {
		return nil, noSuchSession(id)
	}
	v := s.newVisit(id)
	err := v.reload(ctx)
	if err == nil {
		v.bearer = bearer
		v.seat, err = s.gate.seatOf(ctx, v.session, bearer)
	}
	if err != nil {
		v.leave()
		return nil, err
	}
	return v, nil
}

// enterToWrite is enter that skips the read if this process holds a copy of the
// session in which the bearer has a seat. The commit fails if that copy is stale.
func (s *sessionService) enterToWrite(ctx context.Context, id, bearer string) (*visit, error) {
	v := s.newVisit(id)
	if v.session, v.bearer = v.room.session(), bearer; v.session != nil {
		if v.seat = v.session.SeatOfToken(hash(bearer)); v.seat != engine.Spectator {
			return v, nil
		}
	}
	defer v.leave()
	return s.enter(ctx, id, bearer)
}

// look is enter for a request that only reads. It first stores whatever is due.
func (s *sessionService) look(ctx context.Context, id, bearer string) (*visit, error) {
	v, err := s.enter(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	if err := v.catchUp(ctx, v.seat); err != nil {
		v.leave()
		return nil, err
	}
	return v, nil
}

// newest returns a session as it is stored, and writes nothing.
func (s *sessionService) newest(ctx context.Context, id string) (*engine.Session, error) {
	v, err := s.enter(ctx, id, "")
	if err != nil {
		return nil, err
	}
	defer v.leave()
	return v.session, nil
}

func noSuchSession(id string) error {
	return engine.Errorf(engine.NotFound, "There is no session %s.", engine.Quote(id))
}
