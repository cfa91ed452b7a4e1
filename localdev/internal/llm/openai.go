package llm

import (
	"cmp"
	"encoding/json"
	"strings"
)

// openAI is the Chat Completions API. Its endpoints cache a prompt's start unasked.
type openAI struct{}

func (openAI) path(base string) string {
	return strings.TrimSuffix(base, "/chat/completions") + "/chat/completions"
}

func (openAI) headers(key string) map[string]string {
	if key == "" {
		return nil
	}
	return map[string]string{"Authorization": "Bearer " + key}
}

func (openAI) encode(request Request, s settings) object {
	var messages []object
	opening := strings.Join(request.History, "")
	if s.refusesSystemRole {
		opening = request.System + "\n\n" + opening
	} else {
		messages = append(messages, object{"role": "system", "content": request.System})
	}
	for i, text := range request.Messages {
		messages, opening = append(messages, object{"role": roleOf(i), "content": opening + text}), ""
	}
	body := object{"messages": messages}
	if s.MaxReplyTokens > 0 && s.refusesMaxTokens {
		body["max_completion_tokens"] = s.MaxReplyTokens
	} else if s.MaxReplyTokens > 0 {
		body["max_tokens"] = s.MaxReplyTokens
	}
	if form := request.Form; form != nil && form.AsTool {
		body["tools"] = []object{{"type": "function", "function": object{"name": form.Name, "description": form.Description, "parameters": form.Schema}}}
		body["tool_choice"] = "required"
	} else if form != nil {
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": form.Name, "strict": true, "schema": form.Schema}}
	}
	return body
}

type openAIFunction struct{ Arguments json.RawMessage }

type openAICompletion struct {
	Choices []struct {
		FinishReason looseString `json:"finish_reason"`
		Error        json.RawMessage
		Message      *struct {
			Content          content
			Refusal          looseString
			Reasoning        looseString
			ReasoningContent looseString                         `json:"reasoning_content"`
			ToolCalls        []struct{ Function openAIFunction } `json:"tool_calls"`
			FunctionCall     *openAIFunction                     `json:"function_call"`
		}
	}
	Usage json.RawMessage
}

func (openAI) decode(body []byte) (Reply, *Error) {
	var completion openAICompletion
	if json.Unmarshal(body, &completion) != nil || len(completion.Choices) == 0 {
		return Reply{}, notAReply(body)
	}
	choice, reply := completion.Choices[0], Reply{Usage: openAIUsage(completion.Usage)}
	if isSet(choice.Error) {
		return reply, failureMidway(choice.Error)
	}
	switch reason := strings.ToLower(string(choice.FinishReason)); reason {
	case "error", "abort", "insufficient_system_resource", "network_error":
		return reply, &Error{Kind: Down, Detail: "the reply ended with " + reason}
	case "malformed_function_call":
		return reply, nil
	case "length", "max_tokens", "model_length":
		reply.CutOff = true
	case "content_filter", "safety", "sensitive", "recitation":
		reply.Filtered = true
		return reply, nil
	}
	message := choice.Message
	if message == nil {
		return reply, notAReply(body)
	}
	reply.Text, reply.ToolCalls = cmp.Or(message.Content.text, string(message.Refusal)), message.Content.toolCalls
	reply.Reasoning = cmp.Or(string(message.ReasoningContent), string(message.Reasoning), message.Content.thoughts)
	for _, call := range message.ToolCalls {
		reply.ToolCalls = append(reply.ToolCalls, arguments(call.Function.Arguments))
	}
	if call := message.FunctionCall; call != nil && isSet(call.Arguments) {
		reply.ToolCalls = append(reply.ToolCalls, arguments(call.Arguments))
	}
	return reply, nil
}

func openAIUsage(data []byte) Usage {
	var usage struct {
		Prompt     tokenCount `json:"prompt_tokens"`
		Completion tokenCount `json:"completion_tokens"`
		Total      tokenCount `json:"total_tokens"`
		CacheHits  tokenCount `json:"prompt_cache_hit_tokens"`
		OfPrompt   struct {
			Cached tokenCount `json:"cached_tokens"`
		} `json:"prompt_tokens_details"`
		OfCompletion struct {
			Reasoning tokenCount `json:"reasoning_tokens"`
		} `json:"completion_tokens_details"`
	}
	_ = json.Unmarshal(data, &usage) // What cannot be read is not counted.
	output := usage.Completion
	if usage.Prompt > 0 { // Some endpoints count reasoning in the total alone.
		output = max(output, usage.Total-usage.Prompt)
	}
	return Usage{
		Tokens: int(max(usage.Total, usage.Prompt+output)), Input: int(usage.Prompt), Output: int(output),
		Cached:    int(min(max(usage.OfPrompt.Cached, usage.CacheHits), usage.Prompt)),
		Reasoning: int(min(usage.OfCompletion.Reasoning, output)),
	}
}
