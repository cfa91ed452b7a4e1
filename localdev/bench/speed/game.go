package main

import (
	"sync/atomic"
	"time"
)

// Seven hands of checking and keeping are 63 moves, as near as can be to the peer's 60.
const (
	newGame      = `{"game":"lucky-hand","options":{"hands":7},"seats":[{"name":"a"},{"name":"b"},{"name":"c"}]}`
	movesPerGame = 63
)

// game times the moves of one session. A move's latency runs from its sending until
// the next seat has learnt of its turn, which is after the move is stored.
type game struct {
	path   string
	moves  *stopwatch
	sentAt atomic.Pointer[time.Time] // Of the move in flight.
}

func (g *game) moveSent() { g.sentAt.Store(new(time.Now())) }

func (g *game) moveArrived() {
	if sent := g.sentAt.Swap(nil); sent != nil {
		g.moves.note(time.Since(*sent))
	}
}
