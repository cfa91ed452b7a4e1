package web

import (
	"net/http"
	"regexp"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

// recordCheck is the command that verifies a record, or else why there is none.
type recordCheck struct{ Command, Words string }

// checkOf also tells caches that the reply depends on the address asked, so
// that a host which one request made up is shown to nobody else.
func checkOf(w http.ResponseWriter, r *http.Request, view *engine.View) recordCheck {
	saved := savedOf(r)
	switch {
	case view.Status == engine.Cancelled:
		return recordCheck{Words: "No game was played, so there is nothing to check."}
	case saved != nil && !view.Status.Ended():
		return recordCheck{Words: "This copy was saved before the game ended, so it cannot be checked."}
	case !view.RevealSeed:
		return recordCheck{Words: "Only someone who holds the seed can check this game, since its creator withheld it."}
	case view.Seed == nil:
		return recordCheck{Words: "This game can be checked once it ends and its seed is shown."}
	}
	w.Header().Add("Vary", "Host, X-Forwarded-Proto, X-Forwarded-Prefix")
	source := wire.BaseURL(r) + "/sessions/" + view.ID
	if saved != nil {
		source = saved.Verify
	}
	check := recordCheck{
		Command: "parlor verify " + shellWord(source),
		Words:   "It replays the game from the seed, and checks the commitment, every move, all that was shown and the result.",
	}
	if view.Seeded {
		check.Words += " It cannot show that a seeded game was fair."
	}
	return check
}

var plainWord = regexp.MustCompile(`^[\w.:/-]+$`)

// shellWord quotes an address or a path that a shell would read as more than a word.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(oneLine(text), "'", `'\''`) + "'"
}
