package blackbox

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// village deals these cards to seven seats: 1 and 2 are the wolves, 3 the seer and 4 the doctor.
func village(t *testing.T, cards ...int) *table {
	seats, dice := []object{}, object{}
	for i, card := range cards {
		seats = append(seats, object{"name": fmt.Sprint("P", i+1)})
		dice[fmt.Sprint("role/s", i+1)] = card
	}
	return create(t, encode(object{
		"game": "werewolf", "seats": seats, "seed": "twins", "dice": dice,
		"turn_seconds": 600, "talk": "whispers", "options": object{"talk_rounds": 1, "days": 2},
	}))
}

func targeting(seat int, say string) string {
	if say == "" {
		return encode(object{"action": "target", "player": seat})
	}
	return encode(object{"action": "target", "player": seat, "say": say})
}

// clockTime matches the ways in which a page writes a time.
var clockTime = regexp.MustCompile(`\d\d:\d\d:\d\d|\b1\d{12}\b`)

// everythingSeenBy is every reply that the session's routes and pages give a viewer, less the id and times.
func everythingSeenBy(tb *table, viewer int) map[string]string {
	tb.t.Helper()
	seen, page := map[string]string{}, "/sessions/"+tb.id
	paths := []string{
		tb.path, tb.path + "/steps", tb.path + "/steps?after=3&limit=2", tb.path + "/messages", tb.path + "/transcript", tb.path + "/transcript?after=4",
		page + "/table", page + "/log",
	}
	if viewer == spectator { // These take no token.
		paths = append(paths, page, page+"?step=5&dice=all", page+"/record.txt", page+"/frames", page+"/news?after=2", page+"/play")
	}
	for _, path := range paths {
		seen[tb.anonymous(path)] = get(tb.t, path, tb.tokens[viewer]).want(200).body
	}
	seen["the list"] = encode(tb.summary(""))
	seen["a refusal"] = tb.try(viewer, `{"action":"target","player":99}`).body
	for name, body := range seen {
		seen[name] = clockTime.ReplaceAllString(tb.anonymous(body), "TIME")
	}
	return seen
}

func TestHiddenRolesAndNightTalkChangeNothingThatAVillagerOrASpectatorCanFetch(t *testing.T) {
	t.Parallel()
	// Seats 1 and 7 are villagers in both. Loud has its wolves in seats 2 and 3, and quiet in 4 and 6.
	loud, quiet := village(t, 5, 1, 2, 3, 4, 6, 7), village(t, 6, 3, 4, 2, 7, 1, 5)
	wantSame := func(when string) {
		t.Helper()
		for _, viewer := range []int{1, spectator} {
			wantEqual(t, fmt.Sprintf("%s, to viewer %d", when, viewer), everythingSeenBy(loud, viewer), everythingSeenBy(quiet, viewer))
		}
	}
	both := func(seat int, move string) {
		loud.play(seat, move)
		quiet.play(seat, move)
	}
	wantSame("at the start")

	for range 10 {
		loud.say(2, strings.Repeat("Howl. ", 300))
	}
	loud.message(2, `{"text":"One more."}`).want(429)
	loud.message(3, `{"text":"Sleep well.","to":1}`).want(201)
	loud.say(6, "Is anyone there?")
	wantSame("after night talk")
	wantEqual(t, "the villager's own line", loud.anonymous(loud.say(1, "Zzz.").body), quiet.anonymous(quiet.say(1, "Zzz.").body))

	both(1, targeting(2, ""))
	loud.play(2, targeting(7, "Seat 7, then."))
	quiet.play(2, targeting(4, ""))
	wantSame("after a wolf's move in one game, and the seer's in the other")
	for seat, picks := range [][2]int{3: {1, 1}, 4: {2, 7}, 5: {1, 2}, 6: {3, 5}, 7: {1, 6}} {
		if seat >= 3 {
			loud.play(seat, targeting(picks[0], "Done."))
			quiet.play(seat, targeting(picks[1], ""))
		}
	}
	loud.view(1).has(`{"state":{"last_night":{"killed":7,"role":"villager"}}}`)
	wantSame("at dawn")

	for seat := 1; seat <= 6; seat++ {
		both(seat, `{"action":"speak","say":"I slept through it all."}`)
	}
	for seat := 1; seat <= 6; seat++ {
		both(seat, `{"action":"abstain"}`)
	}
	loud.say(3, "Now the villager.")
	quiet.say(6, "The seer next, whoever it is.")
	wantSame("in the second night")

	// The doctors guess right, and then the days run out.
	for seat := 1; seat <= 6; seat++ {
		loud.play(seat, targeting(map[bool]int{true: 2, false: 1}[seat == 1], ""))
		quiet.play(seat, targeting(map[bool]int{true: 2, false: 5}[seat == 1 || seat == 5], ""))
	}
	wantSame("after a night with no death")
	for _, tb := range []*table{loud, quiet} {
		tb.playOut(func(s session) object { return s.LegalActions[len(s.LegalActions)-1] })
	}
	after, other := everythingSeenBy(loud, spectator), everythingSeenBy(quiet, spectator)
	for _, path := range []string{"/api/sessions/ID/steps", "/api/sessions/ID/messages", "/api/sessions/ID/transcript", "/sessions/ID", "/sessions/ID/record.txt"} {
		if !strings.Contains(after[path], "Seat 7, then.") || after[path] == other[path] {
			t.Errorf("once the game is over, %s lacks the night's talk", path)
		}
	}
}

func TestAWolfHearsItsMateAtOnceAndFindsItInTheRecordOnceAStepFollows(t *testing.T) {
	t.Parallel()
	tb := village(t, 5, 1, 2, 3, 4, 6, 7)
	key := []string{"Idempotency-Key", "one"}
	first := tb.message(2, `{"text":"The seer?"}`, key...).want(201).has(`{"seq":3,"seat":2,"audience":[2,3]}`)
	wantEqual(t, "a retry", tb.message(2, `{"text":"The seer?"}`, key...).body, first.body)
	tb.view(3).has(`{"seq":2,"voice":{"private":true,"heard_by":[2]},"recent_messages":[{"text":"The seer?"}]}`)

	tb.play(4, targeting(3, ""))
	wantJSON(t, tb.steps(3, "move"), `[{"seq":3,"asides":[{"kind":"message","seat":2,"text":"The seer?"}]}]`)
	wantEqual(t, "its messages", column(slices.Concat(tb.pages(3, "messages", 10)...), "text"), []any{"The seer?"})
	tb.get(4, "/steps").hides("seer?", "asides")
}
