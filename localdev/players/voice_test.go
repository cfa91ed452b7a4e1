package players

import (
	"context"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// hush is a game of one move, by a seat that may not talk.
type hush struct{ Over bool }

func (hush) Info() engine.Info {
	return engine.Info{ID: "hush", Title: "Hush", Rules: `Send {"action":"nod"}.`, RulesVersion: 1, MinSeats: 2, MaxSeats: 2}
}
func (hush) Start(*engine.Table) engine.State          { return &hush{} }
func (hush) NewState() engine.State                    { return &hush{} }
func (hush) Describe(*engine.View) string              { return "All is quiet." }
func (h *hush) ToAct() []int                           { return map[bool][]int{false: {1}}[h.Over] }
func (h *hush) Choices(seat int) []engine.Choice       { return []engine.Choice{{Action: h.Default(seat)}} }
func (*hush) Default(int) engine.Action                { return engine.Action{Name: "nod"} }
func (h *hush) Play(*engine.Table, int, engine.Action) { h.Over = true }
func (h *hush) View(int) any                           { return *h }
func (*hush) Scores() []int                            { return []int{0, 0} }
func (*hush) Voice(int) engine.Voice                   { return engine.Voice{Muted: "this is a library"} }

func atHush(spec *engine.Spec) { spec.Game, spec.Options = "hush", nil }

func (t *table) wantASilentMove(config Config) {
	t.Helper()
	if result, _ := t.play(config); result.Moves != 1 || result.Illegal+result.Fallbacks != 0 || len(t.steps(engine.KindMessage)) != 0 {
		t.Errorf("it has %+v, and said %+v", result, t.steps(engine.KindMessage))
	}
}

func TestAMutedModelLosesItsLineAndNotItsMove(t *testing.T) {
	for _, answer := range answers {
		model := newLoopback(t, func(w http.ResponseWriter, r *http.Request) {
			body := string(must(io.ReadAll(r.Body)))
			if !strings.Contains(body, "You cannot talk now") || (answer == AnswerSchema && strings.Contains(body, `"say":{`)) {
				t.Errorf("--answer %s sent %s", answer, body)
			}
			says(`{"action":"nod","say":"Hello!"}`)(w, r)
		})
		model.Answer = answer
		newTable(t, atHush).wantASilentMove(model.Config)
	}
}

// village seats wolves at 1 and 2, the seer at 3 and the doctor at 4, for one day.
func village(spec *engine.Spec) {
	*spec = engine.Spec{
		Game: "werewolf", Options: map[string]int{"days": 1},
		Dice: map[string]int{"role/s1": 1, "role/s2": 2, "role/s3": 3, "role/s4": 4},
	}
	for _, name := range []string{"Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"} {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: name})
	}
}

// callers plays the defaults of these seats in the background, and returns what waits for them.
func (t *table) callers(seats ...int) (wait func()) {
	var playing []func() Result
	for _, seat := range seats {
		playing = append(playing, t.start(seat, Config{Seat: "bot:caller"}))
	}
	return func() {
		for _, done := range playing {
			done()
		}
	}
}

func TestAModelGivesItsSpeechesInEveryWayOfAnsweringThoughItMayMakeNoRemarks(t *testing.T) {
	for _, answer := range answers {
		table, model := newTable(t, village), obedient(t, new([]object))
		model.Answer = answer
		wait := table.callers(2, 3, 4, 5, 6, 7)
		result, _ := table.play(model.Config)
		wait()
		if said := table.steps(engine.KindMessage); result.Illegal != 0 || len(said) != 2 || said[0].Text != longSpeech || said[1].Text != longSpeech {
			t.Errorf("--answer %s gave %+v, and said %+v", answer, result, said)
		}
	}
}

func TestAPrivateMessageIsInEachPromptOnceFromTheMomentThatItArrives(t *testing.T) {
	for _, memory := range []string{MemoryGame, MemoryTurn} {
		table, model := newTable(t, village), obedient(t, new([]object))
		model.Memory = memory
		table.say(2, engine.Message{Text: "An early word."})
		must(table.seat(7).Act(t.Context(), must(table.seat(7).View(t.Context())).DefaultAction.Move()))
		table.say(2, engine.Message{Text: "Take Flo."})
		table.say(3, engine.Message{Text: "A seer's mutter."})
		before := must(table.seat(7).View(t.Context()))
		done := table.start(1, model.Config)
		must(table.seat(7).WaitAfter(t.Context(), before.Seq))
		wait := table.callers(2, 3, 4, 5, 6, 7)
		done()
		wait()
		for i, request := range model.seen() {
			if memory == MemoryTurn && i > 0 {
				break // Later chat may push it out.
			}
			prompt := request.prompt()
			if strings.Count(prompt, `privately to Seat 1: "Take Flo."`) != 1 || strings.Count(prompt, "An early word.") != 1 || strings.Contains(prompt, "mutter") {
				t.Errorf("with --memory %s, prompt %d is\n%s", memory, i+1, prompt)
			}
			if isNight := i == 0; isNight != strings.Contains(prompt, "What you say now reaches only Seat 2.") {
				t.Errorf("prompt %d has the wrong voice:\n%s", i+1, prompt)
			}
		}
	}
}

func TestAModelAnswersNoPrivateMessageAndNobodyOnceItIsMuted(t *testing.T) {
	table := newTable(t, village)
	target := func(seat, player int) {
		view := must(table.seat(seat).View(t.Context()))
		must(table.seat(seat).Act(t.Context(), engine.Move{Action: engine.Action{Name: "target", Args: engine.Args{"player": player}}, Turn: &view.Turn}))
	}
	target(2, 5)
	target(6, 1)
	model := talker(t, firstChoice, says(`{"say":"Yes, we wolves must stick together."}`))
	wolf, victim := table.start(2, model.Config), table.start(6, model.Config)
	table.say(1, engine.Message{Text: "Bo, are you with me?"})
	time.Sleep(100 * time.Millisecond) // Time to answer, if it would.
	for _, seat := range []int{1, 3, 5, 7} {
		target(seat, 6)
	}
	table.say(1, engine.Message{Text: "Good, Bo."})
	target(4, 1)
	table.say(3, engine.Message{Text: "Who did it, Flo?"})
	time.Sleep(100 * time.Millisecond)
	if calls := model.seen(); len(calls) != 0 {
		t.Errorf("a model was asked\n%s", calls[0].prompt())
	}
	table.say(3, engine.Message{Text: "And you, Bo?"})
	table.chatOf(2, 1)
	wait := table.callers(1, 3, 4, 5, 7)
	wolf()
	victim()
	wait()
}

func TestAHouseBotSpeaksOverHTTPWhereTalkIsAllowed(t *testing.T) {
	for talk, speeches := range map[engine.Talk]int{engine.TalkPublic: 2, engine.TalkNone: 0} {
		table := newTable(t, village, func(spec *engine.Spec) { spec.Talk = talk })
		wait := table.callers(2, 3, 4, 5, 6, 7)
		result, moves := table.play(Config{Seat: "bot:sleuth"})
		wait()
		toldItsMate := slices.ContainsFunc(moves[0].Asides, func(aside engine.Step) bool { return aside.Seat == 1 })
		if said := table.steps(engine.KindMessage); result.Illegal != 0 || len(said) != speeches || toldItsMate != (speeches > 0) {
			t.Errorf("with talk %s it has %+v, said %+v, and moved first with %+v", talk, result, said, moves[0])
		}
	}
}

func TestTheClientNeverSaysANightsLineByDay(t *testing.T) {
	table := newTable(t, village)
	wolf, line := table.seat(1), engine.Message{Text: "The seer next."}
	must(wolf.Act(t.Context(), must(wolf.View(t.Context())).DefaultAction.Move()))
	for range 10 {
		must(wolf.Say(t.Context(), line))
	}
	if _, err := wolf.Say(t.Context(), line); client.CodeOf(err) != engine.RateLimited {
		t.Fatalf("past the limit, which only dawn lifts, it gave %v", err)
	}
	for _, seat := range must(table.seat(2).View(t.Context())).ToAct {
		other := table.seat(seat)
		must(other.Act(t.Context(), must(other.View(t.Context())).DefaultAction.Move()))
	}
	if _, err := wolf.Say(t.Context(), line); client.CodeOf(err) != engine.StaleTurn {
		t.Errorf("after a dawn that it has not seen, it gave %v", err)
	}
}

func TestWaitingForNewsEndsAtAPrivateMessage(t *testing.T) {
	table := newTable(t, village)
	seen := must(table.seat(1).View(t.Context()))
	table.say(2, engine.Message{Text: "Psst."}) // Between two waits, where it could be missed.
	soon, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	if news := must(table.seat(1).WaitForNews(soon, seen)); news.Seq != seen.Seq || len(news.RecentMessages) != 1 {
		t.Errorf("the news at seq %d is %+v", news.Seq, news.RecentMessages)
	}
}
