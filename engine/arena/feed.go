package arena

import (
	"cmp"
	"context"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

// Feed is the part of an arena that push and webhooks work from. It gives whole
// sessions, so its caller must pass on only their views.
type Feed struct {
	*backend
	gate     *gate
	lists    *listService
	sessions *sessionService
}

// Feed returns the arena's feed.
func (a *Arena) Feed() Feed { return Feed{a.backend, a.gate, a.listService, a.sessionService} }

// Viewer is who a bearer was found to be, in a form that is safe to store. The
// zero value is a spectator.
type Viewer struct {
	Seat    int    `json:"seat,omitempty"` // For a seat's token.
	Agent   string `json:"agent,omitempty"`
	KeyHash string `json:"key,omitempty"`
}

// SeatIn returns the viewer's seat, or Spectator. An agent may come to have one.
func (v Viewer) SeatIn(session *engine.Session) int {
	if v.Agent != "" {
		return session.SeatOfAgent(v.Agent)
	}
	return v.Seat
}

// Look reads a session as Arena.View does, and returns it with who the bearer is.
func (f Feed) Look(ctx context.Context, id, bearer string) (*engine.Session, Viewer, error) {
	v, err := f.sessions.look(ctx, id, bearer)
	if err != nil {
		return nil, Viewer{}, err
	}
	defer v.leave()
	if bearer == "" || f.gate.access.isOperator(bearer) || v.session.SeatOfToken(hash(bearer)) != engine.Spectator {
		return v.session, Viewer{Seat: v.seat}, nil
	}
	if v.seat != engine.Spectator { // The key has just been read, to find this seat.
		return v.session, Viewer{Agent: v.session.Summary().Seats[v.seat-1].Name, KeyHash: hash(bearer)}, nil
	}
	viewer, err := f.Agent(ctx, bearer)
	return v.session, viewer, err
}

// Agent returns the viewer for an agent's key, and refuses any other bearer.
func (f Feed) Agent(ctx context.Context, key string) (Viewer, error) {
	agent, err := f.gate.needAgent(ctx, key)
	return Viewer{Agent: agent, KeyHash: hash(key)}, err
}

// Limiter returns the limits on a bearer, or nil if it has none.
func (f Feed) Limiter(bearer string) *limits.Limiter {
	return f.gate.payer(caller{operator: f.gate.access.isOperator(bearer)}).limiter
}

// IsRevoked reports whether a viewer's key has since been replaced or barred.
func (f Feed) IsRevoked(ctx context.Context, viewer Viewer) (bool, error) {
	if viewer.KeyHash == "" {
		return false, nil
	}
	key, err := load[keyRecord](ctx, f.backend, keyRecordKey(viewer.KeyHash))
	return key.value.Revoked, err
}

// mostTables bounds the work that one agent's invitations can cause.
const mostTables = 200

// Tables returns an agent's newest 200 active tables, and then as many that wait
// or invite it. Anyone can send invitations, so they must not crowd out its games.
func (f Feed) Tables(ctx context.Context, agent string) ([]engine.Summary, error) {
	// In this order, a table that starts between the two reads is in both, and not in neither.
	waiting, _, waitingErr := f.lists.list(ctx, f.lists.tablesOf(agent, engine.Waiting), "", mostTables)
	active, _, activeErr := f.lists.list(ctx, f.lists.tablesOf(agent, engine.Active), "", mostTables)
	waiting = slices.DeleteFunc(waiting, func(table engine.Summary) bool {
		return slices.ContainsFunc(active, func(other engine.Summary) bool { return other.ID == table.ID })
	})
	return append(active, waiting...), cmp.Or(waitingErr, activeErr)
}

// Newest returns a session as it is stored, and writes nothing.
func (f Feed) Newest(ctx context.Context, id string) (*engine.Session, error) {
	return f.sessions.newest(ctx, id)
}

// Keep holds this process's copy of a session in memory until release, as a held
// wait does, which spares each move a read.
func (f Feed) Keep(id string) (release func()) {
	kept := f.sessions.rooms.enter(id)
	return func() { f.sessions.rooms.leave(kept) }
}

// Since returns a notice of all that follows the first entries of a session's
// journal. Its Session is nil if nothing does.
func (f Feed) Since(ctx context.Context, id string, entries int) (Notice, error) {
	ctx, cancel := reading(ctx)
	defer cancel()
	snapshot, err := f.store.Load(ctx, id, entries)
	if err != nil {
		return Notice{}, f.unavailable(ctx, err)
	}
	if snapshot == nil {
		return Notice{}, nil
	}
	notice, err := f.Notice(ctx, Commit{SessionID: id, Snapshot: snapshot})
	for err == nil && notice.Follows() > entries {
		var more []engine.RawStep
		more, err = f.rawSteps(ctx, id, entries+len(notice.entries), notice.Follows()-entries)
		notice.entries = append(notice.entries, more...)
	}
	return notice, err
}

// Notice returns one notice for commits of one session, given in any order.
func (f Feed) Notice(ctx context.Context, commits ...Commit) (Notice, error) {
	newest := slices.MaxFunc(commits, func(a, b Commit) int { return a.FirstSeq - b.FirstSeq })
	session, err := engine.DecodeSession(f.games, newest.Snapshot)
	if err != nil {
		return Notice{}, f.unreadable(ctx, newest.SessionID, err)
	}
	notice := Notice{Session: session}
	for _, commit := range commits {
		entries, err := f.decodeSteps(ctx, commit.SessionID, commit.Steps)
		if err != nil {
			return Notice{}, err
		}
		notice.entries = append(notice.entries, entries...)
	}
	return notice, nil
}
