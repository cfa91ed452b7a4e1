package push

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// recipient is one seat's view on one connection, with the watches that ask for it.
type recipient struct {
	connection string
	seat       int
	watches    []arena.Watch
}

// notify sends each watcher its own view, if the notice is news to it. After an
// error some may not have been told, and calling it again does no harm.
func (r *relay) notify(ctx context.Context, notice arena.Notice) error {
	recipients, err := r.recipientsOf(ctx, notice)
	if err != nil {
		return err
	}
	frames := map[int]frame{}
	var senders errgroup.Group
	senders.SetLimit(r.atOnce)
	for _, to := range recipients {
		f, isMade := frames[to.seat]
		if !isMade {
			f = viewFrame(notice.Session, to.seat)
			frames[to.seat] = f
		}
		if r.atOnce == 1 {
			err = errors.Join(err, r.deliver(ctx, notice.Session, to, f))
		} else {
			senders.Go(func() error { return r.deliver(ctx, notice.Session, to, f) })
		}
	}
	return errors.Join(err, senders.Wait())
}

// recipientsOf returns who is to hear of a notice: first the seats that are to act, and spectators last.
func (r *relay) recipientsOf(ctx context.Context, notice arena.Notice) ([]recipient, error) {
	type key struct {
		connection string
		seat       int
	}
	var recipients []recipient
	places := map[key]int{}
	for _, topic := range topicsOf(notice.Session) {
		watches, err := r.watches.On(ctx, topic)
		if err != nil {
			return nil, err
		}
		for _, watch := range watches {
			if !isNews(watch, notice) {
				continue
			}
			to := key{watch.Connection, watch.Viewer.SeatIn(notice.Session)}
			if _, isKnown := places[to]; !isKnown {
				places[to], recipients = len(recipients), append(recipients, recipient{connection: to.connection, seat: to.seat})
			}
			recipients[places[to]].watches = append(recipients[places[to]].watches, watch)
		}
	}
	urgency := func(to recipient) int {
		if notice.Session.IsToAct(to.seat) {
			return 2
		}
		return min(to.seat, 1)
	}
	slices.SortFunc(recipients, func(a, b recipient) int { return cmp.Compare(urgency(b), urgency(a)) })
	return recipients, nil
}

func isNews(watch arena.Watch, notice arena.Notice) bool {
	session := notice.Session
	seat := watch.Viewer.SeatIn(session)
	switch {
	case session.IsRemoved() || notice.Ends():
		return true
	case seat == engine.Spectator && watch.Topic != sessionTopic(session.ID()):
		return notice.Invites()
	case seat == engine.Spectator || watch.Every:
		return notice.Reaches(seat)
	}
	return notice.Seats(seat) || (session.IsToAct(seat) && notice.Moves())
}

// isSpent reports whether a watch will hear no more of a session.
func isSpent(watch arena.Watch, session *engine.Session, now time.Time) bool {
	hearsChat := watch.Every || (watch.Topic == sessionTopic(session.ID()) && watch.Viewer.SeatIn(session) == engine.Spectator)
	return session.IsRemoved() || session.IsClosed(now) || (session.Status().Ended() && !hearsChat)
}

// deliver sends one frame, and removes the watches that have no more use.
func (r *relay) deliver(ctx context.Context, session *engine.Session, to recipient, f frame) error {
	var valid, useless []arena.Watch
	for _, watch := range to.watches {
		switch isRevoked, err := r.feed.IsRevoked(ctx, watch.Viewer); {
		case err != nil:
			return err
		case isRevoked:
			useless = append(useless, watch)
		default:
			valid = append(valid, watch)
		}
	}
	var err error
	if len(valid) > 0 {
		err = r.send(ctx, to.connection, f)
	}
	isGone := errors.Is(err, errGone)
	if err != nil && !isGone {
		return err
	}
	for _, watch := range valid {
		if isGone || (watch.Topic == sessionTopic(session.ID()) && isSpent(watch, session, time.Now())) {
			useless = append(useless, watch)
		}
	}
	for _, watch := range useless {
		if err := r.watches.Remove(ctx, watch); err != nil {
			r.log.WarnContext(ctx, "a watch is left to expire", "error", err)
		}
	}
	return nil
}
