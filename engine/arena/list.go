package arena

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/engine"
)

// Query asks for a page of listed sessions. An empty field matches everything.
type Query struct {
	Status engine.Status
	Game   string
	Agent  string
	Cursor string
	Limit  int
}

var allStatuses = []string{string(engine.Waiting), string(engine.Active), string(engine.Finished), string(engine.Cancelled)}

// List returns summaries, newest first, and the cursor of the next page, or ""
// if this is the last.
func (a *Arena) List(ctx context.Context, query Query) ([]engine.Summary, string, error) {
	filter := Filter{Agent: strings.ToLower(query.Agent)}
	if query.Agent != "" && !isAgentName(query.Agent) {
		return []engine.Summary{}, "", nil
	}
	var err error
	if filter.Games, err = a.gamesMatching(query.Game); err != nil {
		return nil, "", err
	}
	if filter.Statuses, err = statusesMatching(query.Status); err != nil {
		return nil, "", err
	}
	summaries, next, err := a.list(ctx, filter, query.Cursor, query.Limit)
	// Anyone can invite an agent, so an invitation is no part of its history.
	return withoutInvitations(summaries, query.Agent), next, err
}

func (a *Arena) gamesMatching(id string) ([]string, error) {
	if id == "" {
		return a.games.IDs(), nil
	}
	_, err := a.games.Find(id)
	return []string{id}, err
}

func statusesMatching(status engine.Status) ([]string, error) {
	if status == "" {
		return allStatuses, nil
	}
	if !slices.Contains(allStatuses, string(status)) {
		return nil, engine.Errorf(engine.Invalid, `"status" must be one of %s, not %s.`, strings.Join(allStatuses, ", "), engine.Quote(string(status)))
	}
	return []string{string(status)}, nil
}

func withoutInvitations(summaries []engine.Summary, agent string) []engine.Summary {
	return slices.DeleteFunc(summaries, func(summary engine.Summary) bool { return summary.Invites(agent) })
}

func (a *Arena) list(ctx context.Context, filter Filter, cursor string, limit int) ([]engine.Summary, string, error) {
	listings, next, err := a.listings(ctx, a.store.List, filter, cursor, limit)
	if err != nil {
		return nil, "", err
	}
	summaries := make([]engine.Summary, len(listings))
	for i, listing := range listings {
		if summaries[i], err = engine.DecodeSummary(listing.Summary); err != nil {
			return nil, "", a.unreadable(ctx, listing.ID, err)
		}
	}
	return summaries, next, nil
}

// lister is Index.List, or another order of the same listings.
type lister func(context.Context, Filter) ([]Listing, error)

func (a *Arena) listings(ctx context.Context, list lister, filter Filter, cursor string, limit int) ([]Listing, string, error) {
	var err error
	if filter.Before, err = parseCursor(cursor); err != nil {
		return nil, "", err
	}
	filter.Limit = limit + 1 // One more tells whether there is a next page.
	readCtx, cancel := reading(ctx)
	defer cancel()
	listings, err := list(readCtx, filter)
	if err != nil {
		return nil, "", a.unavailable(ctx, err)
	}
	if len(listings) > limit {
		return listings[:limit], cursorAt(listings[limit-1]), nil
	}
	return listings, "", nil
}

func cursorAt(listing Listing) string {
	return base64.RawURLEncoding.EncodeToString([]byte(strconv.FormatInt(listing.CreatedAt.UnixMilli(), 10) + "." + listing.ID))
}

func parseCursor(cursor string) (Position, error) {
	if cursor == "" {
		return Position{}, nil
	}
	text, decodeErr := base64.RawURLEncoding.DecodeString(cursor)
	digits, id, _ := strings.Cut(string(text), ".")
	millis, parseErr := strconv.ParseUint(digits, 10, 43)
	if decodeErr != nil || parseErr != nil || !validID(id) {
		return Position{}, engine.Errorf(engine.Invalid, `"cursor" must be the next_cursor of an earlier page, not %s.`, engine.Quote(cursor))
	}
	return Position{CreatedAt: time.UnixMilli(int64(millis)).UTC(), ID: id}, nil
}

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
		listing.Agents = append(listing.Agents, tournamentShelf(summary.Tournament))
	}
	return listing
}

// relist follows a commit, so it must not fail it. What it leaves undone, the
// session's next wake-up does.
func (a *Arena) relist(ctx context.Context, session *engine.Session) {
	write, endingErr := a.store.Update, a.listEnding(ctx, session)
	if len(a.followUps(session.Summary())) > 0 {
		// Only a wake-up does them. Where this process sets alarms, one can come at once.
		defer a.setAlarm(ctx, Alarm{SessionID: session.ID(), At: session.WakeAt(a.now())})
	} else if session.Status().Ended() && endingErr == nil {
		write = a.store.Retire
	}
	if err := cmp.Or(endingErr, write(ctx, listingOf(session))); err != nil && !errors.Is(err, ErrConflict) {
		a.log.WarnContext(ctx, "the listing is behind until the next wake-up", "session", session.ID(), "error", err)
	}
}
