package players

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func threeSeats(spec *engine.Spec) {
	spec.Seats = []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}, {Name: "Cy"}}
}

func TestAnOfferOutlastsTheChatThatFollowsIt(t *testing.T) {
	for flood, tokens := range map[int]int{1: 0, 9: 1000} {
		table, model := newTable(t, threeSeats), newLoopback(t, says(`{"action":"fold"}`))
		table.say(1, engine.Message{Text: "Check it down with me."})
		for range flood {
			table.say(3, engine.Message{Text: strings.Repeat("x", 1050)})
		}
		model.MemoryTokens = tokens
		done := table.start(2, model.Config)
		table.act(3, "fold")
		done()
		if prompt := model.seen()[0].prompt(); !strings.Contains(prompt, "Check it down") || !strings.Contains(prompt, "xxx") || !strings.Contains(prompt, "Your dice") {
			t.Errorf("after %d long lines, the prompt is\n%s", flood, prompt)
		}
	}
}

// refusesIf answers a request with a 400 if it is unwelcome, and plays its first choice if not.
func refusesIf(message string, isUnwelcome func(body string) bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); isUnwelcome(string(body)) {
			refuses(400, object{"message": message})(w, r)
		} else {
			says(firstChoice(string(body)))(w, r)
		}
	}
}

func TestAPromptThatIsRefusedCostsMemoryAndNoMove(t *testing.T) {
	for message, isUnwelcome := range map[string]func(string) bool{
		"The request exceeds the available context size.": func(body string) bool { return len(body) > 6500 },
		"The prompt was flagged by our content policy.":   func(body string) bool { return strings.Contains(body, "forbidden words") },
	} {
		table := newTable(t, func(spec *engine.Spec) { spec.Options["hands"] = 8 })
		table.say(1, engine.Message{Text: "forbidden words"})
		model := newLoopback(t, refusesIf(message, isUnwelcome))
		model.Patient = true
		result, _ := table.play(model.Config)
		requests := model.seen()
		if last := requests[len(requests)-1].prompt(); result.Fallbacks+result.Illegal != 0 || result.EndpointFaults == 0 || result.MemoryCuts == 0 || !strings.Contains(last, "Hand 7 ended") {
			t.Errorf("%q gave %+v, and the last prompt is\n%s", message, result, last)
		}
	}
}

func TestAPassingRefusalCostsNoMemory(t *testing.T) {
	model := newLoopback(t, refuses(400, object{"message": "Provider returned error"}), playsFirstChoice)
	if result, _ := newTable(t).play(model.Config); result.MemoryCuts+result.Fallbacks != 0 || model.seen()[2].prompt() != model.seen()[0].prompt() {
		t.Errorf("it gave %+v", result)
	}
}

func TestAServerWithNoTranscriptLeavesThePositionAloneButStopsAMatch(t *testing.T) {
	for _, patient := range []bool{false, true} {
		table, model := newTable(t), newLoopback(t, playsFirstChoice)
		target, _ := url.Parse(table.url)
		older := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.URL.Path = strings.Replace(r.Out.URL.Path, "transcript", "no-such-route", 1)
		}})
		defer older.Close()
		table.parlor, model.Patient = client.New(older.URL, ""), patient
		if result, err := table.try(model.Config); patient != (err != nil && strings.Contains(err.Error(), "--memory turn")) || (!patient && result.Moves != 3) {
			t.Errorf("patient: %t gave %+v and %v", patient, result, err)
		}
	}
}
