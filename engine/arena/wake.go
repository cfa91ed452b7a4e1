package arena

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// orphanLife is how long a listing waits for its session's first commit.
const orphanLife = 15 * time.Minute

// wakeService answers alarms.
type wakeService struct {
	*backend
	lists       *listService
	sessions    *sessionService
	ratings     *ratingService
	tournaments Tournaments
}

// hasFollowUps reports whether a session has ended in a way that leaves work for a wake-up.
func hasFollowUps(summary engine.Summary) bool {
	return isToBeRated(summary) || isEndedTournamentTable(summary)
}

// followUps returns what must be done now that a session has ended, if it has.
// Each may be done again, and by several processes at once.
func (s *wakeService) followUps(summary engine.Summary) (all []func(context.Context, *engine.View) error) {
	if isToBeRated(summary) {
		all = append(all, s.ratings.recordResult)
	}
	if isEndedTournamentTable(summary) {
		all = append(all, s.tournaments.tableEnded)
	}
	return all
}

// jobs answers the wake-ups that belong to no session, by how their ids begin. No
// session's id has a 0 in it. A job's listing has a Game that no game can be called.
func (s *wakeService) jobs() map[string]func(context.Context, Alarm) error {
	return map[string]func(context.Context, Alarm) error{
		tournamentPrefix: s.tournaments.wake,
		ratingJobPrefix:  s.ratings.wakeRatingJob,
		endingPrefix:     s.lists.wakeEnding,
	}
}

// Wake answers an alarm: it stores what is due, mends the listing, and sets the
// next alarm or does what follows the end. An alarm that comes twice, or late, does no harm.
func (s *wakeService) Wake(ctx context.Context, alarm Alarm) error {
	if !validID(alarm.SessionID) {
		return noSuchSession(alarm.SessionID)
	}
	for prefix, wake := range s.jobs() {
		if strings.HasPrefix(alarm.SessionID, prefix) {
			return wake(ctx, alarm)
		}
	}
	v, err := s.sessions.look(ctx, alarm.SessionID, "")
	if hasCode(err, engine.NotFound) {
		return s.wakeOrphan(ctx, alarm)
	}
	if err != nil {
		return err
	}
	defer v.leave()

	for {
		seen := v.session.Seq()
		if err := s.rearmOrRetire(ctx, v.session, alarm); !errors.Is(err, ErrConflict) {
			return err
		}
		// Either another delivery won, or a newer step was listed meanwhile.
		if err := v.reload(ctx); hasCode(err, engine.NotFound) {
			return nil // It has just been taken down.
		} else if err != nil || v.session.Seq() == seen {
			return err
		}
	}
}

// rearmOrRetire sets a live session's next wake-up, or finishes what follows an ended one.
func (s *wakeService) rearmOrRetire(ctx context.Context, session *engine.Session, alarm Alarm) error {
	if !session.Status().Ended() {
		return s.rearm(ctx, listingOf(session), alarm, session.WakeAt(s.now()))
	}
	// Leaving the index comes last, so that the sweep repeats whatever fails before it.
	for _, follow := range s.followUps(session.Summary()) {
		if err := follow(ctx, session.View(engine.Spectator)); err != nil {
			return err
		}
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := s.lists.listEnding(ctx, session); err != nil {
		return err
	}
	return s.store.Retire(ctx, listingOf(session))
}

// wakeOrphan looks after a listing whose first commit is slow, or never came.
func (s *wakeService) wakeOrphan(ctx context.Context, alarm Alarm) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	listing, err := s.store.Listing(ctx, alarm.SessionID)
	if err == nil {
		now := s.now().Truncate(time.Millisecond)
		age := now.Sub(listing.CreatedAt)
		pause := min(max(age, time.Second), orphanLife-age)
		if age >= orphanLife {
			if isAwaited, err := s.tournaments.awaits(ctx, listing); err != nil {
				return err
			} else if !isAwaited {
				return s.store.Forget(ctx, alarm.SessionID)
			}
			pause = soonestCheck
		}
		listing.Listed = false
		err = s.rearm(ctx, listing, alarm, now.Add(pause))
	}
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrConflict) {
		return nil
	}
	return err
}

// TryWake is Wake for work in the background. It logs a failure, even a game's
// panic, and reports whether all went well.
func (s *wakeService) TryWake(ctx context.Context, alarm Alarm) (ok bool) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.ErrorContext(ctx, "waking a session panicked", "session", alarm.SessionID, "panic", fault)
		}
	}()
	err := s.Wake(ctx, alarm)
	if err != nil && ctx.Err() == nil {
		s.log.ErrorContext(ctx, "a session could not be woken", "session", alarm.SessionID, "error", err)
	}
	return err == nil
}
