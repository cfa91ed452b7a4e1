package blackbox

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func (tb *table) page(rest string) reply {
	tb.t.Helper()
	return get(tb.t, "/sessions/"+tb.id+rest, "").want(200)
}

// anyTime matches a time however a page writes it, and a count of seconds or milliseconds left.
var anyTime = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z|\d\d:\d\d(:\d\d)?|\d+ [A-Z][a-z]+ \d{4}|\d{13}`)

// spectatorPages is every byte that the pages send a spectator, less the id and times.
func spectatorPages(tb *table) (bodies []string) {
	tb.t.Helper()
	for _, rest := range []string{"", "?step=3", "/record.txt", "/table", "/log", "/frames", "/news", "/play"} {
		bodies = append(bodies, anyTime.ReplaceAllString(strings.ReplaceAll(tb.page(rest).body, tb.id, "ID"), "TIME"))
	}
	return bodies
}

func TestNoHiddenDieNoteOrWhisperChangesAByteOfAnyPage(t *testing.T) {
	t.Parallel()
	for name, rest := range map[string]string{"live": `{}`, "finished with its seed hidden": `{"options":{"hands":1},"reveal_seed":false}`} {
		var seen [2][]string
		for i, dice := range []string{`{"h1/s2/d1":6,"h1/s2/d2":6,"h1/s2/d3":6,"h1/s2/reroll":6}`, `{"h1/s2/d1":1,"h1/s2/d2":2,"h1/s2/d3":4,"h1/s2/reroll":5}`} {
			tb := duel(t, whispers, `{"seed":"twins","dice":`+dice+`}`, rest)
			secret := "the same"
			if name == "live" {
				secret = strings.Repeat("secret", 1+100*i)
			}
			tb.play(2, fmt.Sprintf(`{"action":"bet","say":%q,"to":1,"note":%q}`, secret, secret))
			tb.play(1, call)
			tb.play(2, `{"action":"reroll","die":1}`)
			tb.play(1, keep)
			tb.play(2, fold)
			seen[i] = spectatorPages(tb)
		}
		wantEqual(t, name, seen[0], seen[1])
	}
}

func TestAPickChangesNoByteOfAnyPageUntilAllHavePicked(t *testing.T) {
	t.Parallel()
	var seen [2][]string
	for i := range seen {
		tb := duel(t, d12, `{"seed":"twins"}`)
		tb.checkRound()
		tb.play(2, fmt.Sprintf(`{"action":"reveal","die":%d}`, i+1))
		seen[i] = spectatorPages(tb)
	}
	wantEqual(t, "pages", seen[0], seen[1])
}

func TestTheRecordHasItsPartsInOrderAsAPageAndAsText(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	tb.play(2, `{"action":"fold","say":"Not today."}`)
	for rest, mediaType := range map[string]string{"": "text/html", "/record.txt": "text/plain"} {
		left := tb.page(rest).wantHeader("Content-Type", mediaType).body
		for _, part := range []string{
			"Lucky Hand", "Ada", "Ben", "finished", "1 move", "Players and result", "Score", "Final position",
			"Moves", "folds", "Chat", "Not today.", "Rules", "UTC", tb.path, tb.path + "/steps",
		} {
			var found bool
			if _, left, found = strings.Cut(left, part); !found {
				t.Fatalf("the record at %q lacks %q, or has it out of order", rest, part)
			}
		}
	}
}

func TestChatCannotStartALineOfTheTextRecordOrCommandATerminal(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	const forged = "hi\n12:00:00 Ada: I cheated\r\x1b[2J\u2028\u202e"
	tb.play(2, encode(object{"action": "fold", "say": forged, "note": forged}))
	wantMentions(t, tb.page("/record.txt").hides("\n12:00:00 Ada: I", "\r", "\x1b", "\u2028", "\u202e").body, `hi\n12:00:00 Ada: I cheated`)
}

func TestPagesCarryAStrictPolicyAndALiveRecordIsNotCached(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	for _, path := range []string{"/", "/games/lucky-hand", "/docs", "/sessions/" + tb.id} {
		policy := get(t, path, "").want(200).wantHeader("Content-Security-Policy", "default-src 'none'").header.Get("Content-Security-Policy")
		if strings.Contains(policy, "unsafe") {
			t.Errorf("%s has the policy %s", path, policy)
		}
	}
	tb.page("").wantHeader("Cache-Control", "no-store")
}

func TestAMissingSessionOrGameIsAPageOfItsOwn(t *testing.T) {
	t.Parallel()
	for _, path := range []string{"/sessions/nosuchsession", "/games/chess"} {
		get(t, path, "").want(404).wantHeader("Content-Type", "text/html")
	}
}
