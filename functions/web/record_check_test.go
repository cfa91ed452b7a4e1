package web

import (
	"html"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

var recordForms = []string{"", "/record.txt"}

func TestARecordGivesTheCommandThatChecksItOrSaysWhyNot(t *testing.T) {
	for _, c := range []struct {
		spec       engine.Spec
		moves      int
		want       string
		hasCommand bool
	}{
		{engine.Spec{Seats: adaAndBo}, 1, "once it ends", false},
		{engine.Spec{Seats: adaAndBo}, 99, "replays the game", true},
		{engine.Spec{Seats: adaAndBo, Seed: new("chosen")}, 99, "cannot show that a seeded game was fair", true},
		{engine.Spec{Seats: adaAndBo, RevealSeed: new(false)}, 1, "withheld it", false},
		{engine.Spec{Seats: adaAndBo, RevealSeed: new(false)}, 99, "withheld it", false},
		{engine.Spec{Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}, JoinSeconds: new(1)}, 0, "nothing to check", false},
	} {
		r := startRecorded(t, c.spec)
		r.play(c.moves, engine.Move{})
		r.now = r.now.Add(2 * time.Second)
		for _, form := range recordForms {
			body := r.get(form)
			hasCommand := strings.Contains(body, "parlor verify http://example.com/sessions/"+r.seating.ID)
			if !strings.Contains(body, c.want) || !strings.Contains(body, r.seating.Commitment) || hasCommand != c.hasCommand || strings.Contains(body, "ated game") {
				t.Errorf("want the commitment and %q, unrated, with a command %t; got\n%s", c.want, c.hasCommand, body)
			}
		}
	}
}

func TestAHostInARecordIsQuotedAndKeptFromOtherHosts(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo})
	r.play(99, engine.Move{})
	for _, form := range recordForms {
		request, reply := httptest.NewRequest("GET", "/sessions/"+r.seating.ID+form, nil), httptest.NewRecorder()
		request.Host = "it's;$odd"
		r.site.Serve(reply, request)
		if want := `parlor verify 'http://it'\''s;$odd/sessions/` + r.seating.ID + "'"; !strings.Contains(html.UnescapeString(reply.Body.String()), want) {
			t.Errorf("want %s in\n%s", want, reply.Body)
		}
		if vary := strings.Join(reply.Header().Values("Vary"), ", "); !strings.Contains(vary, "Host, X-Forwarded-Proto") {
			t.Errorf("the record at %q varies by %q", form, vary)
		}
	}
}

func TestARatedRecordSaysSo(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo})
	key, err := r.site.arena.Register(t.Context(), "", "Nova", nil)
	if err != nil {
		t.Fatal(err)
	}
	view, err := r.site.arena.Queue(t.Context(), key, "d12-poker", "")
	if err != nil {
		t.Fatal(err)
	}
	r.seating.ID = view.ID
	for form, want := range map[string]string{"": `href="../leaderboard?game=d12-poker"`, "/record.txt": "This is a rated game"} {
		if body := r.get(form); !strings.Contains(body, want) {
			t.Errorf("want %s in\n%s", want, body)
		}
	}
}
