package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

// startVillage has ten seats, of which the first two are wolves and the third is the seer.
func startVillage(tb testing.TB) *recorded {
	spec := engine.Spec{Game: "werewolf", Seed: new("village"), Dice: map[string]int{}, Options: map[string]int{"talk_rounds": 1}}
	for seat := 1; seat <= 10; seat++ {
		spec.Seats, spec.Dice[fmt.Sprint("role/s", seat)] = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprint("P", seat)}), seat
	}
	return startRecorded(tb, spec)
}

func (r *recorded) say(seat int, text string) error {
	r.now = r.now.Add(time.Millisecond)
	_, err := r.site.arena.Say(r.Context(), r.seating.ID, r.seating.Tokens[seat-1].Token, engine.Message{Text: text}, "")
	r.now = r.now.Add(time.Millisecond)
	return err
}

var recordSuffixes = []string{"", "?step=3&dice=all", "/frames", "/log", "/news", "/record.txt"}

func TestAnAsideChangesNoByteForThoseWhoMayNotReadIt(t *testing.T) {
	quiet, loud := startVillage(t), startVillage(t)
	for range 10 { // More than a page of the lists has room for.
		for _, seat := range []int{1, 2, 3, 4, 5, 6, 7} {
			if err := loud.say(seat, strings.Repeat("x", 2000)); err != nil {
				t.Fatal(err)
			}
		}
	}
	quiet.play(12, engine.Move{})
	loud.play(2, engine.Move{Say: "with my move"})
	loud.play(10, engine.Move{})

	times := regexp.MustCompile(`\d\d:\d\d:\d\d(\.\d+)?|\d{13}|\d+ \w+ 20\d\d`)
	page := func(r *recorded, suffix string, seat int) string {
		token := ""
		if seat != engine.Spectator {
			token = r.seating.Tokens[seat-1].Token
		}
		reply := r.request(suffix, token)
		if reply.Code != http.StatusOK {
			t.Fatalf("%q gave %d", suffix, reply.Code)
		}
		return times.ReplaceAllString(strings.ReplaceAll(reply.Body.String(), r.seating.ID, ""), "")
	}
	for _, suffix := range append(recordSuffixes, "/table", "/play") {
		for _, seat := range []int{engine.Spectator, 10} {
			if want, got := page(quiet, suffix, seat), page(loud, suffix, seat); got != want {
				t.Errorf("%q for seat %d has %d bytes, and %d without the asides", suffix, seat, len(got), len(want))
			}
		}
	}
	if !strings.Contains(page(loud, "/log", 2), "with my move") {
		t.Error("the other wolf's log lacks what was said to it")
	}
}

func TestAFinishedRecordShowsEachAsideAndItsAudience(t *testing.T) {
	r := startVillage(t)
	if err := r.say(4, "a-prayer"); err != nil {
		t.Fatal(err)
	}
	r.play(1, engine.Move{Say: "a-plot\nforged"})
	r.play(500, engine.Move{})
	for _, suffix := range recordSuffixes {
		body := strings.ToLower(r.get(suffix))
		for _, want := range []string{"a-prayer", "heard by nobody", "a-plot", "privately to"} {
			if !strings.Contains(body, want) {
				t.Errorf("%q lacks %q", suffix, want)
			}
		}
	}
	text := r.get("/record.txt")
	for _, want := range []string{`[guest] P1, privately to [guest] P2: a-plot\nforged`, "-- Told privately to [guest] P3: [guest] P4 is", "Winning team: wolves"} {
		if strings.Count(text, want) != 1 {
			t.Errorf("want %q once in:\n%s", want, text)
		}
	}
}

func TestNoReplyFullOfAsidesOutgrowsLambda(t *testing.T) {
	t.Parallel()
	r := startVillage(t)
	for range 100 { // Every seat says all that it may, every night.
		isNight := strings.Contains(r.get("/table"), "Night")
		for seat := 1; seat <= 10 && isNight; seat++ {
			for refused := false; !refused; {
				refused = r.say(seat, strings.Repeat(`<"`, 1000)) != nil
			}
		}
		r.play(1, engine.Move{})
	}
	r.play(500, engine.Move{})
	for _, suffix := range recordSuffixes {
		if reply, _ := json.Marshal(r.get(suffix)); len(reply) > 4<<20 {
			t.Errorf("%q is %d bytes as a Lambda's reply", suffix, len(reply))
		}
	}
	if !strings.Contains(r.get("/frames"), "Private messages left out") {
		t.Error("the frames do not say that they leave messages out")
	}
}
