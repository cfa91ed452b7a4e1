package arena

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/internal/league"
)

// A table's last wake-up counts its result, and the one that completes a round
// opens the next. The tournament's own wake-up starts it, and then only mends
// what those miss. It comes once a turn, within these bounds.
const (
	soonestCheck = 10 * time.Second
	latestCheck  = time.Hour
)

func isEndedTournamentTable(table engine.Summary) bool {
	return table.Tournament != "" && table.Status.Ended()
}

// tableEnded follows the end of one of a tournament's sessions.
func (t Tournaments) tableEnded(ctx context.Context, view *engine.View) error {
	return t.countTable(ctx, view.Summary)
}

// tableTakenDown lets the round go on without a table, which will have no last wake-up.
func (t Tournaments) tableTakenDown(ctx context.Context, table engine.Summary) error {
	if table.Tournament == "" {
		return nil
	}
	table.Status = engine.Cancelled
	return t.countTable(ctx, table)
}

func (t Tournaments) countTable(ctx context.Context, table engine.Summary) error {
	l, err := t.count(ctx, table.Tournament, table)
	// Going by the record, and not by who wrote it, lets a repeat finish what a crash left.
	if err == nil && l.ClosedBy == table.ID {
		_, err = t.advance(ctx, l.ID)
	}
	return err
}

// wake answers a tournament's own alarm.
func (t Tournaments) wake(ctx context.Context, alarm Alarm) error {
	l, err := t.advance(ctx, strings.TrimPrefix(alarm.SessionID, tournamentPrefix))
	if err != nil || l.Status.Ended() {
		return err
	}
	next := l.StartsAt.Time
	if l.Status == engine.Active {
		next = t.now().Add(min(max(time.Duration(l.TurnSeconds)*time.Second, soonestCheck), latestCheck))
	}
	if err := t.rearm(ctx, tournamentListing(l), alarm, next.Truncate(time.Millisecond)); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

// count stores some tables' results, and moves on to the next round if it is time.
func (t Tournaments) count(ctx context.Context, id string, ended ...engine.Summary) (*league.League, error) {
	return t.change(ctx, id, func(l *league.League) (isChanged bool) {
		for _, table := range ended {
			isChanged = l.Count(table) || isChanged
		}
		return l.MoveOn(t.now()) || isChanged
	})
}

// advance makes the tables and the listing agree with the tournament's record,
// and goes on for as long as that moves it to another round or status.
func (t Tournaments) advance(ctx context.Context, id string) (*league.League, error) {
	before, err := t.count(ctx, id)
	for err == nil {
		ended, tablesErr := t.syncTables(ctx, before)
		var after *league.League
		if after, err = t.count(ctx, id, ended...); err != nil || tablesErr != nil {
			return nil, errors.Join(tablesErr, err)
		}
		if after.Round == before.Round && after.Status == before.Status {
			return after, t.relist(ctx, after)
		}
		before = after
	}
	return nil, err
}

// syncTables runs syncTable on each of the round's uncounted tables, and returns those
// that have ended. One that fails does not hold back the others.
func (t Tournaments) syncTables(ctx context.Context, l *league.League) ([]engine.Summary, error) {
	tables := make([]engine.Summary, len(l.Pending))
	var workers errgroup.Group
	workers.SetLimit(parallelReads)
	for i, table := range l.Pending {
		workers.Go(func() (err error) {
			defer func() {
				if fault := recover(); fault != nil {
					err = fmt.Errorf("a tournament's table %s panicked: %v", l.SessionID(table), fault)
				}
			}()
			tables[i], err = t.syncTable(ctx, l, table)
			return err
		})
	}
	err := workers.Wait()
	return slices.DeleteFunc(tables, func(table engine.Summary) bool { return !table.Status.Ended() }), err
}

// syncTable opens a table that is missing, or cancels one that a cancelled
// tournament has left waiting. One that was taken down is returned as cancelled.
func (t Tournaments) syncTable(ctx context.Context, l *league.League, table int) (engine.Summary, error) {
	id := l.SessionID(table)
	v := t.sessions.newVisit(id)
	defer v.leave()
	err := v.reload(ctx)
	if err == nil && l.Status != engine.Cancelled {
		err = v.catchUp(ctx, engine.Spectator)
	} else if err == nil {
		_, err = v.run(ctx, engine.Spectator, func(session *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
			next, steps := session.Cancel(now)
			return next, steps, nil
		})
	}
	switch {
	case err == nil:
		return v.session.Summary(), nil
	case !hasCode(err, engine.NotFound):
		return engine.Summary{}, err
	case v.room.isRemoved():
		return engine.Summary{ID: id, Status: engine.Cancelled}, nil
	case l.Status == engine.Active:
		return engine.Summary{}, t.openTable(ctx, l, table)
	}
	return engine.Summary{}, nil
}

// openTable dates the table from its round's beginning, so that rival openers
// agree on its listing. The time to join still runs from now, in case this is late.
func (t Tournaments) openTable(ctx context.Context, l *league.League, table int) error {
	game, err := t.gameOf(ctx, l)
	if err != nil {
		return err
	}
	origin := engine.Origin{ID: l.SessionID(table), Seed: newSeed(), Tournament: l.ID, Round: l.Round, CreatedAt: l.RoundBegan}
	session, steps, err := engine.Create(game, l.Spec(table), origin, t.now())
	if err != nil {
		return err
	}
	wake := l.RoundBegan // A table of bots alone has started, and its wake-up plays it out.
	if session.Status() == engine.Waiting {
		wake = wake.Add(time.Duration(min(l.JoinSeconds, l.TurnSeconds)) * time.Second)
	}
	if err := t.sessions.openWithWake(ctx, session, steps, wake); err != nil && !errors.Is(err, ErrConflict) {
		return t.unavailable(ctx, err)
	}
	return nil
}

// awaits reports whether a tournament has yet to open the table of this listing. Then
// the listing must be kept, however old it is, since the table may be opening just now.
func (t Tournaments) awaits(ctx context.Context, listing Listing) (bool, error) {
	summary, err := engine.DecodeSummary(listing.Summary)
	if err != nil || summary.Tournament == "" {
		return false, nil
	}
	stored, err := t.find(ctx, summary.Tournament)
	return err == nil && stored.value.Status == engine.Active && stored.value.IsPending(listing.ID), err
}

// WakeAtEnd returns a listener that hands an alarm to wake as soon as a
// tournament's table ends. A process that sets no alarms may have ended it, and
// its own alarm may be days away.
func (Tournaments) WakeAtEnd(wake func(ctx context.Context, alarm any) error) func(context.Context, Notice) error {
	return func(ctx context.Context, notice Notice) error {
		if !notice.Ends() || notice.Session.Summary().Tournament == "" {
			return nil
		}
		return wake(ctx, Alarm{SessionID: notice.Session.ID(), At: time.Now()})
	}
}
