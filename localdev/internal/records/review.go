package records

import (
	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// Review grades a record's moves. It returns engine.CheckReviewable's error, or Verify's
// for a record that does not replay.
func Review(catalog engine.Catalog, record *client.Record) (*engine.Review, error) {
	r, err := replayOf(catalog, record)
	if err != nil {
		return nil, err
	}
	if err := engine.CheckReviewable(r.game, record.Session); err != nil {
		return nil, err
	}
	if err := r.run(); err != nil {
		return nil, err
	}
	return r.review()
}

// review grades the moves. The replay must have run, and so have checked them.
func (r *replay) review() (*engine.Review, error) {
	session := *r.record.Session
	session.Options = r.table.Options // A record may leave out those that have their default.
	return engine.ReviewRecord(r.game, &session, r.record.Steps)
}
