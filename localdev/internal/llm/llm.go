// Package llm calls a chat model, through OpenAI's Chat Completions API or
// Anthropic's Messages API, as their many imitators really serve them.
package llm

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
)

// API is a way to talk to an endpoint.
type API struct {
	// URLVariable and KeyVariable are the environment variables that its users know.
	URLVariable, KeyVariable string
	UsualURL                 string

	dialect dialect
}

// APIs are by the prefix of the seats that use them.
var APIs = map[string]API{
	"llm":       {"OPENAI_BASE_URL", "OPENAI_API_KEY", "https://api.openai.com/v1", openAI{}},
	"anthropic": {"ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY", "https://api.anthropic.com", anthropic{}},
}

type object = map[string]any

// dialect is what differs between the APIs.
type dialect interface {
	path(base string) string
	headers(key string) map[string]string
	encode(request Request, settings settings) object
	decode(body []byte) (Reply, *Error)
}

// Config describes one model at one endpoint.
type Config struct {
	API                 API
	BaseURL, Key, Model string

	// Temperature and MaxReplyTokens are left to the endpoint when nil or 0.
	Temperature    *float64
	MaxReplyTokens int

	// Extra is merged into each request. A null in it removes a field.
	Extra map[string]any
}

// settings is a Config, with what the endpoint has shown that it needs.
type settings struct {
	Config
	refusesMaxTokens, refusesSystemRole bool
}

// Request is one conversation.
type Request struct {
	System string

	// History opens the first message. A later request begins with the same
	// parts, so the endpoint is asked to cache them.
	History []string

	// Messages are the user's and the model's by turns, from the user's.
	Messages []string

	// Form, if set, asks for JSON.
	Form *Form
}

// Form is the JSON that a reply must be, or the tool that it must call.
type Form struct {
	Name, Description string
	Schema            *Schema
	AsTool            bool
}

// Reply is what a model gave.
type Reply struct {
	Text, Reasoning string
	ToolCalls       []string // The arguments of each, as JSON.
	Usage           Usage

	CutOff   bool // A limit on its length ended it.
	Filtered bool // The endpoint's filter ended it.
}

// Client calls one model at one endpoint. It is safe for concurrent use.
type Client struct {
	config Config
	url    *url.URL

	refusesMaxTokens, refusesSystemRole atomic.Bool
}

// New returns a client, or an error if the config is not valid. It calls no endpoint.
func New(config Config) (*Client, error) {
	base, err := url.Parse(config.BaseURL)
	switch t := config.Temperature; {
	case err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https"):
		return nil, errors.New("the model's base URL must look like http://127.0.0.1:8000/v1")
	case t != nil && !(*t >= 0 && *t <= 2):
		return nil, fmt.Errorf("the temperature must be from 0 to 2, not %v", *t)
	case config.MaxReplyTokens < 0:
		return nil, fmt.Errorf("the limit on a reply's tokens cannot be %d", config.MaxReplyTokens)
	}
	if config.Key = strings.TrimSpace(config.Key); strings.ContainsFunc(config.Key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, errors.New("the API key has a line break, or another character that no key has")
	}
	for _, name := range []string{"model", "messages", "system", "stream"} {
		if value, ok := config.Extra[name]; ok && value != false {
			return nil, fmt.Errorf(`"extra" cannot set %q`, name)
		}
	}
	base.Path, base.RawPath = config.API.dialect.path(strings.TrimRight(base.Path, "/")), ""
	return &Client{config: config, url: base}, nil
}

// String names the model and its host, and never the rest of the URL, which may hold a key.
func (c *Client) String() string {
	return fmt.Sprintf("the model %q at %s", c.config.Model, c.url.Host)
}

func roleOf(message int) string { return [...]string{"user", "assistant"}[message%2] }

// merge applies a JSON merge patch (RFC 7396), and leaves the patch as it is.
func merge(target, patch object) object {
	for name, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(target, name)
		case object:
			inner, ok := target[name].(object)
			if _, isOtherKind := value["type"]; !ok || isOtherKind { // The fields of one type are refused in another.
				inner = object{}
			}
			target[name] = merge(inner, value)
		default:
			target[name] = value
		}
	}
	return target
}
