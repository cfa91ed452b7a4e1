package engine

import "encoding/json"

// GradedChoice is a legal action in a Decision. In JSON the action's name and
// arguments stand beside "probability" and "value".
type GradedChoice struct {
	Action Action

	// Probability is how often the solver would take it.
	Probability float64

	// Value is what the seat could expect to net in the hand, from what it saw, if
	// it took this choice and then played best against the solver. It is nil
	// where the solver would all but never have come, so nothing says what the rivals hold.
	Value *float64
}

type grade struct {
	Probability float64  `json:"probability"`
	Value       *float64 `json:"value"`
}

// MarshalJSON writes the action and its grade as one object.
func (c GradedChoice) MarshalJSON() ([]byte, error) {
	fields, err := json.Marshal(grade{c.Probability, c.Value})
	if err != nil {
		return nil, err
	}
	return append(append(c.Action.appendUnclosed(nil), ','), fields[1:]...), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (c *GradedChoice) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	var read grade
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	delete(fields, "probability")
	delete(fields, "value")
	*c = GradedChoice{Probability: read.Probability, Value: read.Value}
	return c.Action.UnmarshalJSON(mustJSON(fields))
}
