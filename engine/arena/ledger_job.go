package arena

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// Each batch of results has a job, which enters them and fits the ratings. Its
// listing stands among the sessions', under an id and a game that none can have,
// from before the batch has a result until the board shows them all.
const (
	ratingJobPrefix = "0r"
	ratingJobsGame  = "~ratings"
)

const (
	// gatherTime is how long a batch stays open for the rest of a burst.
	gatherTime = 500 * time.Millisecond

	// A job that has not ended after shortestLease, and some times what the last one took, is taken for dead.
	shortestLease = 20 * time.Second

	// longestJobCounted keeps one stalled job, or a clock's jump, from holding up the next for long.
	longestJobCounted = 30 * time.Second
)

// jobPrefix begins the ids of a ladder's jobs. It hashes the name, since an alarm's id must be short and plain.
func (c ladder) jobPrefix() string {
	sum := sha256.Sum256([]byte(c.String()))
	return fmt.Sprintf("%s%x", ratingJobPrefix, sum[:8])
}

func (c ladder) jobID(batch int) string { return c.jobPrefix() + strconv.Itoa(batch) }

// findJob returns the zero Listing if a job is done, or has not been asked for.
func (c ladder) findJob(ctx context.Context, batch int) (Listing, error) {
	readCtx, cancel := reading(ctx)
	defer cancel()
	listing, err := c.store.Listing(readCtx, c.jobID(batch))
	if err != nil && !errors.Is(err, ErrNotFound) {
		return Listing{}, c.unavailable(ctx, err)
	}
	return listing, nil
}

func (c ladder) ensureJob(ctx context.Context, batch int) error {
	if listing, err := c.findJob(ctx, batch); err != nil || listing.ID != "" {
		return err
	}
	return c.openJob(ctx, batch)
}

// openJob lists a batch's job and sets its alarm. It rounds the time, so that rival
// callers mostly set the same alarm.
func (c ladder) openJob(ctx context.Context, batch int) error {
	ctx, cancel := writing(ctx)
	defer cancel()
	now := c.now().Truncate(gatherTime / 2)
	listing := Listing{ID: c.jobID(batch), Game: ratingJobsGame, Status: string(engine.Waiting), CreatedAt: now, Summary: []byte(c.String())}
	if err := c.store.Open(ctx, listing, now.Add(gatherTime)); err != nil {
		return c.unavailable(ctx, err)
	}
	c.setAlarm(ctx, Alarm{SessionID: listing.ID, At: now.Add(gatherTime)})
	return nil
}

// wakeRatingJob answers a job's own alarm.
func (s *ratingService) wakeRatingJob(ctx context.Context, alarm Alarm) error {
	for _, c := range s.ladders() {
		if digits, isIts := strings.CutPrefix(alarm.SessionID, c.jobPrefix()); isIts {
			if batch, err := strconv.Atoi(digits); err == nil {
				return c.runJob(ctx, batch, alarm)
			}
		}
	}
	return fmt.Errorf("the rating job %s is for a game that this server does not have", alarm.SessionID)
}

// rateRecorded runs the open batches' jobs now, so that a sweep rates the games that it found.
func (s *ratingService) rateRecorded(ctx context.Context) (failures error) {
	for _, c := range s.ladders() {
		batch, err := c.openBatch(ctx)
		if err == nil {
			err = c.runJob(ctx, batch, Alarm{SessionID: c.jobID(batch)})
		}
		failures = errors.Join(failures, err)
	}
	return failures
}

func (c ladder) runJob(ctx context.Context, batch int, alarm Alarm) error {
	listing, err := c.findJob(ctx, batch)
	if err != nil || listing.ID == "" {
		return err
	}
	began, claim := c.now(), newID()
	l, err := c.claim(ctx, batch, claim)
	if l.Claim == claim { // It may have been stored in spite of an error.
		if err == nil {
			err = c.catchUp(ctx, &l, batch)
		}
		err = errors.Join(err, c.release(context.WithoutCancel(ctx), l, c.now().Sub(began)))
	} else if err == nil {
		return c.postpone(ctx, listing, alarm)
	}
	if err != nil {
		return err
	}
	ctx, cancel := writing(ctx)
	defer cancel()
	return c.store.Forget(ctx, listing.ID)
}

func (c ladder) postpone(ctx context.Context, job Listing, fired Alarm) error {
	if err := c.rearm(ctx, job, fired, c.now().Add(gatherTime).Truncate(time.Millisecond)); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

// claim closes a batch and takes the lease on the ledger. It returns the ledger, which
// carries this claim unless another job holds the lease.
func (c ladder) claim(ctx context.Context, batch int, claim string) (l ledger, err error) {
	err = c.retry(ctx, func() error {
		stored, err := load[ledger](ctx, c.backend, c.ledgerKey())
		if err != nil {
			return err
		}
		l = stored.value
		now, lease := c.now(), shortestLease+4*l.Took
		if wait := l.BusyUntil.Sub(now); wait > 0 && wait < 2*lease { // A longer one means that the clock was set back.
			return nil
		}
		if err := c.upgradeFormat1(ctx, &l); err != nil {
			return err
		}
		l.Batch, l.BusyUntil, l.Claim = max(l.Batch, batch+1), now.Add(lease), claim
		return stored.replace(ctx, c.backend, l)
	})
	return l, err
}

// release stores a job's progress. After a long job the next must wait twice as
// long, which leaves most of a busy server's time for moves.
func (c ladder) release(ctx context.Context, mine ledger, took time.Duration) error {
	took = min(max(took, 0), longestJobCounted)
	return c.retry(ctx, func() error {
		stored, err := load[ledger](ctx, c.backend, c.ledgerKey())
		l := stored.value
		if err != nil || l.Claim == "" { // With none, even the first was not stored.
			return err
		}
		if mine.Entered.Entry > l.Entered.Entry {
			l.Entered, l.Took = mine.Entered, took
		}
		if l.Saved = max(l.Saved, mine.Saved); l.Claim == mine.Claim {
			l.BusyUntil = c.now().Add(2*took - gatherTime)
		}
		return stored.replace(ctx, c.backend, l)
	})
}

// catchUp brings the board up to date, and notes in the ledger how far it came.
func (c ladder) catchUp(ctx context.Context, l *ledger, batch int) error {
	newest, err := c.enter(ctx, *l, batch)
	if err != nil {
		return err
	}
	l.Entered = newest
	if stored, err := c.loadBoard(ctx); err != nil || stored.value.shows(newest.Games) {
		return err
	}
	book, err := c.loadTallies(ctx, *l)
	if errors.Is(err, errOvertaken) {
		return nil // The job that saved later entries has these too, and stays listed until the board shows them.
	}
	if err != nil {
		return err
	}
	if book.isWorthSaving {
		if err := book.save(ctx, newest.Entry); err != nil {
			return err
		}
		l.Saved = newest.Entry
	}
	return c.publish(ctx, book.field(), newest.Games)
}
