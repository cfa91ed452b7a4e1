package arena

import (
	"context"
	"errors"
	"iter"
	"time"
)

var (
	// ErrConflict reports that a write's condition did not hold. Nothing was stored.
	ErrConflict = errors.New("another write came first")

	// ErrNotFound reports that a store has no such item.
	ErrNotFound = errors.New("not found")
)

// Store keeps sessions. Its conditions are the only lock, so they must hold
// across every process that shares it. A write that returns nil is durable. Any
// error but the two above means that the store is unavailable, and that a write
// may or may not have happened. Times keep their milliseconds. Byte slices are
// opaque, and neither side changes one after handing it over.
//
// The suite in infra/storetest holds a store to all of this.
type Store interface {
	Journal
	Index
	Registry
}

// Journal keeps each session's steps, and the snapshot after the newest. Here a
// seq counts every entry, and so runs ahead of the players' once there are asides.
type Journal interface {
	// Append stores a commit whole, or returns ErrConflict if the session
	// already has a commit that begins at FirstSeq. The caller always begins
	// just past a snapshot that it has seen, or at 1.
	Append(ctx context.Context, commit Commit) error

	// Load returns the newest snapshot, consistently. The caller has the
	// snapshot at seq have, or passes 0. With nothing newer it returns nil.
	Load(ctx context.Context, sessionID string, have int) ([]byte, error)

	// Steps returns the steps from after+1 on, consistently and in order. It may
	// return fewer than limit to bound its bytes, but none only at the end.
	Steps(ctx context.Context, sessionID string, after, limit int) ([][]byte, error)
}

// Commit is one or more steps and the session's snapshot after them, in less
// than MaxCommitBytes.
type Commit struct {
	SessionID string
	FirstSeq  int
	Steps     [][]byte
	Snapshot  []byte
}

// MaxCommitBytes keeps a commit well inside one DynamoDB item.
const MaxCommitBytes = 300 << 10

// LastSeq returns the seq of the commit's last step, and so of its snapshot.
func (c Commit) LastSeq() int { return c.FirstSeq + len(c.Steps) - 1 }

// Index keeps one small listing for each session, for lists and for wake-ups.
// An ordinary move never writes to it. List and Due may lag behind writes.
type Index interface {
	// Open stores a session's first listing, with its wake-up time. If the
	// session has a listing already, it changes nothing and returns nil.
	Open(ctx context.Context, listing Listing, wake time.Time) error

	// Update replaces a listing and leaves its wake-up alone. It returns
	// ErrConflict if there is no listing, or one with a higher Seq.
	Update(ctx context.Context, listing Listing) error

	// Rearm is Update that also moves the wake-up, and also conflicts unless
	// that is now exactly from. Of rival calls, one wins.
	Rearm(ctx context.Context, listing Listing, from, to time.Time) error

	// Retire is Update that also removes the wake-up, if there still is one.
	Retire(ctx context.Context, listing Listing) error

	// Forget removes a listing, if there is one, with its wake-up.
	Forget(ctx context.Context, sessionID string) error

	// Listing returns one listing, consistently, or ErrNotFound.
	Listing(ctx context.Context, sessionID string) (Listing, error)

	// List returns the listings that match, by CreatedAt and then ID, both
	// descending. It returns fewer than filter.Limit only at the end. Its cost
	// does not grow with the listings that it leaves out.
	List(ctx context.Context, filter Filter) ([]Listing, error)

	// Due yields every wake-up at or before until, in any order, and stops
	// after an error. The caller may write to the store while it iterates.
	Due(ctx context.Context, until time.Time) iter.Seq2[Alarm, error]
}

// Listing is a session's summary, with the keys by which it is found. ID, Game
// and CreatedAt never change, and Agents only grows.
type Listing struct {
	ID        string
	Game      string
	Status    string
	CreatedAt time.Time
	Seq       int
	Listed    bool
	Agents    []string // The registered names at the table or invited to it, in lower case, and a name for any tournament.
	Summary   []byte
}

// Filter picks listings.
type Filter struct {
	Games    []string // Never empty, so that a store can key its lists by game.
	Statuses []string // Never empty, likewise.
	Agent    string   // In lower case; "" for anyone's.
	Unlisted bool     // With Agent, includes the sessions that are not listed.
	Before   Position // Zero for the newest.
	Limit    int
}

// Position is a place in the order of List.
type Position struct {
	CreatedAt time.Time
	ID        string
}

// Registry keeps the small records that belong to no session: agents, their
// keys, the queue and the ratings.
type Registry interface {
	// Get returns a record, consistently, or the zero Record if there is none.
	Get(ctx context.Context, key Key) (Record, error)

	// Put stores a value as the version after the one given, or returns
	// ErrConflict unless that is the record's version now. A record that does
	// not exist has version 0. Of rival calls, one wins. A call whose reply was
	// lost on the way may conflict though it was stored, if another has followed.
	Put(ctx context.Context, key Key, value []byte, version int) error

	// Group returns every record of a group, in any order, with all the writes
	// that were done before the call.
	Group(ctx context.Context, group string) ([]Record, error)
}

// Key names a record. Each part has 1 to 200 bytes.
type Key struct{ Group, Name string }

// Record is a value of less than MaxCommitBytes, and how often it has been put.
type Record struct {
	Value   []byte
	Version int
}

// Alarm asks for a session to be looked at, at or soon after a time.
type Alarm struct {
	SessionID string    `json:"session_id"`
	At        time.Time `json:"at"`
}

// Alarms delivers each alarm to Arena.Wake. It may be late, deliver twice, or
// lose one, which Arena.Sweep mends. Setting the same alarm twice is harmless.
type Alarms interface {
	Set(ctx context.Context, alarm Alarm) error
}
