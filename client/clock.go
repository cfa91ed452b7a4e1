package client

import (
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"
)

// skew is how far the server's clock is ahead of this machine's.
type skew struct{ ahead atomic.Int64 }

// learn takes a reply's Date, which is in whole seconds. Within that second,
// this machine's clock is the better guess.
func (s *skew) learn(reply http.Header) {
	date, err := http.ParseTime(reply.Get("Date"))
	if err != nil {
		return
	}
	ahead := time.Until(date)
	if ahead <= 0 && ahead > -time.Second {
		ahead = 0
	}
	s.ahead.Store(int64(ahead))
}

// local converts a time on the server's clock to this machine's.
func (s *skew) local(at time.Time) time.Time { return at.Add(-time.Duration(s.ahead.Load())) }

// jittered returns from half of a delay to all of it, so that clients which failed together do not return together.
func jittered(delay time.Duration) time.Duration { return delay/2 + rand.N(delay/2) }

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
