package players

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

// These bounds keep a small model from writing until it is cut off.
const (
	longestReasoning = 1000
	longestLine      = 300
)

// vocabulary is a game's actions and their arguments, as far as they are known.
type vocabulary struct{ actions, arguments []string }

var exampleMove = regexp.MustCompile(`\{"action":[^{}]*\}`)

// vocabularyOf reads the examples in a game's rules.
func vocabularyOf(rules string) (v vocabulary) {
	for _, example := range exampleMove.FindAllString(rules, -1) {
		var choice engine.Choice
		if json.Unmarshal([]byte(example), &choice) == nil {
			v.learn(choice)
		}
	}
	return v
}

func (v *vocabulary) learn(choices ...engine.Choice) {
	add := func(known []string, names ...string) []string {
		return slices.Compact(slices.Sorted(slices.Values(append(known, names...))))
	}
	for _, choice := range choices {
		v.actions, v.arguments = add(v.actions, choice.Name), add(v.arguments, slices.Collect(maps.Keys(choice.Args))...)
	}
}

func property(name string, schema llm.Schema) llm.Property {
	return llm.Property{Name: name, Schema: &schema}
}

var reasoningProperty = property("reasoning", llm.Schema{Type: "string", MaxLength: longestReasoning, Description: "Your private thoughts, in brief."})

func talkProperties(talk engine.Talk) []llm.Property {
	say := property("say", llm.Schema{Type: "string", MaxLength: longestLine, Description: "A short line for the table, or empty."})
	to := property("to", llm.Schema{Type: "integer", Description: "The seat to whisper that line to, or 0 for everyone."})
	return map[engine.Talk][]llm.Property{engine.TalkPublic: {say}, engine.TalkWhispers: {say, to}}[talk]
}

// moveSchema allows the legal choices. They are one level down, with one branch
// for each action, since OpenAI's API refuses an anyOf at the top, or two branches that begin alike.
func moveSchema(view *engine.View) *llm.Form {
	var legal vocabulary
	legal.learn(view.LegalActions...)
	var branches []*llm.Schema
	for _, action := range legal.actions {
		choices := slices.DeleteFunc(slices.Clone(view.LegalActions), func(choice engine.Choice) bool { return choice.Name != action })
		fields := []llm.Property{property("action", llm.Schema{Type: "string", Enum: []any{action}})}
		for _, name := range slices.Sorted(maps.Keys(choices[0].Args)) {
			fields = append(fields, property(name, argumentSchema(name, choices)))
		}
		branches = append(branches, llm.ClosedObject(fields...))
	}
	fields := append([]llm.Property{reasoningProperty, property("move", llm.Schema{AnyOf: branches})}, talkProperties(view.Talk)...)
	return &llm.Form{Name: "move", Schema: llm.ClosedObject(fields...)}
}

// argumentSchema allows what any of one action's choices does.
func argumentSchema(name string, choices []engine.Choice) llm.Schema {
	var values []any
	least, most, isRange := choices[0].Args[name], choices[0].Args[name], false
	for _, choice := range choices {
		value := choice.Args[name]
		if !slices.Contains(values, any(value)) {
			values = append(values, value)
		}
		if least, most = min(least, value), max(most, value); name == engine.Amount && choice.Max > choice.Min {
			most, isRange = max(most, choice.Max), true
		}
	}
	if !isRange {
		return llm.Schema{Type: "integer", Enum: values}
	}
	return llm.Schema{Type: "integer", Minimum: &least, Maximum: &most, Description: fmt.Sprintf("From %d to %d.", least, most)}
}

// moveTool is the same at every turn, since a change of tools empties an endpoint's cache.
func moveTool(known vocabulary, talk engine.Talk) *llm.Form {
	action := llm.Schema{Type: "string"}
	for _, name := range known.actions {
		action.Enum = append(action.Enum, name)
	}
	fields := []llm.Property{reasoningProperty, property("action", action)}
	for _, name := range known.arguments {
		fields = append(fields, property(name, llm.Schema{Type: "integer", Description: "Only for an action that takes it."}))
	}
	return &llm.Form{
		Name: "move", Description: "Play one of the choices that the referee lists.", AsTool: true,
		Schema: &llm.Schema{Type: "object", Properties: append(fields, talkProperties(talk)...), Required: []string{"action"}},
	}
}

func (m *model) moveForm(view *engine.View) *llm.Form {
	switch m.Answer {
	case AnswerSchema:
		return moveSchema(view)
	case AnswerTool:
		return moveTool(m.known, view.Talk)
	}
	return nil
}

func (m *model) remarkForm(view *engine.View) *llm.Form {
	if m.Answer == AnswerText {
		return nil
	}
	return &llm.Form{Name: "say", Description: "Say a line.", AsTool: m.Answer == AnswerTool, Schema: llm.ClosedObject(talkProperties(view.Talk)...)}
}
