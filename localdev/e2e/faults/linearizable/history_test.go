package linearizable

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
)

// An answer is one of these, or else the code of a refusal.
const (
	accepted = "accepted"
	unknown  = "unknown"
)

// call is one request, and what came of it.
type call struct {
	Kind       string // join, move, message or read.
	Mark       string // The name, note or text by which its step is known.
	Seat, Turn int
	Action     action

	Answer string
	Reply  *reply // Nil unless it was accepted.

	Client       int
	Through      string
	Began, Ended time.Duration
}

// reply is a session, or a message's step.
type reply struct {
	ID, Status            string
	Seq, Turn, Moves, You int
	Deadline              time.Time
	ToAct                 []int    `json:"to_act"`
	Legal                 []action `json:"legal_actions"`
	Messages              []step   `json:"recent_messages"`
	Seats                 []struct {
		Name string
		Away bool
	}
}

func (c call) String() string {
	text := fmt.Sprintf("%v to %v, %s: %s %q seat %d turn %d %v: %s", c.Began, c.Ended, c.Through, c.Kind, c.Mark, c.Seat, c.Turn, c.Action, c.Answer)
	if c.Reply != nil {
		text += fmt.Sprint(" at seq ", c.Reply.Seq)
	}
	return text
}

// history is all the calls at one table, and its record once they had returned.
type history struct {
	calls []call
	steps []step
}

func (h history) isRecorded(c call) bool {
	return c.Mark != "" && slices.ContainsFunc(h.steps, func(s step) bool { return s.mark() == c.Mark })
}

func (h history) operations() (operations []porcupine.Operation) {
	add := func(c call) {
		operations = append(operations, porcupine.Operation{ClientId: c.Client, Input: c, Call: int64(c.Began), Return: int64(c.Ended)})
	}
	for _, c := range h.calls {
		if c.Answer == unknown {
			// It never happened, or else it did, at any time after it was sent.
			if !h.isRecorded(c) {
				continue
			}
			c.Answer, c.Ended = accepted, math.MaxInt64
		}
		add(c)
		if c.Reply != nil && (c.Kind == "move" || c.Kind == "join") {
			c.Kind = "read" // The session in the reply may be later than the step.
			add(c)
		}
	}
	return operations
}

// isLinearizable fails the test if porcupine cannot tell.
func (h history) isLinearizable(t *testing.T) bool {
	t.Helper()
	result := porcupine.CheckOperationsTimeout(newModel(h.steps).porcupine(), h.operations(), time.Minute)
	if result == porcupine.Unknown {
		t.Fatalf("porcupine reached no verdict on this history:\n%v", h)
	}
	return result == porcupine.Ok
}

func (h history) String() string {
	var text []byte
	for _, c := range h.calls {
		text = fmt.Appendln(text, c)
	}
	for _, s := range h.steps {
		text = fmt.Appendf(text, "%+v\n", s)
	}
	return string(text)
}

func TestTheModelRefusesEachKindOfWrongHistory(t *testing.T) {
	sound := func() history {
		check := action{Action: "check"}
		h := history{
			steps: []step{
				{Kind: "created"}, {Kind: "join", Seat: 1, Name: "Ada"}, {Kind: "start"},
				{Kind: "move", Seat: 1, Note: "first", Action: check},
				{Kind: "message", Seat: 1, Text: "key hello"},
				{Kind: "move", Seat: 2, Timeout: true, At: time.Time{}.Add(turnTime)}, {Kind: "end"},
			},
			calls: []call{
				{Kind: "join", Mark: "Ada", Answer: accepted},
				{Kind: "move", Mark: "first", Seat: 1, Turn: 1, Action: check, Answer: unknown},
				{Kind: "read", Answer: accepted, Reply: &reply{Seq: 4, Status: "active", Turn: 2, Moves: 1, ToAct: []int{2}}},
				{Kind: "message", Mark: "key hello", Seat: 1, Answer: accepted, Reply: &reply{Seq: 5}},
				{Kind: "message", Mark: "key again", Seat: 1, Answer: accepted, Reply: &reply{Seq: 5}},
				{Kind: "move", Mark: "late", Seat: 2, Turn: 2, Action: check, Answer: "not_active"},
			},
		}
		for i := range h.steps {
			h.steps[i].Seq = i + 1
		}
		for i := range h.calls {
			h.calls[i].Began, h.calls[i].Ended = time.Duration(2*i), time.Duration(2*i+1)
		}
		return h
	}
	if !sound().isLinearizable(t) {
		t.Fatal("a sound history is refused")
	}
	for fault, spoil := range map[string]func(h history){
		"a stale read":                 func(h history) { h.calls[2].Began, h.calls[2].Ended = 20, 21 },
		"a step before its call":       func(h history) { h.calls[1].Began = 20 },
		"an acknowledged move is lost": func(h history) { h.calls[5].Answer = accepted },
		"a refused move is stored":     func(h history) { h.calls[1].Answer = "stale_turn" },
		"a move lands on another turn": func(h history) { h.calls[1].Turn = 2 },
		"a retry is stored again":      func(h history) { h.calls[4].Reply.Seq = 6 },
		"a refusal has no cause":       func(h history) { h.calls[5].Answer = "not_your_turn" },
		"a deadline fires early":       func(h history) { h.steps[5].At = time.Time{} },
	} {
		h := sound()
		if spoil(h); h.isLinearizable(t) {
			t.Errorf("this passes: %s", fault)
		}
	}
}
