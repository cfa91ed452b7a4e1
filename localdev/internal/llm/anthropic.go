package llm

import (
	"cmp"
	"encoding/json"
	"strings"
)

// usualReplyTokens is sent when the user sets no limit, since this API needs one.
const usualReplyTokens = 4096

// anthropic is the Messages API. It caches a prompt only up to the blocks that ask.
type anthropic struct{}

func (anthropic) path(base string) string {
	return strings.TrimSuffix(strings.TrimSuffix(base, "/v1/messages"), "/v1") + "/v1/messages"
}

func (anthropic) headers(key string) map[string]string {
	headers := map[string]string{"Anthropic-Version": "2023-06-01"}
	if key != "" {
		headers["X-Api-Key"] = key
	}
	return headers
}

// textBlocks returns a block for each text, and asks for everything up to the last to be
// cached. An earlier request's entry is found again, as it ended at one of these blocks.
func textBlocks(texts ...string) (blocks []object) {
	for _, text := range texts {
		blocks = append(blocks, object{"type": "text", "text": text})
	}
	if len(blocks) > 0 {
		blocks[len(blocks)-1]["cache_control"] = object{"type": "ephemeral"}
	}
	return blocks
}

func (anthropic) encode(request Request, s settings) object {
	body := object{"max_tokens": cmp.Or(s.MaxReplyTokens, usualReplyTokens)}
	opening := textBlocks(request.History...)
	if s.refusesSystemRole {
		opening = append(textBlocks(request.System+"\n\n"), opening...)
	} else {
		body["system"] = textBlocks(request.System)
	}
	var messages []object
	for i, text := range request.Messages {
		messages, opening = append(messages, object{"role": roleOf(i), "content": append(opening, object{"type": "text", "text": text})}), nil
	}
	body["messages"] = messages
	if form := request.Form; form != nil && form.AsTool {
		body["tools"] = []object{{"name": form.Name, "description": form.Description, "input_schema": form.Schema}}
		body["tool_choice"] = object{"type": "any"}
	} else if form != nil {
		// This API refuses a schema with bounds.
		body["output_config"] = object{"format": object{"type": "json_schema", "schema": form.Schema.withoutBounds()}}
	}
	return body
}

func (anthropic) decode(body []byte) (Reply, *Error) {
	var message struct {
		Content    content
		StopReason looseString `json:"stop_reason"`
		Usage      json.RawMessage
	}
	if json.Unmarshal(body, &message) != nil || (message.StopReason == "" && !message.Content.isGiven) {
		return Reply{}, notAReply(body)
	}
	return Reply{
		Text: message.Content.text, Reasoning: message.Content.thoughts, ToolCalls: message.Content.toolCalls,
		Usage:    anthropicUsage(message.Usage),
		CutOff:   message.StopReason == "max_tokens" || message.StopReason == "model_context_window_exceeded" || message.StopReason == "pause_turn",
		Filtered: message.StopReason == "refusal",
	}, nil
}

func anthropicUsage(data []byte) Usage {
	var usage struct {
		Fresh    tokenCount `json:"input_tokens"`
		Read     tokenCount `json:"cache_read_input_tokens"`
		Written  tokenCount `json:"cache_creation_input_tokens"`
		Output   tokenCount `json:"output_tokens"`
		OfOutput struct {
			Thinking tokenCount `json:"thinking_tokens"`
		} `json:"output_tokens_details"`
	}
	_ = json.Unmarshal(data, &usage) // What cannot be read is not counted.
	input := usage.Fresh + usage.Read + usage.Written
	return Usage{
		Tokens: int(input + usage.Output), Input: int(input), Cached: int(usage.Read), CacheWrites: int(usage.Written),
		Output: int(usage.Output), Reasoning: int(min(usage.OfOutput.Thinking, usage.Output)),
	}
}
