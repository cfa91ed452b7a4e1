package players

import (
	"net/http"
	"sync"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// maxSendTime caps the part of a turn that is kept for sending the move.
const maxSendTime = 3 * time.Second

// serverClock tells the server's time, which may be far from this machine's.
// Each reply's Date, and the start of each turn, is a time that the server has
// already reached. The clock runs on from the best of them.
type serverClock struct {
	next http.RoundTripper

	mu            sync.Mutex // A seat that talks has two requests under way.
	reached, when time.Time
	seenATurn     bool
}

// watch returns a copy of the client whose replies set the clock.
func (c *serverClock) watch(parlor *client.Client) *client.Client {
	watched, httpClient := *parlor, *parlor.HTTP
	if c.next = httpClient.Transport; c.next == nil {
		c.next = http.DefaultTransport
	}
	httpClient.Transport, watched.HTTP = c, &httpClient
	return &watched
}

func (c *serverClock) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if date, err := http.ParseTime(response.Header.Get("Date")); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.hasReached(date)
	}
	return response, nil
}

// hasReached moves the clock forward to a time that the server is known to have reached.
// The caller holds mu.
func (c *serverClock) hasReached(at time.Time) {
	if c.when.IsZero() || at.After(c.now()) {
		c.reached, c.when = at, time.Now()
	}
}

func (c *serverClock) now() time.Time { return c.reached.Add(time.Since(c.when)) }

// timeToThink returns what is left of the turn, less some time to send the move.
func (c *serverClock) timeToThink(view *engine.View) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	turn := time.Duration(view.TurnSeconds) * time.Second
	c.hasReached(view.Deadline.Add(-turn))
	now := c.now()
	// The first turn may have begun before we came, and Date is in whole
	// seconds. Within that second, this machine's clock is the better guess.
	if ahead := time.Since(now); !c.seenATurn && ahead > 0 && ahead < time.Second {
		now = now.Add(ahead)
	}
	c.seenATurn = true
	return view.Deadline.Sub(now) - min(turn/3, maxSendTime)
}
