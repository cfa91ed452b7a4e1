package cli

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

const exampleCast = "../../docs/cast.json"

// serveModel is an endpoint of either API, which the environment then names.
func serveModel(t *testing.T, reply func(request string) string) {
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		message := map[string]any{"content": reply(string(request))}
		if r.URL.Path != "/v1/messages" {
			message = map[string]any{"choices": []any{map[string]any{"message": message}}}
		}
		_ = json.NewEncoder(w).Encode(message)
	}))
	t.Cleanup(endpoint.Close)
	for _, api := range []string{"OPENAI", "ANTHROPIC"} {
		t.Setenv(api+"_BASE_URL", endpoint.URL+"/v1")
		t.Setenv(api+"_API_KEY", "")
	}
}

var firstAction = regexp.MustCompile(`Choose one:\\n  \{\\"action\\":\\"(\w+)`)

func staysInAndTalks(request string) string {
	if action := firstAction.FindStringSubmatch(request); action != nil {
		return `{"action":"` + action[1] + `","say":"Seat 1 is \u001b[2Jbluffing."}`
	}
	return `{"say":"Good night."}`
}

func TestTheExampleCastPlaysAndTalksOnAServerOfItsOwn(t *testing.T) {
	serveModel(t, staysInAndTalks)
	out, err := run(t, "table", "--players", exampleCast, "--seat", "anthropic:org/tiny", "--seat", "bot:caller", "--option", "hands=2")
	must(t, err)
	for _, want := range []string{
		"Playing at http://127.0.0.1:", "Hand 2 of 2", "Silas checks.\n" + `Silas said: "Seat 1 is \x1b[2Jbluffing."`, "tiny 4 keeps.", "caller checks.",
		"The game is over. Nova scored", `Vera said: "Good night."`, "Nova: moves 6, illegal 0, fallbacks 0, model calls",
	} {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
	if strings.Contains(out, "Your dice") {
		t.Errorf("it showed hidden dice:\n%s", out)
	}
}

func TestAScheduleLeavesListedGamesUnderThePlayersNames(t *testing.T) {
	w := newAgentWorld(t)
	serveModel(t, staysInAndTalks)
	const every = 300 * time.Millisecond
	began := time.Now()
	out, err := run(t, "table", "--players", exampleCast, "--server", w.url, "--option", "hands=1", "--games", "3", "--every", every.String())
	must(t, err)
	games := 0
	for session, err := range client.New(w.url, "").Sessions(t.Context(), client.Filter{Status: engine.Finished}) {
		must(t, err)
		if games++; session.Seats[2].Name != "Vera" || !strings.Contains(out, "The record is at "+w.url+"/sessions/"+session.ID) {
			t.Errorf("the server lists %+v", session)
		}
	}
	if games != 3 || time.Since(began) < 2*every {
		t.Errorf("%d games were played in %v", games, time.Since(began))
	}
}

func TestATableThatCannotBePlayedNamesTheCause(t *testing.T) {
	serveModel(t, func(string) string { return "I do not gamble." })
	for want, args := range map[string]string{
		"--players FILE":   "",
		"2 to 6":           "--seat llm:a",
		"chess":            "--players " + exampleCast + " --game chess",
		"game or turn":     "--seat bot:odds --seat bot:odds --memory hand",
		"--every must":     "--players " + exampleCast + " --every 0s",
		"--games must":     "--players " + exampleCast + " --games 0",
		"I do not gamble.": "--seat llm:a --seat bot:odds --option hands=1 --every 1h",
	} {
		if _, err := run(t, strings.Fields("table "+args)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", args, err, want)
		}
	}
}
