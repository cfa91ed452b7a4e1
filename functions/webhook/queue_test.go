package webhook

import (
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

func (q *Queue) pending(agent string) (events, inFlight int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if own := q.lanes[agent]; own != nil {
		return len(own.pending), len(own.slots)
	}
	return 0, 0
}

func TestAReceiverThatHangsFillsOnlyItsOwnLaneAndDoesNotOutlastTheQueue(t *testing.T) {
	c := newClub(t, "ada", "bo", "cy")
	q := StartQueue(c.Sender)
	q.running.Wait()
	_, bo := c.hook("ada", 0), c.hook("bo", 200)
	for range maxPending + 1 {
		c.invite("ada", "cy")
	}
	id := c.invite("bo", "cy")
	for _, notice := range c.notices {
		q.Notify(notice)
	}
	if events, _ := q.pending("ada"); events > maxPending {
		t.Errorf("%d events are pending", events)
	}
	eventually(t, "bo has its event while ada's lane is full", func() bool {
		_, inFlight := q.pending("ada")
		return inFlight == maxInFlight && slices.Contains(bo.got(), Event{Agent: "bo", Type: typeInvited, Session: id}.id())
	})
	q.Stop()
	q.Notify(c.notices[0])
	want(t, "lanes", len(q.lanes), 0)
}

func TestAtStartUpWhatMayBeOwedIsSentAgain(t *testing.T) {
	c := newClub(t, "ada", "bo")
	c.skew = -10 * time.Hour
	c.finish() // Before there was a webhook.
	c.skew = -9 * time.Hour
	bo := c.hook("bo", 200)
	c.finish() // Long before the last delivery.
	c.skew = -5 * time.Hour
	c.report("bo", arena.Delivery{Type: typeTurn, OK: true})
	ended := c.finish() // Then the server died, and stayed down for hours.
	c.skew = 0
	invited, toAct := c.invite("ada", "bo"), c.start("ada", "bo")
	c.start("bo", "ada")

	for _, mode := range []Mode{Off, Any} {
		c.Client = NewClient(mode)
		q := StartQueue(c.Sender)
		q.running.Wait()
		q.Stop()
	}
	want(t, "posts", bo.got(), []string{
		Event{"bo", typeEnded, ended, 0, 0}.id(), Event{"bo", typeInvited, invited, 0, 0}.id(), Event{"bo", typeTurn, toAct, 1, 0}.id(),
	})
}
