package players

import (
	"context"
	"strings"

	"github.com/parlor/parlor/localdev/internal/llm"
)

// A rehearsal takes each reply for a few sentences of reasoning and a line of talk.
const (
	standInReasoning = "A few sentences of thought about the dice, the price of staying in, and how the others have played. "
	standInLine      = "A short line for the table, in character, which answers the one before it."

	// RehearsedReplyTokens is what a rehearsal counts for each reply.
	RehearsedReplyTokens = 100

	// bytesPerProseToken suits a whole prompt, which is mostly the rules.
	bytesPerProseToken = 4
)

// standIn takes an endpoint's place in one game. It plays the first choice,
// which stays in the hand, and has a cache that always hits.
type standIn struct{ lastPrompt string }

func (s *standIn) complete(_ context.Context, request llm.Request) (llm.Reply, *llm.Error) {
	prompt := request.System + strings.Join(request.History, "") + strings.Join(request.Messages, "")
	usage := llm.Usage{Input: len(prompt) / bytesPerProseToken, Cached: sharedStart(prompt, s.lastPrompt) / bytesPerProseToken, Output: RehearsedReplyTokens}
	usage.Tokens, usage.CacheWrites, s.lastPrompt = usage.Input+usage.Output, usage.Input-usage.Cached, prompt
	_, choices, _ := strings.Cut(request.Messages[0], "\nIt is your turn.")
	fields := strings.TrimSuffix(exampleMove.FindString(choices), "}") + ","
	if choices == "" {
		fields = "{"
	}
	return llm.Reply{Text: strings.Repeat(standInReasoning, 3) + "\n" + fields + `"say":"` + standInLine + `"}`, Usage: usage}, nil
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}
