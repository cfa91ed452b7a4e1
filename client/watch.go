package client

import (
	"slices"
	"time"
)

const (
	// linger keeps a watch from one call to the next. A seat that is to act also
	// gets its turn's length to think in, up to longestThinkingTime.
	linger              = 30 * time.Second
	longestThinkingTime = 5 * time.Minute

	// answerPatience is how long a wait gives the socket before it polls. A
	// server that says it is busy gets longer, since polls would add to that.
	answerPatience = 3 * time.Second
	busyPatience   = 10 * time.Second

	firstResend = 500 * time.Millisecond
	lastResend  = time.Minute
)

// topic is a session as one bearer sees it or, with no session, all of a key's tables.
type topic struct{ session, bearer string }

// watch is what a client knows of a topic, and what it has asked of the socket.
// The lock of its push guards it.
type watch struct {
	topic
	holders   int
	keptUntil time.Time
	changed   chan struct{} // Closed and replaced at each change.

	newest  *snapshot
	heardAt time.Time

	// The newest view is not trusted until a request sent after readRequired has been
	// answered. lastRead is when the latest answered request was sent.
	readRequired, lastRead tick

	inboxes []*inbox // A key's watch passes its views on to these.

	isSubscribed, every bool
	isAnswered          bool
	sentAt              time.Time // Zero unless it was sent on this connection.
	sendAt              time.Time
	resendGap           time.Duration
	subscribedAt        time.Time
	answerBy            time.Time
	wasRefused          bool // Since it was last sent.
}

// signal wakes whoever is waiting on the watch.
func (w *watch) signal() {
	close(w.changed)
	w.changed = make(chan struct{})
}

// requireRead stops the newest view from being trusted until the session has been read again.
func (w *watch) requireRead() {
	w.readRequired = nextTick()
	w.signal()
}

func (w *watch) isOver() bool { return w.newest != nil && w.newest.status.Ended() }

// takeFrame drops a view that is repeated or stale.
func (w *watch) takeFrame(s *snapshot) {
	if s.isNewerThan(w.newest) {
		w.newest, w.heardAt = s, s.at
		w.signal()
	}
}

// takeReply prefers a reply to any view that arrived before its request was sent.
func (w *watch) takeReply(s *snapshot, asked tick) {
	if s.isNewerThan(w.newest) || asked > w.newest.arrived {
		w.newest = s
	}
	w.heardAt, w.lastRead = s.at, max(w.lastRead, asked)
	w.signal()
}

// renew queues the watch to be sent again. One that was never answered keeps its old answerBy.
func (w *watch) renew() {
	now := time.Now()
	if w.isAnswered || !w.isSubscribed {
		w.subscribedAt, w.answerBy = now, now.Add(answerPatience)
	}
	w.isSubscribed, w.isAnswered, w.sendAt, w.resendGap = true, false, now, firstResend
	w.signal()
}

func (w *watch) noteSent(now time.Time) {
	w.sentAt, w.wasRefused = now, false
	w.sendAt = now.Add(answerPatience + jittered(w.resendGap))
	w.resendGap = min(2*w.resendGap, lastResend)
}

func (w *watch) noteAnswer() {
	if !w.isAnswered && !w.sentAt.IsZero() {
		w.isAnswered = true
		w.signal()
	}
}

// noteRefusal takes an error that may have been for this watch. Nothing confirms a
// key's watch but the pong that follows it, so an error soon after undoes that.
func (w *watch) noteRefusal() {
	isUnproven := !w.isAnswered || (w.session == "" && time.Since(w.sentAt) < busyPatience)
	if isUnproven && !w.sentAt.IsZero() && !w.wasRefused {
		w.isAnswered, w.wasRefused = false, true
		w.sendAt, w.answerBy = time.Now().Add(jittered(w.resendGap/2)), w.subscribedAt.Add(busyPatience)
	}
}

func (p *push) find(t topic) *watch {
	if i := slices.IndexFunc(p.watches[t.session], func(w *watch) bool { return w.bearer == t.bearer }); i >= 0 {
		return p.watches[t.session][i]
	}
	return nil
}

// hold returns a topic's watch, and keeps it until release. Like release and drop, it needs the lock.
func (p *push) hold(t topic) *watch {
	w := p.find(t)
	if w == nil {
		w = &watch{topic: t, changed: make(chan struct{})}
		p.watches[t.session] = append(p.watches[t.session], w)
	}
	w.holders++
	return w
}

func (p *push) release(w *watch) {
	w.keepLonger()
	if w.holders--; w.holders == 0 && (!w.isSubscribed || w.isOver() || !p.isRunning) {
		p.drop(w)
	}
}

// keepLonger sets how long the watch outlives its last holder.
func (w *watch) keepLonger() {
	switch w.keptUntil = time.Now(); {
	case w.isOver():
	case w.newest != nil && w.newest.isToAct:
		w.keptUntil = w.keptUntil.Add(linger + min(w.newest.turnLength, longestThinkingTime))
	default:
		w.keptUntil = w.keptUntil.Add(linger)
	}
}

func (p *push) drop(w *watch) {
	if p.watches[w.session] = slices.DeleteFunc(p.watches[w.session], func(other *watch) bool { return other == w }); len(p.watches[w.session]) == 0 {
		delete(p.watches, w.session)
	}
	// The server ends a watch of turns with the game, but one of every commit only when chat closes.
	if !w.sentAt.IsZero() && (w.every || !w.isOver()) {
		p.outbox = append(p.outbox, command{Type: "unwatch", Session: w.session, Token: w.bearer})
		p.wakeSender()
	}
	if w.isSubscribed {
		p.usedAt = time.Now()
	}
}
