package client

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
)

// An agent's tables are listed this often: to catch a lost frame, or for want of a socket.
const (
	listWithPush    = 30 * time.Second
	listWithoutPush = 3 * time.Second
)

// rememberEndedFor is how long an ended table is remembered, so that its late frames are dropped.
const rememberEndedFor = time.Hour

// Follow yields a view of each open table of the client's agent, and of each
// invitation to it: at once, and again when it is seated, when it is to act and
// at the end. An invitation is a view with no You, and Join accepts it. Follow
// stops after an error, such as that of ctx.
func (c *Client) Follow(ctx context.Context) iter.Seq2[*engine.View, error] {
	return func(yield func(*engine.View, error) bool) {
		f := c.newFollower()
		defer f.leave()
		for {
			news, err := f.next(ctx)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, s := range news {
				if !yield(s.view(), nil) {
					return
				}
			}
		}
	}
}

// inbox holds the newest frame of each table until a follower takes it. The lock of the push guards it.
type inbox struct {
	watch  *watch
	frames map[string]*snapshot
}

func (i *inbox) put(s *snapshot) {
	if s.isNewerThan(i.frames[s.sessionID]) {
		i.frames[s.sessionID] = s
		i.watch.signal()
	}
}

type follower struct {
	client *Client
	inbox  *inbox

	known    map[string]*snapshot
	listed   tick
	listedAt time.Time
}

func (c *Client) newFollower() *follower {
	c.push.mu.Lock()
	defer c.push.mu.Unlock()
	w := c.push.hold(topic{bearer: c.key})
	f := &follower{client: c, inbox: &inbox{watch: w, frames: map[string]*snapshot{}}, known: map[string]*snapshot{}}
	w.inboxes = append(w.inboxes, f.inbox)
	return f
}

func (f *follower) leave() {
	p, w := f.client.push, f.inbox.watch
	p.mu.Lock()
	defer p.mu.Unlock()
	w.inboxes = slices.DeleteFunc(w.inboxes, func(other *inbox) bool { return other == f.inbox })
	p.release(w)
}

// next returns seats before invitations, and then the most urgent first.
func (f *follower) next(ctx context.Context) (news []*snapshot, err error) {
	for len(news) == 0 && err == nil {
		frames, listIn, changed := f.collect()
		for _, s := range frames {
			if f.isMine(s) && f.learn(s) {
				news = append(news, s)
			}
		}
		if len(news) > 0 {
			break
		}
		select {
		case <-changed:
		case <-time.After(listIn):
			news, err = f.list(ctx)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	slices.SortFunc(news, func(a, b *snapshot) int { return cmp.Or(min(b.seat, 1)-min(a.seat, 1), a.deadline.Compare(b.deadline)) })
	return news, err
}

// collect takes the frames that have come, and says how soon a list is due.
func (f *follower) collect() (frames []*snapshot, listIn time.Duration, changed <-chan struct{}) {
	p, w := f.client.push, f.inbox.watch
	p.mu.Lock()
	defer p.mu.Unlock()
	if f.listed == 0 { // The first list also proves the key.
		return nil, 0, nil
	}
	p.subscribe(f.client, w, false)
	frames = slices.Collect(maps.Values(f.inbox.frames))
	clear(f.inbox.frames)
	gap := listWithPush
	if !w.isAnswered || f.client.NoPush || w.readRequired > f.listed {
		gap = listWithoutPush
	}
	return frames, time.Until(f.listedAt.Add(gap)), w.changed
}

// isMine reports whether a frame is for this agent. One may instead have been on its way
// to another of the client's watches, which has since ended.
func (f *follower) isMine(s *snapshot) bool {
	if known := f.known[s.sessionID]; known != nil {
		return known.seat == engine.Spectator || known.seat == s.seat
	}
	return s.isRegistered || (s.seat == engine.Spectator && s.status == engine.Waiting)
}

// learn records a view, and reports whether it is newer than the last one of its table.
func (f *follower) learn(s *snapshot) bool {
	known := f.known[s.sessionID]
	if known != nil && (known.status.Ended() || !s.isNewerThan(known)) {
		return false
	}
	if f.known[s.sessionID] = s; s.status.Ended() {
		f.known[s.sessionID] = &snapshot{status: s.status, at: s.at} // Its view is of no more use.
	}
	return true
}

// list reads each table that the agent's list shows to have news, or no longer shows.
func (f *follower) list(ctx context.Context) (news []*snapshot, err error) {
	f.listed = nextTick()
	tables, err := f.client.MyTables(ctx)
	if f.listedAt = time.Now(); err != nil {
		return nil, err
	}
	isStale := map[string]bool{}
	for id, known := range f.known {
		if isStale[id] = !known.status.Ended(); known.status.Ended() && time.Since(known.at) > rememberEndedFor {
			delete(f.known, id)
		}
	}
	for _, table := range tables {
		isStale[table.ID] = hasNews(table, f.known[table.ID])
	}
	for id, stale := range isStale {
		if !stale {
			continue
		}
		table := f.client.Table(id, "")
		read := table.read("")
		read.isFinal = isDamaged
		switch s, err := table.fetch(ctx, read); {
		case isDamaged(err): // One unreadable session must not stop the agent's other tables.
		case CodeOf(err) == engine.NotFound:
			delete(f.known, id)
		case err != nil:
			return nil, err
		case f.learn(s):
			news = append(news, s)
		}
	}
	return news, nil
}

func isDamaged(err error) bool { return CodeOf(err) == engine.Internal }

func hasNews(table engine.OpenTable, known *snapshot) bool {
	switch {
	case known == nil:
		return true
	case known.status.Ended():
		return false
	case known.seat == engine.Spectator:
		return table.Status != known.status || !slices.Equal(openSeats(table.Seats), openSeats(known.view().Seats))
	}
	isNewTurn := table.Deadline != nil && !table.Deadline.Equal(known.deadline)
	return table.Status != known.status || (isNewTurn && slices.Contains(table.ToAct, known.seat))
}

func openSeats(seats []engine.Seat) (open []int) {
	for _, seat := range seats {
		if seat.Open {
			open = append(open, seat.Seat)
		}
	}
	return open
}
