package players

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

// A rehearsal takes each reply for a few sentences of reasoning and a line of talk.
const (
	standInReasoning = "A few sentences of thought about the odds, the price of each choice, and how the others have played. "
	standInLine      = "A short line for the table, in character, which answers the one before it."

	// RehearsedReplyTokens is what a rehearsal counts for each reply.
	RehearsedReplyTokens = 100

	// bytesPerProseToken suits a whole prompt, which is mostly the rules.
	bytesPerProseToken = 4
)

// rehearsalModel is a model with no endpoint. It plays as the caller bot does, and has
// a cache that always hits.
type rehearsalModel struct {
	*model
	lastPrompt string
	next       move // What the next reply plays, if it is asked for a move.
}

func rehearse(m *model) *rehearsalModel {
	s := &rehearsalModel{model: m, next: move{}}
	m.complete = s.reply
	return s
}

func (s *rehearsalModel) answer(ctx context.Context, view *engine.View, refusal string) (move, error) {
	s.next = moveOf(engine.Move{Action: engine.Info{}.Bot("caller")(view, nil)})
	defer clear(s.next)
	return s.model.answer(ctx, view, refusal)
}

func (s *rehearsalModel) reply(_ context.Context, request llm.Request) (llm.Reply, *llm.Error) {
	prompt := request.System + strings.Join(request.History, "") + strings.Join(request.Messages, "")
	usage := llm.Usage{Input: len(prompt) / bytesPerProseToken, Cached: sharedStart(prompt, s.lastPrompt) / bytesPerProseToken, Output: RehearsedReplyTokens}
	usage.Tokens, usage.CacheWrites, s.lastPrompt = usage.Input+usage.Output, usage.Input-usage.Cached, prompt
	s.next.setText("say", standInLine)
	fields, _ := json.Marshal(s.next) // Each field is JSON already.
	return llm.Reply{Text: strings.Repeat(standInReasoning, 3) + "\n" + string(fields), Usage: usage}, nil
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
