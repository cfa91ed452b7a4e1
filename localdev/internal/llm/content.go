package llm

import (
	"encoding/json"
	"strings"
)

// content is a message's body: a string, null, or parts of several types.
type content struct {
	text, thoughts string
	toolCalls      []string
	isGiven        bool
}

type part struct {
	Type    looseString
	Text    looseString
	Thought bool
	Refusal looseString
	Input   json.RawMessage

	// Thinking is a string, or a list of text parts.
	Thinking json.RawMessage
}

func (c *content) UnmarshalJSON(data []byte) error {
	c.isGiven = isSet(data)
	if json.Unmarshal(data, &c.text) == nil {
		return nil
	}
	parts, err := partsOf(data)
	var text, thoughts strings.Builder
	for _, p := range parts {
		switch kind := string(p.Type); {
		case kind == "tool_use":
			c.toolCalls = append(c.toolCalls, arguments(p.Input))
		case p.Thought || strings.Contains(kind, "think") || strings.Contains(kind, "reason"):
			thoughts.WriteString(string(p.Text))
			inner, _ := partsOf(p.Thinking) // Thoughts that cannot be read cost only the note.
			for _, thought := range inner {
				thoughts.WriteString(string(thought.Text))
			}
		default:
			text.WriteString(string(p.Text + p.Refusal))
		}
	}
	c.text, c.thoughts = text.String(), thoughts.String()
	return err
}

// partsOf reads a list of parts, or a single one. A string is a text part.
func partsOf(data []byte) ([]part, error) {
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		items = []json.RawMessage{data}
	}
	parts := make([]part, len(items))
	for i, item := range items {
		var into any = &parts[i]
		if len(item) > 0 && item[0] == '"' {
			into = &parts[i].Text
		}
		if err := json.Unmarshal(item, into); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// looseString decodes from a JSON string, and is empty where an endpoint sends anything else.
type looseString string

func (w *looseString) UnmarshalJSON(data []byte) error {
	_ = json.Unmarshal(data, (*string)(w))
	return nil
}

// arguments returns a tool call's JSON, which comes as an object or inside a string.
func arguments(data json.RawMessage) (text string) {
	if json.Unmarshal(data, &text) != nil {
		return string(data)
	}
	return text
}

func isSet(data json.RawMessage) bool {
	switch string(data) {
	case "", "null", "false", `""`, "{}":
		return false
	}
	return true
}
