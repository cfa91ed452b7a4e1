package players

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

const (
	firstBackoff = 250 * time.Millisecond
	lastBackoff  = 30 * time.Second

	// longestRetryAfter leaves room to add a backoff without overflow.
	longestRetryAfter = 1e9 * time.Second

	// downAfter is how many failures, other than 429s, show that an endpoint is down.
	downAfter = 4

	// callTimeout ends a call that hangs at a table with very long turns.
	callTimeout = 10 * time.Minute
)

// endpoint is one model at one URL, shared by all of a player's games.
type endpoint struct {
	model  string
	config Config
	host   string
	chat   openai.ChatCompletionService

	// OpenAI's newer models refuse max_tokens, which is all that some other servers know.
	refusesMaxTokens atomic.Bool
}

type completion struct {
	text, reasoning string
	tokens          int
	cutShort        bool
	declined        bool // The endpoint works, but would not read this conversation.
}

func newEndpoint(model string, config Config) (*endpoint, error) {
	base, err := url.Parse(config.BaseURL)
	switch t := config.Temperature; {
	case err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https"):
		return nil, errors.New("the model's base URL must look like http://127.0.0.1:8000/v1")
	case t != nil && !(*t >= 0 && *t <= 2):
		return nil, fmt.Errorf("the temperature must be from 0 to 2, not %v", *t)
	case config.MaxReplyTokens < 0:
		return nil, fmt.Errorf("the limit on a reply's tokens cannot be %d", config.MaxReplyTokens)
	}
	config.APIKey = strings.TrimSpace(config.APIKey)
	options := []option.RequestOption{option.WithBaseURL(config.BaseURL), option.WithMaxRetries(0), option.WithRequestTimeout(callTimeout)}
	if config.APIKey != "" {
		options = append(options, option.WithAPIKey(config.APIKey))
	}
	return &endpoint{model: model, config: config, host: base.Host, chat: openai.NewChatCompletionService(options...)}, nil
}

// complete retries until ctx ends, or the endpoint proves to be down.
func (e *endpoint) complete(ctx context.Context, messages []openai.ChatCompletionMessageParamUnion, log *slog.Logger) (completion, error) {
	failures := 0
	for backoff := firstBackoff; ; backoff = min(2*backoff, lastBackoff) {
		reply, err := e.callOrProbe(ctx, messages, log)
		if err == nil {
			return reply, nil
		}
		if ctx.Err() != nil {
			return completion{}, e.giveUp("The model did not answer in time.", "it gave no reply")
		}
		cause := e.explain(err)
		delay := backoff/2 + rand.N(backoff/2)
		switch refusal, _ := errors.AsType[*openai.Error](err); {
		case refusal != nil && isMisconfigured(refusal):
			return completion{}, fmt.Errorf("%s refused the model %q (check the API key, the model's name and the base URL): %s", e.host, e.model, cause)
		case refusal != nil && refusal.StatusCode == http.StatusTooManyRequests:
			delay += retryAfter(refusal.Response.Header)
		default:
			failures++
		}
		log.Warn("a call to the model failed", "why", cause)
		if deadline, _ := ctx.Deadline(); failures == downAfter || time.Until(deadline) < delay {
			return completion{}, e.giveUp("The model's endpoint was down or busy.", cause)
		}
		select {
		case <-ctx.Done():
		case <-time.After(delay):
		}
	}
}

// callOrProbe tells a bad setting from a filter that a rival's words set off,
// which must not be a way to unseat a model. After a refusal that could be
// either, it sends the instructions with no position.
func (e *endpoint) callOrProbe(ctx context.Context, messages []openai.ChatCompletionMessageParamUnion, log *slog.Logger) (completion, error) {
	reply, err := e.call(ctx, messages)
	if refusal, ok := errors.AsType[*openai.Error](err); !ok || !mayBeAboutContent(refusal) {
		return reply, err
	}
	log.Warn("the model's endpoint refused a position", "why", e.explain(err))
	probe, err := e.call(ctx, []openai.ChatCompletionMessageParamUnion{messages[0], openai.UserMessage("Reply with the one word: ready")})
	return completion{tokens: probe.tokens, declined: true}, err
}

func (e *endpoint) giveUp(why noAnswer, cause string) error {
	if e.config.Patient {
		return fmt.Errorf("the model %q at %s is down, or busy for longer than a turn: %s", e.model, e.host, cause)
	}
	return why
}

func (e *endpoint) call(ctx context.Context, messages []openai.ChatCompletionMessageParamUnion) (completion, error) {
	params := openai.ChatCompletionNewParams{Model: e.model, Messages: messages}
	if e.config.Temperature != nil {
		params.Temperature = openai.Float(*e.config.Temperature)
	}
	if limit := int64(e.config.MaxReplyTokens); limit > 0 && e.refusesMaxTokens.Load() {
		params.MaxCompletionTokens = openai.Int(limit)
	} else if limit > 0 {
		params.MaxTokens = openai.Int(limit)
	}
	response, err := e.chat.New(ctx, params)
	if refusal, ok := errors.AsType[*openai.Error](err); ok && refusal.Param == "max_tokens" && params.MaxTokens.Valid() {
		e.refusesMaxTokens.Store(true)
		return e.call(ctx, messages)
	}
	if err != nil {
		return completion{}, err
	}
	if response == nil || len(response.Choices) == 0 {
		return completion{}, errors.New("its reply is not a chat completion")
	}
	choice, usage := response.Choices[0], response.Usage
	var thoughts struct {
		Content   string `json:"reasoning_content"`
		Reasoning string `json:"reasoning"`
	}
	_ = json.Unmarshal([]byte(choice.Message.RawJSON()), &thoughts) // Only some servers send these.
	return completion{
		text: choice.Message.Content, reasoning: strings.TrimSpace(cmp.Or(thoughts.Content, thoughts.Reasoning)),
		tokens: int(max(usage.TotalTokens, usage.PromptTokens+usage.CompletionTokens)), cutShort: choice.FinishReason == "length",
	}, nil
}

func mayBeAboutContent(refusal *openai.Error) bool {
	switch refusal.StatusCode {
	case http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusUnavailableForLegalReasons:
		return true
	}
	return false
}

// isMisconfigured reports a refusal that no retry will mend.
func isMisconfigured(refusal *openai.Error) bool {
	switch status := refusal.StatusCode; status {
	case http.StatusTooManyRequests:
		return refusal.Code == "insufficient_quota"
	case http.StatusRequestTimeout, http.StatusConflict:
		return false
	default:
		return status < http.StatusInternalServerError
	}
}

// explain leaves out the URL and the key. A 401's message is never shown, as it
// may quote a part of the key.
func (e *endpoint) explain(err error) string {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	text := err.Error()
	if refusal, ok := errors.AsType[*openai.Error](err); ok {
		text = fmt.Sprintf("%d %s", refusal.StatusCode, http.StatusText(refusal.StatusCode))
		if refusal.StatusCode != http.StatusUnauthorized && refusal.Message != "" {
			text += ": " + refusal.Message
		}
	}
	if key := e.config.APIKey; key != "" {
		text = strings.ReplaceAll(text, key, "[key]")
	}
	return fmt.Sprintf("%.300q", text)
}

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestRetryAfter.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(max(0, time.Until(at)), longestRetryAfter)
	}
	return 0
}
