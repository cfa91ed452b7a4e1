package linearizable

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/localdev/internal/checkout"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

// spareTables bounds how long a test plays on for something that has yet to happen.
const spareTables = 40

var binaries lambdastack.Binaries

func TestMain(m *testing.M) {
	template, err := lambdastack.Load(map[string]string{"Access": "open"})
	if err == nil {
		binaries, err = lambdastack.Build(template)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer binaries.Remove()
	m.Run()
}

func plan(t *testing.T) (seed uint64, tables int) {
	checkout.DependOnSources()
	seed, tables = 1, 2
	if os.Getenv("PARLOR_SOAK") == "1" {
		seed, tables = uint64(rand.Uint32()), 40
	}
	if given := os.Getenv("PARLOR_SEED"); given != "" {
		var err error
		if seed, err = strconv.ParseUint(given, 10, 64); err != nil {
			t.Fatalf("PARLOR_SEED must be a whole number, not %q", given)
		}
	}
	t.Logf("PARLOR_SEED=%d", seed)
	return seed, tables
}

// unseen lists what must happen before a pass means anything, and has not.
func (c *cluster) unseen() []string {
	wanted := []string{
		"throttled call", "lost reply to a commit", "reply cut short", "killed Lambda", "commit that lost a race",
		"sweep that woke a table", "missed deadline", "unanswered call that was stored", "repeated move", "repeated message",
		"join: no_open_seat", "move: stale_turn", "move: not_your_turn",
	}
	for _, through := range entrances {
		for _, kind := range []string{"join", "move", "message", "read"} {
			wanted = append(wanted, kind+" through "+through)
		}
	}
	return c.unseenOf(wanted...)
}

func (c *cluster) unseenOf(events ...string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(events, func(event string) bool { return c.seen[event] > 0 })
}

func (c *cluster) logEvents(t *testing.T) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, event := range slices.Sorted(maps.Keys(c.seen)) {
		t.Logf("%6d  %s", c.seen[event], event)
	}
}

func (c *cluster) countEvents(h history) {
	c.countLostRaces()
	for _, s := range h.steps {
		if s.Timeout {
			c.count("missed deadline")
		}
	}
	for _, call := range h.calls {
		c.count("call")
		switch stored := h.isRecorded(call); {
		case call.Answer == unknown && stored && call.Kind != "join":
			c.count("unanswered call that was stored")
		case call.Answer != accepted:
			c.count(call.Kind + ": " + call.Answer)
		case stored || call.Kind == "read":
			c.count(call.Kind + " through " + call.Through)
		default:
			c.count("repeated " + call.Kind)
		}
	}
}

func TestRacingCallsAreLinearizableWhateverFails(t *testing.T) {
	seed, tables := plan(t)
	c := startCluster(t, seed)
	for played := 0; played < tables || len(c.unseen()) > 0; played++ {
		if played == tables+spareTables {
			t.Fatalf("after %d tables there was still no %q", played, c.unseen())
		}
		h, err := c.play(seed+uint64(played), time.Minute)
		if err != nil {
			t.Fatalf("table %d: %v\n%v", played, err, h)
		}
		if !h.isLinearizable(t) {
			t.Fatalf("table %d is not linearizable:\n%v", played, h)
		}
		c.count("table")
		c.countEvents(h)
	}
	c.logEvents(t)
}

func TestRacesForOneThingAreLinearizableWhateverFails(t *testing.T) {
	seed, rounds := plan(t)
	c := startCluster(t, seed)
	unseen := func() []string {
		return c.unseenOf("lost reply to a commit", "lost reply to a record", "lost reply to a count", "killed Lambda", "commit that lost a race")
	}
	for round := 0; round < rounds/2 || len(unseen()) > 0; round++ {
		if round == rounds+spareTables {
			t.Fatalf("after %d rounds there was still no %q", round, unseen())
		}
		for _, race := range []func(*testing.T, *cluster) error{raceAtNight, raceToModerate, raceForSeats, raceForAKey, raceToReadAWebhook, raceToTheLimits} {
			if err := race(t, c); err != nil {
				t.Fatalf("round %d: %v", round, err)
			}
		}
		c.countLostRaces()
	}
	c.logEvents(t)
}

func TestWithoutTheWritesConditionTheCheckFails(t *testing.T) {
	seed, _ := plan(t)
	c := startCluster(t, seed)
	c.proxy.Rewrite(withoutCondition)
	for _, race := range []func(*testing.T, *cluster) error{raceAtNight, raceToModerate, raceForSeats, raceForAKey} {
		for round := 0; race(t, c) == nil; round++ {
			if round == spareTables {
				t.Fatalf("%d races passed, though writes could overwrite each other", round)
			}
		}
	}
	for played := range spareTables {
		// A record too broken to read, or to play on, would prove nothing about the check.
		if h, err := c.play(seed+uint64(played), 10*time.Second); err != nil {
			t.Logf("table %d: %v", played, err)
		} else if !h.isLinearizable(t) {
			t.Logf("table %d is not linearizable", played)
			return
		}
	}
	t.Fatalf("all of %d tables passed, though commits could overwrite each other", spareTables)
}
