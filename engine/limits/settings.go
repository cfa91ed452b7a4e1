package limits

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Name is what the operator and a refusal call a limit.
type Name string

// These limit how often a caller may do something.
const (
	Register         Name = "register"
	Keys             Name = "keys"
	Challenges       Name = "challenges"
	Creates          Name = "creates"
	Steps            Name = "steps"
	Reviews          Name = "reviews"
	Tournaments      Name = "tournaments"
	TournamentTables Name = "tournament-tables"
)

// These limit how much a caller may hold at once.
const (
	Tables       Name = "tables"
	Invitations  Name = "invitations"
	Queue        Name = "queue"
	Waits        Name = "waits"
	AddressWaits Name = "address-waits"
	Watches      Name = "watches"
	Sockets      Name = "sockets"
	Connections  Name = "connections"
)

// These are settings of the limits above.
const (
	// Pause is how long an agent may not queue after a queue game that it left.
	Pause Name = "pause"

	// Crowd is how many callers' rates all the keys at one address may use
	// together. Otherwise a few throw-away names would lift any of them.
	Crowd Name = "crowd"
)

// figure is so many in a period, or so many at once, or a period alone. Its zero value is no limit.
type figure struct {
	count  int
	period time.Duration
}

const day = 24 * time.Hour

// defaults has each limit's default figure, and what it counts. doc.go gives the reasons.
var defaults = map[Name]struct {
	figure
	counts string
}{
	Register:         {figure{300, time.Hour}, "new agents"},
	Keys:             {figure{30, time.Hour}, "replaced keys"},
	Challenges:       {figure{60, time.Hour}, "webhook challenges"},
	Creates:          {figure{10_000, time.Hour}, "new tables"},
	Steps:            {figure{100_000, 10 * time.Minute}, "steps of games"},
	Reviews:          {figure{30_000, time.Minute}, "reviewed steps"},
	Tournaments:      {figure{5, day}, "tournaments"},
	TournamentTables: {figure{5000, day}, "tables in tournaments"},
	Tables:           {figure{count: 500}, "unfinished tables"},
	Invitations:      {figure{count: 100}, "unanswered invitations to one agent"},
	Queue:            {figure{count: 5}, "unfinished queue tables"},
	Waits:            {figure{count: 200}, "held waits"},
	AddressWaits:     {figure{count: 2000}, "held waits"},
	Watches:          {figure{count: 2000}, "watches"},
	Sockets:          {figure{count: 1200}, "sockets"},
	Connections:      {figure{count: 4000}, "connections"},
	Pause:            {figure: figure{period: 10 * time.Minute}},
	Crowd:            {figure: figure{count: 10}},
}

var periods = []struct {
	letter, words string
	length        time.Duration
}{
	{"s", "a second", time.Second}, {"m", "a minute", time.Minute}, {"10m", "in ten minutes", 10 * time.Minute},
	{"h", "an hour", time.Hour}, {"d", "a day", day},
}

func (f figure) describe(counts string) string {
	for _, period := range periods {
		if period.length == f.period {
			return fmt.Sprintf("%d %s %s", f.count, counts, period.words)
		}
	}
	return fmt.Sprintf("%d %s at once", f.count, counts)
}

// Settings are the limits' figures. The zero value has no limits.
type Settings struct{ figures map[Name]figure }

// IsOn reports whether there are limits.
func (s Settings) IsOn() bool { return s.figures != nil }

// Most returns how much of something a caller may have at once, or 0 for no limit.
func (s Settings) Most(limit Name) int { return s.figures[limit].count }

// Pause returns how long an agent may not queue after a queue game that it left, or 0.
func (s Settings) Pause() time.Duration { return s.figures[Pause].period }

// WithAtMost lowers a limit to what a machine can bear, unless it is off.
func (s Settings) WithAtMost(limit Name, most int) Settings {
	if s.Most(limit) > most {
		s.figures = maps.Clone(s.figures)
		s.figures[limit] = figure{count: most}
	}
	return s
}

// Parse reads the value of PARLOR_LIMITS: on, off, or figures such as
// "register=100/h,waits=500", which leave the others at their defaults.
func Parse(text string, isOnByDefault bool) (Settings, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "off" || (text == "" && !isOnByDefault) {
		return Settings{}, nil
	}
	figures := map[Name]figure{}
	for name, limit := range defaults {
		figures[name] = limit.figure
	}
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item == "" || item == "on" {
			continue
		}
		before, after, hasValue := strings.Cut(item, "=")
		name, value := Name(strings.TrimSpace(before)), strings.TrimSpace(after)
		if !hasValue {
			return Settings{}, fmt.Errorf("PARLOR_LIMITS must be on, off, or figures such as register=100/h,waits=500, not %q", item)
		}
		if _, isKnown := defaults[name]; !isKnown {
			return Settings{}, fmt.Errorf("PARLOR_LIMITS has no limit %q; choose from %v", name, slices.Sorted(maps.Keys(defaults)))
		}
		var want string
		if figures[name], want = parseFigure(value, defaults[name].figure); want != "" {
			return Settings{}, fmt.Errorf("in PARLOR_LIMITS, %s must be off or %s, not %q", name, want, value)
		}
	}
	return Settings{figures}, nil
}

// parseFigure reads a figure of the same kind as like. If it cannot, want describes what
// is expected.
func parseFigure(text string, like figure) (_ figure, want string) {
	if text == "off" {
		return figure{}, ""
	}
	if like.count == 0 {
		if period, err := time.ParseDuration(text); err == nil && period > 0 && period <= 7*day {
			return figure{period: period}, ""
		}
		return figure{}, "a time of up to a week, such as 90s, 10m or 2h"
	}
	digits, letter, hasPeriod := strings.Cut(text, "/")
	count, err := strconv.Atoi(digits)
	isCount := err == nil && count >= 1 && count < 1e9
	if like.period == 0 {
		if isCount && !hasPeriod {
			return figure{count: count}, ""
		}
		return figure{}, "a whole number from 1"
	}
	for _, period := range periods {
		if isCount && letter == period.letter {
			return figure{count, period.length}, ""
		}
	}
	return figure{}, "a rate such as 100/h: a whole number from 1, then /s, /m, /10m, /h or /d"
}
