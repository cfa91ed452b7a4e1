package arena

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/parlor/parlor/engine"
)

func listingOf(session *engine.Session) Listing {
	summary := session.Summary()
	listing := Listing{
		ID: summary.ID, Game: summary.Game, Status: string(summary.Status), CreatedAt: summary.CreatedAt.Time,
		Seq: session.Seq(), Listed: summary.Listed, Summary: engine.EncodeSummary(summary),
	}
	for _, agent := range session.Agents() {
		listing.Agents = append(listing.Agents, strings.ToLower(agent))
	}
	if summary.Tournament != "" {
		listing.Agents = append(listing.Agents, tournamentListKey(summary.Tournament))
	}
	return listing
}

// relist updates a session's listing after a commit. It only logs a failure, since
// the commit stands and the session's next wake-up mends the listing.
func (s *listService) relist(ctx context.Context, session *engine.Session) {
	write, endingErr := s.store.Update, s.listEnding(ctx, session)
	if hasFollowUps(session.Summary()) {
		// Only a wake-up does them. Where this process sets alarms, one can come at once.
		defer s.setAlarm(ctx, Alarm{SessionID: session.ID(), At: session.WakeAt(s.now())})
	} else if session.Status().Ended() && endingErr == nil {
		write = s.store.Retire
	}
	if err := cmp.Or(endingErr, write(ctx, listingOf(session))); err != nil && !errors.Is(err, ErrConflict) {
		s.log.WarnContext(ctx, "the listing is behind until the next wake-up", "session", session.ID(), "error", err)
	}
}
