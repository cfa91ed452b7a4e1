package players

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func readJSON(t testing.TB, path string, into any) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Each case is an endpoint's answer to the first turn. Once that has been given
// its times, the model bets with a note that tells its second answer from its first.
func TestWhatEndpointsReallyAnswer(t *testing.T) {
	t.Parallel()
	var cases []struct {
		Name, Body, Want, When string
		Status, Times          int
		AlsoFine               string `json:"also_fine"`
		WantIllegal            *int   `json:"want_illegal"`
		WantNote               string `json:"want_note_contains"`
		Flags                  []string
	}
	readJSON(t, "testdata/model-replies.json", &cases)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			given := 0
			model := newLoopback(t, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				if c.Want == "stop" || (c.When == "" && given < max(c.Times, 1)) || (c.When != "" && bytes.Contains(body, []byte(c.When))) {
					given++
					w.WriteHeader(c.Status)
					_, _ = io.WriteString(w, c.Body)
				} else {
					says("Asked again.\n"+firstChoice(string(body)))(w, r)
				}
			})
			if i := slices.Index(c.Flags, "--max-reply-tokens"); i >= 0 {
				model.MaxReplyTokens, _ = strconv.Atoi(c.Flags[i+1])
			}
			if c.Want == "stop" {
				if result, err := newTable(t).try(model.Config); err == nil || !strings.Contains(err.Error(), c.WantNote) || result.Moves != 0 {
					t.Errorf("it gave %v after %d moves", err, result.Moves)
				}
				return
			}
			result, moves := newTable(t).play(model.Config)
			got := moves[0].Action.Name
			if moves[0].Note == "Asked again." {
				got = "retry"
			}
			if (got != c.Want && got != c.AlsoFine) || result.Fallbacks != 0 || given == 0 || !strings.Contains(moves[0].Note, c.WantNote) {
				t.Errorf("it played %+v, want %s", moves[0], c.Want)
			}
			if isCutOff := strings.HasPrefix(c.Name, "cut-off"); (c.WantIllegal != nil && result.Illegal != *c.WantIllegal) || isCutOff != (result.CutOff == 1 && result.Illegal == 0) {
				t.Errorf("it counted %+v", result)
			}
		})
	}
}
