package match

import (
	"math"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/localdev/internal/llm"
	"github.com/parlor/parlor/localdev/players"
)

var dollarATokenIn = &llm.Price{Input: new(1e6), Cached: new(0.0), Output: new(0.0)}

func TestAReportKeepsIllegalAnswersCutOffRepliesAndFaultsApart(t *testing.T) {
	t.Parallel()
	model := newEndpoint(t)
	model.trouble = func(request int) int { return map[int]int{2: http.StatusBadGateway}[request] }
	model.choice = func(request int) object {
		return map[int]object{
			1: {"message": object{"content": "Hm."}},
			4: {"finish_reason": "length", "message": object{}}, 5: {"finish_reason": "length", "message": object{}}, 6: {"finish_reason": "length", "message": object{}},
		}[request]
	}
	config := model.against(4)
	config.Parallel, config.Out, config.Players[0].Price = 1, t.TempDir(), dollarATokenIn
	result := play(t, config)
	got := result.Players[0]
	if got.Illegal != 1 || got.EndpointFaults != 1 || got.CutOff != 3 || got.FallbacksAfter != (players.Causes{CutOff: 1}) {
		t.Errorf("it counted %s", asJSON(got))
	}
	if want := float64(model.answered * (inputPerCall - cachedPerCall)); got.Cached != model.answered*cachedPerCall || *got.Dollars != want || *result.Dollars != want {
		t.Errorf("after %d calls it counted %s", model.answered, asJSON(result))
	}
	var text strings.Builder
	if err := result.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, report := range []string{text.String(), read(t, config.Out, "report.html")} {
		if !strings.Contains(report, "1 after replies that the limit on their length cut off") || !strings.Contains(report, dollars(got.Dollars)) {
			t.Errorf("the report is\n%s", report)
		}
	}
}

func TestAPlayerThatNeverGivesAReadableMoveStopsTheMatchAndSpoilsNoGame(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out turns, and a program needs cat")
	}
	t.Parallel()
	model := newEndpoint(t)
	model.choice = func(int) object { return object{"message": object{"content": "I do not gamble."}} }
	for seat, want := range map[string]string{
		"llm:tiny": `"I do not gamble."`, "cmd:echo 'no module named dice' >&2; exit 3": `exit status 3. Its standard error ends "no module named dice"`, "cmd:cat >/dev/null": "flush",
	} {
		config := short(50, seat, "bot:odds")
		if config.Out, config.TurnSeconds = t.TempDir(), 3; seat == "llm:tiny" {
			config.Players[0].URL, config.TurnSeconds = model.url, 0
		}
		wantRefusal(t, config, "no readable move", want)
		if kept, _ := filepath.Glob(filepath.Join(config.Out, "*", "0*")); len(kept) > 0 {
			t.Errorf("%s left %v", seat, kept)
		}
	}
}

func TestModelsRemarkInAMatchOnlyIfAsked(t *testing.T) {
	config := newEndpoint(t).against(1)
	for remarks, closingLines := range []int{0, 3} {
		if remarks > 0 {
			config.Manner.Remarks = &remarks
		}
		if got := play(t, config).Players[0]; got.ModelCalls != got.Moves+closingLines {
			t.Errorf("with %d remarks, it made %d calls for %d moves", remarks, got.ModelCalls, got.Moves)
		}
	}
}

func TestADryRunPricesTheRealPrompts(t *testing.T) {
	model := newEndpoint(t)
	config := between(2, "llm:tiny", "bot:caller")
	config.Players[0].URL, config.Players[0].Price = model.url, dollarATokenIn
	plan, err := DryRun(t.Context(), config)
	if err != nil || len(model.requests) > 0 {
		t.Fatalf("it gave %v after %d requests", err, len(model.requests))
	}
	play(t, config)
	// The estimate is the higher, as its replies are longer than this model's.
	if sent := float64(len(strings.Join(model.requests, ""))) / 4; math.Abs(*plan.DollarsUncached/sent-1) > 0.5 || *plan.Dollars > *plan.DollarsUncached/3 || *plan.Dollars == 0 {
		t.Errorf("about %.0f tokens were sent, and the plan was %s", sent, asJSON(plan))
	}
}

func TestADryRunNamesAKeyVariableThatIsNotSet(t *testing.T) {
	config := newEndpoint(t).against(1)
	config.Players[0].KeyVariable = "NO_SUCH_KEY"
	if _, err := DryRun(t.Context(), config); err == nil || !strings.Contains(err.Error(), "NO_SUCH_KEY") {
		t.Errorf("it gave %v", err)
	}
}

func TestAPlayersFileMayWriteItsNumbersLoosely(t *testing.T) {
	field, err := ReadPlayers(write(t, filepath.Join(t.TempDir(), "field.json"), `[{"model":"m","temperature":"0.7","max_reply_tokens":400.0,
		"remarks":"1","memory_tokens":null,"price":{"input":"1.5","cached":null,"output":6},"extra":{"top_k":"5","n":1}}]`))
	want := `[{"name":"","seat":"","model":"m","temperature":0.7,"max_reply_tokens":400,"extra":{"n":1,"top_k":"5"},"price":{"input":1.5,"output":6},"remarks":1}]` + "\n"
	if err != nil || asJSON(field) != want {
		t.Errorf("got %s and %v", asJSON(field), err)
	}
}
