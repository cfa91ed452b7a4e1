package web

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/engine/tournament"
	"github.com/parlor/parlor/infra/memory"
)

const eventOperator = "the-key-of-the-operator-of-the-event"

// startEvent returns a tournament's table that waits for the agent Nova.
func startEvent(t *testing.T) *recorded {
	r, log := &recorded{TB: t, now: time.Now()}, slog.New(slog.DiscardHandler)
	access, err := arena.ParseAccess("open", eventOperator)
	tables := arena.New(arena.Config{Store: memory.New(), Games: games.All(), Access: access, Log: log, Now: func() time.Time { return r.now }})
	if err == nil {
		_, err = tables.Register(t.Context(), "", "Nova", nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	plan := tournament.Plan{Title: "Friday night", Game: "lucky-hand", Agents: []string{"Nova"}, Bots: []string{"caller"}, Rounds: 1}
	event, err := tables.Tournaments().Create(t.Context(), eventOperator, plan, "")
	if err != nil {
		t.Fatal(err)
	}
	sessions, _, err := tables.Tournaments().Sessions(t.Context(), event.ID, "", 1)
	if err != nil {
		t.Fatal(err)
	}
	r.site, r.seating = New(tables, log), &engine.Seating{View: engine.View{Summary: sessions[0]}}
	return r
}

func (r *recorded) wantInEachForm(words ...string) {
	r.Helper()
	for _, form := range recordForms {
		body := r.get(form)
		for _, want := range words {
			if !strings.Contains(body, want) {
				r.Errorf("the record at %q lacks %q:\n%s", form, want, body)
			}
		}
	}
}

func TestATournamentsRecordLinksToItAndSaysWhyAnAbsentAgentIsLast(t *testing.T) {
	r := startEvent(t)
	r.now = r.now.Add(time.Minute)
	r.wantInEachForm("Friday night", "/tournaments/"+r.seating.Tournament, "has not come, and is given seat", "It will rank last", "did not come in time")
}

func TestACancelledTournamentsTableSaysSo(t *testing.T) {
	r := startEvent(t)
	if err := r.site.arena.Tournaments().Cancel(t.Context(), r.seating.Tournament, eventOperator); err != nil {
		t.Fatal(err)
	}
	r.wantInEachForm("The tournament is cancelled.")
	words, err := r.site.arena.Transcript(t.Context(), r.seating.ID, "", 0)
	if err != nil || !strings.HasSuffix(words.Text, "The tournament was cancelled before this game began.\n") {
		t.Errorf("the transcript is %v: %v", words, err)
	}
}

func TestARecordsTitleStaysText(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, Title: "<img src=x> cup"})
	if page := r.get(""); !strings.Contains(page, "<bdi>&lt;img src=x&gt; cup</bdi>") || strings.Contains(page, "<img src=x") || strings.Contains(page, "of a tournament") {
		t.Error(page)
	}
}
