package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// The kinds of step that the engine adds. Each game announces its own as well.
const (
	KindCreated = "created"
	KindJoin    = "join"
	KindStart   = "start"
	KindMove    = "move"
	KindMessage = "message"
	KindAway    = "away"
	KindBack    = "back"
	KindEnd     = "end"

	// Nobody is shown these. A step of the first kind takes the record down, and
	// marks are of either.
	kindRemoved = "removed"
	kindClock   = "clock"
)

var engineKinds = []string{KindCreated, KindJoin, KindStart, KindMove, KindMessage, KindAway, KindBack, KindEnd, kindRemoved}

// Step is one line of a session's record, as some viewer may see it.
type Step struct {
	Seq  int    `json:"seq"`
	At   Time   `json:"at"`
	Kind string `json:"kind" doc:"created, join, start, move, message, away, back, end, or one of the game's own."`
	Seat int    `json:"seat,omitempty"`

	Action   *Action `json:"action,omitempty"`
	Timeout  bool    `json:"timeout,omitempty" doc:"On every move: whether it was played for a seat that missed its deadline or is away."`
	Fallback bool    `json:"fallback,omitempty"`
	Note     string  `json:"note,omitempty"`

	Text string `json:"text,omitempty" doc:"Left out of a whisper that you may not read."`
	To   int    `json:"to,omitempty"`

	Removed bool `json:"removed,omitempty" doc:"On a message or a move: the operator has removed its text or its note."`

	Asides   []Step `json:"asides,omitempty" doc:"What only some seats may know of: the private messages since the step before, and then what the game told a seat at this one. You get those whose audience you are in, and all of them once the session has ended."`
	Audience []int  `json:"audience,omitempty" doc:"On an aside: the seats that may read it. Its seq is that of the step that holds it."`

	// Facts is a JSON object of further fields, which stand beside those above.
	Facts json.RawMessage `json:"-"`
}

// IsSayOf reports whether a step is the chat line that came with the step before it.
func (s Step) IsSayOf(previous Step) bool {
	return previous.Kind == KindMove && !previous.Timeout &&
		s.Kind == KindMessage && s.Seat == previous.Seat && s.At.Equal(previous.At.Time)
}

func (s Step) canHaveWords() bool { return s.Kind == KindMessage || s.Kind == KindMove }

// plainStep is a Step without its JSON methods.
type plainStep Step

var stepFields = []string{"seq", "at", "kind", "seat", "action", "timeout", "fallback", "note", "text", "to", "asides", "audience"}

// MarshalJSON writes the step and its facts as one object.
func (s Step) MarshalJSON() ([]byte, error) {
	out, err := json.Marshal(plainStep(s))
	if err != nil {
		return nil, err
	}
	out = out[:len(out)-1]
	if s.Kind == KindMove && !s.Timeout {
		out = append(out, `,"timeout":false`...)
	}
	if len(s.Facts) > len("{}") {
		out = append(append(out, ','), s.Facts[1:len(s.Facts)-1]...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON gathers the fields that Step does not name into Facts.
func (s *Step) UnmarshalJSON(data []byte) error {
	*s = Step{}
	fields := struct {
		*plainStep
		Removed json.RawMessage `json:"removed"` // A game's own step may have a fact of this name.
	}{plainStep: (*plainStep)(s)}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	var facts map[string]json.RawMessage
	if err := json.Unmarshal(data, &facts); err != nil {
		return err
	}
	if s.Removed = s.canHaveWords() && string(facts["removed"]) == "true"; s.Removed {
		delete(facts, "removed")
	}
	for name := range facts {
		if slices.Contains(stepFields, name) {
			delete(facts, name)
		} else if slices.ContainsFunc(stepFields, func(field string) bool { return strings.EqualFold(field, name) }) {
			// Go has just read it as that field, and other readers would not.
			return fmt.Errorf("a step's field %s must be in lower case", Quote(name))
		}
	}
	if len(facts) > 0 {
		s.Facts = mustJSON(facts)
	}
	return nil
}

// FactsAs returns a step's facts as the game's own type for them. For a step
// whose facts do not decode as one, it returns the zero value and false.
func FactsAs[T any](step Step) (facts T, ok bool) {
	if json.Unmarshal(step.Facts, &facts) != nil {
		return *new(T), false
	}
	return facts, true
}
