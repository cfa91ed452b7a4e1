package arena

import (
	"sync"
	"time"
)

// smallestJump tells a clock that was set back from one that drifts, or was slow to read.
const smallestJump = 10 * time.Second

// clockWatch measures how far the clock is set back while this process runs, by
// holding it against Go's monotonic clock. The zero value is ready.
type clockWatch struct {
	mu     sync.Mutex
	latest clockReading
	jumps  int

	// beforeJump is the last reading before the latest jump, and oldTimeEnded is what
	// the clock would have shown at the first reading after it.
	beforeJump   clockReading
	oldTimeEnded time.Time
}

type clockReading struct{ shown, taken time.Time }

// wouldShow returns what the clock would show at a later reading, if it were left alone.
func (r clockReading) wouldShow(later clockReading) time.Time {
	return r.shown.Add(later.taken.Sub(r.taken))
}

func (w *clockWatch) read(clock func() time.Time) time.Time {
	w.mu.Lock()
	defer w.mu.Unlock()
	next := clockReading{shown: clock().Round(0), taken: time.Now()} // Round drops the monotonic part.
	if expected := w.latest.wouldShow(next); !w.latest.taken.IsZero() && expected.Sub(next.shown) > smallestJump {
		w.beforeJump, w.oldTimeEnded = w.latest, expected
		w.jumps++
	}
	w.latest = next
	return next.shown
}

// setBackSince returns how far the clock has been set back since it showed a time
// that now lies ahead, or 0 if this process did not see that happen.
func (w *clockWatch) setBackSince(shown time.Time) time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.jumps == 0 || shown.After(w.oldTimeEnded) {
		return 0
	}
	return w.beforeJump.wouldShow(w.latest).Sub(w.latest.shown)
}

func (w *clockWatch) timesSetBack() int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.jumps
}
