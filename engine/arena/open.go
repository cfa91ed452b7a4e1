package arena

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/engine"
)

// open stores a new session. Its listing goes first, so that no crash can leave
// a session that the sweep does not know of.
func (s *sessionService) open(ctx context.Context, session *engine.Session, steps []engine.RawStep) error {
	return s.openWithWake(ctx, session, steps, firstWake(session))
}

// openWithWake is open with a time for the first wake-up, on which rival openers must agree.
func (s *sessionService) openWithWake(ctx context.Context, session *engine.Session, steps []engine.RawStep, wake time.Time) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := s.store.Open(ctx, firstListing(session), wake); err != nil {
		return err
	}
	return s.commitFirst(ctx, session, steps, wake)
}

// redating makes the same session again, with another time of creation.
type redating func(createdAt time.Time) (*engine.Session, []engine.RawStep, error)

// openRepeatable is open for a request that may have been sent before, and left a
// listing. A listing's game and date cannot change, so the session must take them.
func (s *sessionService) openRepeatable(ctx context.Context, session *engine.Session, steps []engine.RawStep, redate redating) (*engine.Session, error) {
	ctx, cancel := writing(ctx)
	defer cancel()
	own, wake := firstListing(session), firstWake(session)
	if err := s.store.Open(ctx, own, wake); err != nil {
		return nil, err
	}
	stored, err := s.store.Listing(ctx, own.ID)
	if err != nil {
		return nil, err
	}
	if stored.Game != own.Game {
		return nil, engine.Errorf(engine.Invalid, `This "token" was first sent for %s. Choose a new one.`, stored.Game)
	}
	if stored.Listed == own.Listed && stored.CreatedAt.Equal(own.CreatedAt) {
		return session, s.commitFirst(ctx, session, steps, wake)
	}
	if session, steps, err = redate(stored.CreatedAt); err == nil {
		err = s.commitFirst(ctx, session, steps, wake)
	}
	if err == nil {
		s.lists.relist(ctx, session)
	}
	return session, err
}

func firstWake(session *engine.Session) time.Time {
	return session.WakeAt(session.Summary().CreatedAt.Time)
}

// firstListing returns a new session's listing with seq 0, so that any later one replaces
// it. A rival opener's commit may be the one stored, and may have fewer steps.
func firstListing(session *engine.Session) Listing {
	listing := listingOf(session)
	listing.Seq = 0
	return listing
}

func (s *sessionService) commitFirst(ctx context.Context, session *engine.Session, steps []engine.RawStep, wake time.Time) error {
	if err := s.store.Append(ctx, newCommit(session, steps)); err != nil {
		if !errors.Is(err, ErrConflict) {
			// Keep lists from linking to a session that may not exist. If it does, its next wake-up lists it again.
			hidden := firstListing(session)
			hidden.Listed = false
			_ = s.store.Update(ctx, hidden)
		}
		return err
	}
	s.announce(session, steps)
	if session.Status().Ended() {
		s.lists.relist(ctx, session)
	} else {
		s.setAlarm(ctx, Alarm{SessionID: session.ID(), At: wake})
	}
	return nil
}

// playOpening lets the bots of a session that has just been stored play on.
func (s *sessionService) playOpening(ctx context.Context, session *engine.Session) *engine.Session {
	v := s.newVisit(session.ID())
	defer v.leave()
	v.session, v.isConfirmed = session, true
	v.room.publish(session)
	v.playOn(ctx)
	return v.session
}
