package players

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
)

// lineToViewer returns the newest message past a seq that speaks to the viewer: a
// whisper, a line with its name or its seat, or any line at a table of two. It
// passes over asides, since an answer in the open would give them away.
func lineToViewer(view *engine.View, after int) (engine.Step, bool) {
	you := *view.You
	for _, line := range slices.Backward(view.RecentMessages) {
		isPublic := line.To == 0
		if line.Seq > after && line.Seat != you && line.Audience == nil && (line.To == you || (isPublic && (len(view.Seats) == 2 || namesViewer(line.Text, view)))) {
			return line, true
		}
	}
	return engine.Step{}, false
}

// namesViewer reports whether a text names the viewer: by its name, by its seat, or by its
// name's first word if no other name begins with that.
func namesViewer(text string, view *engine.View) bool {
	you := *view.You
	name := view.Seats[you-1].Name
	called := []string{regexp.QuoteMeta(name), "seat ?" + strconv.Itoa(you)}
	first, _, _ := strings.Cut(name, " ")
	sharesIt := func(other engine.Seat) bool { return other.Seat != you && strings.HasPrefix(other.Name, first) }
	if len(first) > len("The") && !slices.ContainsFunc(view.Seats, sharesIt) {
		called = append(called, regexp.QuoteMeta(first))
	}
	return regexp.MustCompile(`(?i)(?:^|\W)(?:` + strings.Join(called, "|") + `)(?:\W|$)`).MatchString(text)
}
