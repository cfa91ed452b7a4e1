package limits

import (
	"context"
	"errors"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

// clocked is a limiter whose time moves only when a test moves it.
type clocked struct {
	*Limiter
	time time.Time
}

func newClocked(t *testing.T, figures string) *clocked {
	t.Helper()
	settings, err := Parse(figures, false)
	if err != nil {
		t.Fatal(err)
	}
	c := &clocked{time: time.Unix(1e9, 0)}
	c.Limiter = New(settings, nil, func() time.Time { return c.time })
	return c
}

// wait takes the claims, and returns how long it was told to wait instead.
func (c *clocked) wait(address, agent string, claims ...Claim) time.Duration {
	_, err := c.Take(WithAddress(context.Background(), netip.MustParseAddr(address)), agent, claims...)
	if refusal, ok := errors.AsType[*engine.Error](err); ok {
		return refusal.RetryAfter
	}
	return 0
}

const here, there = "192.0.2.1", "192.0.2.2"

func want(t *testing.T, what string, got, want time.Duration) {
	t.Helper()
	if got != want {
		t.Errorf("%s was told to wait %v, want %v", what, got, want)
	}
}

func TestARateIsThereAtOnceAndComesBackEvenly(t *testing.T) {
	c, one := newClocked(t, "register=3/m"), Claim{Limit: Register}
	for range 2 {
		for range 3 {
			want(t, "one of the first three", c.wait(here, "", one), 0)
		}
		for range 50 {
			want(t, "a flood", c.wait(here, "", one), 20*time.Second)
		}
		c.time = c.time.Add(20 * time.Second)
		want(t, "one that waited", c.wait(here, "", one), 0)
		want(t, "the next", c.wait(here, "", one), 20*time.Second)
		c.time = c.time.Add(time.Hour) // Idle time saves up no more than the figure.
	}
}

func TestAnOverdraftIsWaitedOut(t *testing.T) {
	c := newClocked(t, "steps=60/m")
	want(t, "a long game", c.wait(here, "", Claim{Limit: Steps, Cost: 159}), 0)
	want(t, "the next", c.wait(here, "", Claim{Limit: Steps}), 100*time.Second)
}

func TestWhoCountsAsOneCaller(t *testing.T) {
	for _, pair := range []struct {
		address, agent, otherAddress, otherAgent string
		isOne                                    bool
	}{
		{here, "", there, "", false},
		{here, "", "::ffff:" + here, "", true},
		{"2001:db8::1", "", "2001:db8::ffff:0:0:2", "", true},
		{"2001:db8::1", "", "2001:db8:0:1::1", "", false},
		{here, "Ada", there, "ada", true},
		{here, "ada", here, "bo", false},
		{here, "", here, "ada", false},
	} {
		c, one := newClocked(t, "creates=1/h"), Claim{Limit: Creates}
		c.wait(pair.address, pair.agent, one)
		if isOne := c.wait(pair.otherAddress, pair.otherAgent, one) > 0; isOne != pair.isOne {
			t.Errorf("%+v gave the opposite", pair)
		}
	}
}

func TestThrowAwayNamesShareTheirAddresssRate(t *testing.T) {
	c, one := newClocked(t, "creates=1/h,crowd=3"), Claim{Limit: Creates}
	for name := range 3 {
		want(t, "one of three names", c.wait(here, strconv.Itoa(name), one), 0)
	}
	want(t, "a fourth name", c.wait(here, "3", one), 20*time.Minute)
	want(t, "that name from elsewhere", c.wait(there, "3", one), 0)
}

func TestARefusedRequestTakesNothingOfItsOtherLimits(t *testing.T) {
	c := newClocked(t, "steps=1/h,creates=1/h,tables=1")
	c.wait(here, "", Claim{Limit: Steps})
	want(t, "a long game", c.wait(here, "", Claim{Limit: Creates}, Claim{Limit: Tables}, Claim{Limit: Steps}), time.Hour)
	want(t, "a short one", c.wait(here, "", Claim{Limit: Creates}, Claim{Limit: Tables}), 0)
}

func TestAFullAccountIsRecountedButNotForEachRefusal(t *testing.T) {
	c, asked, isOpen := newClocked(t, "tables=1"), 0, true
	table := func(id string) Claim {
		return Claim{Limit: Tables, ID: id, IsHeld: func(context.Context, string, time.Duration) (bool, error) { asked++; return isOpen, nil }}
	}
	want(t, "the first", c.wait(here, "", table("a")), 0)
	want(t, "the first again", c.wait(here, "", table("a")), 0)
	for range 100 {
		want(t, "a second", c.wait(here, "", table("b")), recountGap)
	}
	if asked != 1 {
		t.Errorf("100 refusals asked after the table %d times, want once", asked)
	}
	isOpen, c.time = false, c.time.Add(recountGap)
	for _, id := range []string{"b", "c", "d"} {
		want(t, "one after the last has ended", c.wait(here, "", table(id)), 0)
	}
}

func TestMemoryIsBoundedAndForgetsExpiredAccountsFirst(t *testing.T) {
	c, one := newClocked(t, "register=1/d,keys=1/s"), Claim{Limit: Register}
	flood := func(count int, claim Claim, gap time.Duration) {
		for i := range count {
			c.wait(netip.AddrFrom4([4]byte{10, byte(i >> 16), byte(i >> 8), byte(i)}).String(), "", claim)
			c.time = c.time.Add(gap)
		}
	}
	accounts := c.counters.(*memory).accounts
	c.wait(here, "", one)
	if flood(5000, Claim{Limit: Keys}, time.Second); len(accounts) > 1000 || c.wait(here, "", one) == 0 {
		t.Errorf("%d accounts are kept, want few, and the live one among them", len(accounts))
	}
	if flood(mostAccounts+100, one, 0); len(accounts) > mostAccounts {
		t.Errorf("%d accounts are kept", len(accounts))
	}
}

func TestSettingsChangeOnlyWhatTheyName(t *testing.T) {
	s, err := Parse(" Waits = 7, tables=off, pause=90s,", false)
	if err != nil || s.Most(Waits) != 7 || s.Most(Tables) != 0 || s.Pause() != 90*time.Second || s.Most(Queue) != defaults[Queue].count {
		t.Errorf("got %+v, %v", s, err)
	}
	for text, isOn := range map[string][2]bool{"": {false, true}, "ON": {true, true}, "off": {false, false}} {
		for i, byDefault := range []bool{false, true} {
			if s, err := Parse(text, byDefault); err != nil || s.IsOn() != isOn[i] {
				t.Errorf("%q with the default %t gave %t, %v", text, byDefault, s.IsOn(), err)
			}
		}
	}
}

func TestABadSettingIsRefusedByName(t *testing.T) {
	for text, words := range map[string]string{
		"yes":                        `must be on, off, or figures`,
		"off,waits=5":                `not "off"`,
		"wait=5":                     `no limit "wait"; choose from [address-waits challenges`,
		"waits=5/h":                  `waits must be off or a whole number from 1, not "5/h"`,
		"waits=0":                    `not "0"`,
		"register=100":               `register must be off or a rate such as 100/h`,
		"register=1/y":               `not "1/y"`,
		"register=-1/h":              `not "-1/h"`,
		"steps=99999999999999999/h":  `steps must be`,
		"pause=10":                   `pause must be off or a time`,
		"register=100/h waits=500/h": `register must be`,
	} {
		if _, err := Parse(text, true); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q gave %v, want %q", text, err, words)
		}
	}
}
