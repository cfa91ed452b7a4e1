package client

import (
	"errors"
	"iter"
	"sync"
	"time"
)

const (
	// idlePatience is how long an unused socket stays open, so that the next game can use it.
	idlePatience = 10 * time.Second

	// busyFor is how long a gateway's "busy" is remembered.
	busyFor = time.Minute
)

// push is the socket that a client and its copies share, and the watches on it.
// Its goroutines run only while there is a watch, and for a short while after.
type push struct {
	skew       skew
	senderWake chan struct{} // Tells send that there may be commands due.

	mu      sync.Mutex
	watches map[string][]*watch // By session.
	outbox  []command
	dialler *Client // The latest client to subscribe, whose HTTP opens the socket.
	usedAt  time.Time

	url         string
	hasNoSocket bool // The server offers none, or only one that is not safe to use.
	isFailing   bool // The latest try to open the socket failed.
	isRunning   bool

	busyUntil time.Time
}

func newPush() *push {
	return &push{senderWake: make(chan struct{}, 1), watches: map[string][]*watch{}}
}

func (p *push) wakeSender() {
	select {
	case p.senderWake <- struct{}{}:
	default:
	}
}

func (p *push) all() iter.Seq[*watch] {
	return func(yield func(*watch) bool) {
		for _, watches := range p.watches {
			for _, w := range watches {
				if !yield(w) {
					return
				}
			}
		}
	}
}

// subscribe queues a watch to be sent on the socket, unless it has been already. It needs the lock.
func (p *push) subscribe(c *Client, w *watch, every bool) {
	if c.NoPush || p.hasNoSocket {
		return
	}
	if !w.isSubscribed || (every && !w.every) {
		w.every = every
		w.renew()
		p.wakeSender()
	}
	p.start(c)
}

func (p *push) start(c *Client) {
	if p.dialler, p.usedAt = c, time.Now(); !p.isRunning {
		p.isRunning = true
		go p.run()
	}
}

// mustPoll reports whether a watch, which may be nil, must do without frames. If
// so, it sees that the socket is being tried again. It needs the lock.
func (p *push) mustPoll(c *Client, w *watch) bool {
	if c.NoPush || p.hasNoSocket {
		return true
	}
	if p.isFailing {
		p.start(c)
		return true
	}
	return w != nil && w.isSubscribed && !w.isAnswered && !time.Now().Before(w.answerBy)
}

// noteBusy records that a gateway has refused a request or a frame for lack of capacity.
func (p *push) noteBusy() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busyUntil = time.Now().Add(busyFor)
}

// mayHoldRequest reports whether to poll with ?wait. On a busy server, each held
// request would take a Lambda slot that moves and frames need. It needs the lock.
func (p *push) mayHoldRequest(c *Client) bool { return c.NoPush || time.Now().After(p.busyUntil) }

// queryForMove returns ?wait if the socket cannot be used, so that the move's own
// request waits for the next turn. Otherwise it returns "".
func (p *push) queryForMove(t *Table) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mustPoll(t.client, p.find(t.topic)) && p.mayHoldRequest(t.client) {
		return waitQuery
	}
	return ""
}

// update changes a topic's watch, if it has one.
func (p *push) update(t topic, change func(*watch)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w := p.find(t); w != nil {
		change(w)
	}
}

// dropLapsed drops the watches that nobody has come back to, and reports whether the
// socket is still of use. It needs the lock.
func (p *push) dropLapsed(now time.Time) bool {
	var lapsed []*watch
	isUsed := false
	for w := range p.all() {
		if w.holders == 0 && (p.hasNoSocket || now.After(w.keptUntil)) {
			lapsed = append(lapsed, w)
		} else if w.isSubscribed {
			isUsed = true
		}
	}
	for _, w := range lapsed {
		p.drop(w)
	}
	return !p.hasNoSocket && (isUsed || now.Sub(p.usedAt) < idlePatience)
}

// commandsDue returns the frames to send now, and how soon there may be more.
func (p *push) commandsDue() (commands []command, next time.Duration, isUsed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	isUsed, next = p.dropLapsed(now), idlePatience/2
	commands, p.outbox = p.outbox, nil
	for w := range p.all() {
		if !w.isSubscribed || w.isAnswered || w.isOver() {
			continue
		}
		if !now.Before(w.sendAt) {
			w.noteSent(now)
			if commands = append(commands, command{Type: "watch", Session: w.session, Token: w.bearer, Every: w.every}); w.session == "" {
				commands = append(commands, command{Type: "ping"}) // A key with no tables gets no other answer.
			}
		}
		next = min(next, w.sendAt.Sub(now))
	}
	return commands, next, isUsed
}

// noteDisconnect queues every watch to be sent again on the next connection.
func (p *push) noteDisconnect() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.outbox = nil
	for w := range p.all() {
		if w.sentAt = (time.Time{}); w.isSubscribed {
			w.renew()
		}
	}
}

func (p *push) noteDial(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.isFailing, p.hasNoSocket = err != nil, errors.Is(err, errNoSocket)
	for w := range p.all() {
		w.signal()
	}
}

// shouldConnect reports whether to open the socket, and with which client. If not, run must return.
func (p *push) shouldConnect() (*Client, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isRunning = p.dropLapsed(time.Now()); !p.isRunning {
		p.isFailing = false
	}
	return p.dialler, p.isRunning
}
