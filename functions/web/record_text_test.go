package web

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

func TestTheTextRecordGivesTheDateWhenItChanges(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, TurnSeconds: new(604800)})
	r.play(1, engine.Move{Say: "Today."})
	r.now = r.now.Add(24 * time.Hour)
	second := "== " + dateOf(r.now) + " =="
	r.play(2, engine.Move{})
	r.now = r.now.Add(48 * time.Hour)
	fourth := "== " + dateOf(r.now) + " =="
	r.play(2, engine.Move{Say: "Later."})

	moves, chat, _ := strings.Cut(r.get("/record.txt"), "\nChat\n")
	dates := regexp.MustCompile(`(?m)^== .* ==$`)
	if got := dates.FindAllString(moves, -1); !slices.Equal(got, []string{second, fourth}) {
		t.Errorf("the moves have the dates %q:\n%s", got, moves)
	}
	if got := dates.FindAllString(chat, -1); !slices.Equal(got, []string{fourth}) || !strings.Contains(chat, "Today.\n"+fourth) {
		t.Errorf("the chat has the dates %q:\n%s", got, chat)
	}
	wantWords(t, r.get("/record.txt?after=5"), "Moves\n\n"+second)
}

func TestTheTextRecordGivesEachMoveThePriceThatThePageDoes(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, Options: map[string]int{"chips": 5}})
	for i, action := range []string{"bet", "raise", "call"} {
		token := r.seating.Tokens[(i+1)%2].Token
		if _, err := r.site.arena.Act(t.Context(), r.seating.ID, token, engine.Move{Action: engine.Action{Name: action}}, arena.Wait{}); err != nil {
			t.Fatal(err)
		}
	}
	wantWords(t, r.get(""), ">pays 2<", ">pays 4, all-in<", ">pays 2, all-in<")
	wantWords(t, r.get("/record.txt"), `Bo: bets \(pays 2\)\n`, `Ada: raises \(pays 4, all-in\)\n`, `Bo: calls \(pays 2, all-in\)\n`)
	if rest := r.get("/record.txt?after=3"); strings.Contains(rest, "bets (") || !strings.Contains(rest, "raises (pays 4, all-in)") {
		t.Errorf("past the bet, the record is\n%s", rest)
	}
}
