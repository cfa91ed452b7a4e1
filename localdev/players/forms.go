package players

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/tools/vocabulary"
	"github.com/parlor/parlor/localdev/internal/llm"
)

// These bounds keep a small model from writing until it is cut off.
const (
	longestReasoning = 1000
	longestLine      = 300
	longestSpeech    = 1000
)

func property(name string, schema llm.Schema) llm.Property {
	return llm.Property{Name: name, Schema: &schema}
}

var reasoningProperty = property("reasoning", llm.Schema{Type: "string", MaxLength: longestReasoning, Description: "Your private thoughts, in brief."})

func talkProperties(talk engine.Talk, isSpeech bool) []llm.Property {
	say := property("say", llm.Schema{Type: "string", MaxLength: longestLine, Description: "A short line for the table, or empty."})
	if isSpeech {
		say = property("say", llm.Schema{Type: "string", MaxLength: longestSpeech, Description: "Your speech: all that the other players will hear from you."})
	}
	to := property("to", llm.Schema{Type: "integer", Description: "The seat to whisper that line to, or 0 for everyone."})
	return map[engine.Talk][]llm.Property{engine.TalkPublic: {say}, engine.TalkWhispers: {say, to}}[talk]
}

// moveSchema returns a schema that allows just the legal choices. They are one level down,
// with one branch for each action, since OpenAI's API refuses an anyOf at the top, or two
// branches that begin alike.
func moveSchema(view *engine.View, isSpeech bool) *llm.Form {
	var legal vocabulary.Vocabulary
	legal.Learn(view.LegalActions...)
	var branches []*llm.Schema
	for _, action := range legal.Actions {
		choices := slices.DeleteFunc(slices.Clone(view.LegalActions), func(choice engine.Choice) bool { return choice.Name != action })
		fields := []llm.Property{property("action", llm.Schema{Type: "string", Enum: []any{action}})}
		for _, name := range legal.Arguments {
			if schema, isTaken := argumentSchema(name, choices); isTaken {
				fields = append(fields, property(name, schema))
			}
		}
		branches = append(branches, llm.ClosedObject(fields...))
	}
	fields := append([]llm.Property{reasoningProperty, property("move", llm.Schema{AnyOf: branches})}, talkProperties(talkNow(view), isSpeech)...)
	return &llm.Form{Name: "move", Schema: llm.ClosedObject(fields...)}
}

// argumentSchema returns a schema that allows every value that these choices do for an
// argument. It reports false if none of them takes it.
func argumentSchema(name string, choices []engine.Choice) (llm.Schema, bool) {
	var ends []int
	isRange := false
	for _, choice := range choices {
		if _, isTaken := choice.Args[name]; isTaken {
			least, most := choice.Range(name)
			ends, isRange = append(ends, least, most), isRange || most > least
		}
	}
	schema := llm.Schema{Type: "integer"}
	if slices.Sort(ends); isRange {
		least, most := ends[0], ends[len(ends)-1]
		schema.Minimum, schema.Maximum, schema.Description = &least, &most, fmt.Sprintf("From %d to %d.", least, most)
		return schema, true
	}
	for _, value := range slices.Compact(ends) {
		schema.Enum = append(schema.Enum, value)
	}
	return schema, len(ends) > 0
}

// moveTool returns the tool by which a model moves. It is the same at every turn, since a
// change of tools empties an endpoint's cache.
func moveTool(known vocabulary.Vocabulary, talk engine.Talk) *llm.Form {
	action := llm.Schema{Type: "string"}
	for _, name := range known.Actions {
		action.Enum = append(action.Enum, name)
	}
	fields := []llm.Property{reasoningProperty, property("action", action)}
	for _, name := range known.Arguments {
		fields = append(fields, property(name, llm.Schema{Type: "integer", Description: "Only for an action that takes it."}))
	}
	return &llm.Form{
		Name: "move", Description: "Play one of the choices that the referee lists.", AsTool: true,
		Schema: &llm.Schema{Type: "object", Properties: append(fields, talkProperties(talk, len(known.Speeches) > 0)...), Required: []string{"action"}},
	}
}

func (m *model) moveForm(view *engine.View) *llm.Form {
	switch m.Answer {
	case AnswerSchema:
		return moveSchema(view, m.known.HasSpeech(view.LegalActions))
	case AnswerTool:
		return moveTool(m.known, view.Talk)
	}
	return nil
}

func (m *model) remarkForm(view *engine.View) *llm.Form {
	if m.Answer == AnswerText {
		return nil
	}
	return &llm.Form{Name: "say", Description: "Say a line.", AsTool: m.Answer == AnswerTool, Schema: llm.ClosedObject(talkProperties(view.Talk, false)...)}
}
