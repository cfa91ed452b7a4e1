package arena

import (
	"context"
	"errors"
	"time"

	"github.com/parlor/parlor/engine"
)

// open stores a new session. Its listing goes first, so that no crash can leave
// a session that the sweep does not know of.
func (a *Arena) open(ctx context.Context, session *engine.Session, steps []engine.RawStep) error {
	return a.openWaking(ctx, session, steps, firstWake(session))
}

// openWaking is open with a time for the first wake-up, on which rival openers must agree.
func (a *Arena) openWaking(ctx context.Context, session *engine.Session, steps []engine.RawStep, wake time.Time) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := a.store.Open(ctx, firstListing(session), wake); err != nil {
		return err
	}
	return a.commitFirst(ctx, session, steps, wake)
}

// redating makes a session again, as one that was created at another time.
type redating func(createdAt time.Time) (*engine.Session, []engine.RawStep, error)

// openRepeatable is open for a request that may have been sent before, and left a
// listing. A listing's game and date cannot change, so the session must take them.
func (a *Arena) openRepeatable(ctx context.Context, session *engine.Session, steps []engine.RawStep, redate redating) (*engine.Session, error) {
	ctx, cancel := writing(ctx)
	defer cancel()
	own, wake := firstListing(session), firstWake(session)
	if err := a.store.Open(ctx, own, wake); err != nil {
		return nil, err
	}
	stored, err := a.store.Listing(ctx, own.ID)
	if err != nil {
		return nil, err
	}
	if stored.Game != own.Game {
		return nil, engine.Errorf(engine.Invalid, `This "token" was first sent for %s. Choose a new one.`, stored.Game)
	}
	if stored.Listed == own.Listed && stored.CreatedAt.Equal(own.CreatedAt) {
		return session, a.commitFirst(ctx, session, steps, wake)
	}
	if session, steps, err = redate(stored.CreatedAt); err == nil {
		err = a.commitFirst(ctx, session, steps, wake)
	}
	if err == nil {
		a.relist(ctx, session)
	}
	return session, err
}

func firstWake(session *engine.Session) time.Time {
	return session.WakeAt(session.Summary().CreatedAt.Time)
}

// firstListing has no seq, so that any later one replaces it. The first commit may
// be a rival opener's, whose other seed has made a shorter game.
func firstListing(session *engine.Session) Listing {
	listing := listingOf(session)
	listing.Seq = 0
	return listing
}

func (a *Arena) commitFirst(ctx context.Context, session *engine.Session, steps []engine.RawStep, wake time.Time) error {
	if err := a.store.Append(ctx, newCommit(session, steps)); err != nil {
		if !errors.Is(err, ErrConflict) {
			// Keep lists from linking to a session that may not exist. If it does, its next wake-up lists it again.
			hidden := firstListing(session)
			hidden.Listed = false
			_ = a.store.Update(ctx, hidden)
		}
		return err
	}
	a.announce(session, steps)
	if session.Status().Ended() {
		a.relist(ctx, session)
	} else {
		a.setAlarm(ctx, Alarm{SessionID: session.ID(), At: wake})
	}
	return nil
}
