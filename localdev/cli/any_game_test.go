package cli

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

// huddle is a game of ten seats. Each is told a word in private, and passes in
// turn. Seat 1 is muted, and only seat 10 hears seat 2.
type huddle struct {
	Passed int `json:"passed"`
}

var pass = engine.Action{Name: "pass"}

func (*huddle) Info() engine.Info {
	return engine.Info{
		ID: "huddle", Title: "Huddle", RulesVersion: 1, MinSeats: 4, MaxSeats: 10, UsualSeats: 10, Rules: `Send {"action":"pass"}.`,
		Regular:  "chatty",
		Bots:     map[string]engine.Bot{"chatty": new(engine.Info).Bot("random")},
		Speakers: map[string]engine.Speaker{"chatty": func(view *engine.View, _ engine.Action) string { return fmt.Sprint("I am ", *view.You) }},
	}
}

func (*huddle) Start(*engine.Table) engine.State { return new(huddle) }
func (*huddle) NewState() engine.State           { return new(huddle) }
func (*huddle) Describe(*engine.View) string     { return "All huddle." }
func (*huddle) Choices(int) []engine.Choice      { return []engine.Choice{{Action: pass}} }
func (*huddle) Default(int) engine.Action        { return pass }
func (h *huddle) View(int) any                   { return *h }
func (*huddle) Scores() []int                    { return make([]int, 10) }

func (h *huddle) ToAct() []int {
	if h.Passed == 10 {
		return nil
	}
	return []int{h.Passed + 1}
}

func (h *huddle) Play(table *engine.Table, seat int, _ engine.Action) {
	h.Passed++
	table.Tell(seat, "word", map[string]int{"word": 100 + seat})
}

func (*huddle) Voice(seat int) engine.Voice {
	return map[int]engine.Voice{1: {Muted: "You are hoarse."}, 2: {HeardBy: []int{10}}}[seat]
}

var onlyHuddle = Config{Games: []engine.Game{new(huddle)}}

func TestTheDemoFillsAnyGamesTableWithItsOwnBot(t *testing.T) {
	out, err := runWith(t, onlyHuddle, "demo")
	must(t, err)
	wantAll(t, out, "Huddle", "Juniper", "I am 10", "finished")
}

func TestTheDemoPlaysEveryBuiltInGame(t *testing.T) {
	for _, game := range builtIn.Games {
		out, err := run(t, "demo", "--game", game.Info().ID)
		must(t, err)
		wantAll(t, out, game.Info().Title, "finished")
	}
	if cast := demoCast(defaultGame(builtIn.Games)); len(cast) != 3 || cast[0].bot != "odds" || cast[1].bot != "random" || cast[2].lines == nil {
		t.Errorf("the usual demo has lost its characters: %v", cast)
	}
}

func TestHelpNamesOnlyTheGamesThatItWasGiven(t *testing.T) {
	others := regexp.MustCompile(`(?i)\b(lucky|poker|odds|dice|die|chips|hands?)\b`)
	var help string
	for _, sub := range command(t, onlyHuddle).Commands() {
		if sub.Hidden { // As exam is, with no game that is solved.
			continue
		}
		out, err := runWith(t, onlyHuddle, sub.Name(), "--help")
		must(t, err)
		if help += out; others.MatchString(out) {
			t.Errorf("the help of %s names %q", sub.Name(), others.FindAllString(out, -1))
		}
	}
	wantAll(t, help, "--seat bot:chatty --name ada --game huddle", `(default "huddle")`)
}

func TestATableOfTenShowsWhatWasPrivateOnlyAtTheEnd(t *testing.T) {
	var shown watchedOutput
	shown.text, shown.reached = "chatty-9 plays pass", make(chan struct{})
	serveModel(t, func(string) string {
		select { // The last seat moves once the others' moves are on the screen.
		case <-shown.reached:
		case <-t.Context().Done():
		}
		return `{"action":"pass"}`
	})
	root := command(t, onlyHuddle)
	root.SetOut(&shown)
	root.SetErr(t.Output())
	root.SetArgs(strings.Fields("table --remarks 0 --turn-seconds 30" + strings.Repeat(" --seat bot:chatty", 9) + " --seat llm:last"))
	must(t, root.ExecuteContext(t.Context()))

	live, private, _ := strings.Cut(shown.String(), "What was private until the end:\n")
	wantAll(t, live, `chatty-3 said: "I am 3"`, "last 10 plays pass.")
	wantAll(t, private, `    chatty-2 said privately to last 10: "I am 2"`, "chatty-9 plays pass.\n"+`    Told to chatty-9 alone: word {"word":109}`)
	if strings.Contains(live, "I am 2") || strings.Contains(live, `"word":109`) {
		t.Errorf("something private was shown during the game:\n%s", live)
	}
}

// watchedOutput closes reached when text is written.
type watchedOutput struct {
	strings.Builder
	text    string
	reached chan struct{}
}

func (w *watchedOutput) Write(line []byte) (int, error) {
	if strings.Contains(string(line), w.text) && !strings.Contains(w.String(), w.text) {
		close(w.reached)
	}
	return w.Builder.Write(line)
}
