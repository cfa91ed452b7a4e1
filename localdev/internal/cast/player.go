// Package cast describes the players of a match or a table, as a file or the flags give them.
package cast

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
	"github.com/parlor/parlor/localdev/players"
)

// Player is one entry of a players file.
type Player struct {
	Name string `json:"name"`

	// Seat is one of players.SeatForms. Model is short for llm:MODEL.
	Seat  string `json:"seat"`
	Model string `json:"model,omitempty"`

	// With no URL, a model follows its API's usual variables. With one, it is
	// sent only the key in the environment variable that KeyVariable names.
	URL         string `json:"url,omitempty"`
	KeyVariable string `json:"key_variable,omitempty"`

	Prompt         string          `json:"prompt,omitempty"`
	Temperature    *float64        `json:"temperature,omitempty"`
	MaxReplyTokens int             `json:"max_reply_tokens,omitempty"`
	Extra          *map[string]any `json:"extra,omitempty"` // A pointer keeps a Player comparable.
	Price          *llm.Price      `json:"price,omitempty"`
	Manner
}

// Manner is how a model is asked. Flags give it to each model that has none of its own.
type Manner struct {
	Memory       string `json:"memory,omitempty"`
	MemoryTokens int    `json:"memory_tokens,omitempty"`
	Answer       string `json:"answer,omitempty"`
	Remarks      *int   `json:"remarks,omitempty"`
}

// Or returns the manner with each field that is not set taken from usual.
func (m Manner) Or(usual Manner) Manner {
	return Manner{
		Memory: lowerTrimmed(cmp.Or(m.Memory, usual.Memory)), MemoryTokens: cmp.Or(m.MemoryTokens, usual.MemoryTokens),
		Answer: lowerTrimmed(cmp.Or(m.Answer, usual.Answer)), Remarks: cmp.Or(m.Remarks, usual.Remarks),
	}
}

func lowerTrimmed(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

// Kind returns the seat's prefix, such as cmd.
func (p Player) Kind() string {
	kind, _, _ := strings.Cut(p.Seat, ":")
	return kind
}

// IsModel reports whether the player is a chat model, of either API.
func (p Player) IsModel() bool {
	_, ok := llm.APIs[p.Kind()]
	return ok
}

// Bot returns the name of a house bot, or "" for any other player.
func (p Player) Bot() string {
	if name, ok := strings.CutPrefix(p.Seat, "bot:"); ok {
		return name
	}
	return ""
}

// Settle checks the players, and returns them with their defaults filled in and a distinct
// name each. Models take what their own manner leaves out from usual.
func Settle(given []Player, usual Manner) ([]Player, error) {
	if err := (Player{Manner: usual.Or(Manner{})}).Config().CheckModelSettings(); err != nil {
		return nil, err
	}
	field := slices.Clone(given)
	for i := range field {
		p := &field[i]
		if err := p.settle(usual); err != nil {
			return nil, fmt.Errorf("player %d: %w", i+1, err)
		}
		isTaken := func(other Player) bool { return other.Name == p.Name }
		if p.Name != "" && slices.ContainsFunc(field[:i], isTaken) {
			return nil, fmt.Errorf("two players have the name %s", engine.Quote(p.Name))
		}
		if p.Name == "" {
			p.Name = p.Seat
			for n := 2; slices.ContainsFunc(field[:i], isTaken) || slices.ContainsFunc(given, isTaken); n++ {
				p.Name = fmt.Sprintf("%s #%d", p.Seat, n)
			}
		}
	}
	return field, nil
}

func (p *Player) settle(usual Manner) error {
	for _, text := range []*string{&p.Name, &p.Seat, &p.Model, &p.URL, &p.KeyVariable} {
		*text = strings.TrimSpace(*text)
	}
	if (p.Seat == "") == (p.Model == "") {
		return errors.New(`give either a "seat" (` + players.SeatForms + `) or a "model"`)
	}
	p.Seat, p.Model = cmp.Or(p.Seat, "llm:"+p.Model), ""
	if kind, rest, ok := strings.Cut(p.Seat, ":"); ok {
		p.Seat = lowerTrimmed(kind) + ":" + strings.TrimSpace(rest)
	}
	switch {
	case p.IsModel():
		if err := p.settleModel(usual); err != nil {
			return err
		}
	case p.URL+p.KeyVariable != "" || p.Price != nil:
		return errors.New(`"url", "key_variable" and "price" are for llm: seats and anthropic: seats`)
	case p.Kind() == "bot":
		p.Seat = lowerTrimmed(p.Seat)
	}
	_, err := players.New(p.Config())
	return err
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

func (p *Player) settleModel(usual Manner) error {
	if p.Manner = p.Or(usual); p.Extra != nil && len(*p.Extra) == 0 {
		p.Extra = nil
	}
	switch {
	case p.KeyVariable == "":
	case !variableName.MatchString(p.KeyVariable):
		return errors.New(`"key_variable" is the name of an environment variable, such as OPENAI_API_KEY, and not the key itself`)
	case strings.TrimSpace(os.Getenv(p.KeyVariable)) == "" && p.KeyVariable != strings.ToUpper(p.KeyVariable):
		return errors.New(`the environment variable that its "key_variable" names is not set`) // That may be a pasted key.
	case strings.TrimSpace(os.Getenv(p.KeyVariable)) == "":
		return fmt.Errorf(`its "key_variable", %s, is not set in the environment`, p.KeyVariable)
	}
	if api := llm.APIs[p.Kind()]; p.URL == "" {
		p.URL = cmp.Or(strings.TrimSpace(os.Getenv(api.URLVariable)), api.UsualURL)
		if p.KeyVariable == "" && strings.TrimSpace(os.Getenv(api.KeyVariable)) != "" {
			p.KeyVariable = api.KeyVariable
		}
	}
	if p.Price == nil {
		return nil
	}
	return p.Price.Check()
}

// Config returns the config for players.New, with the key read from the environment.
func (p Player) Config() players.Config {
	return players.Config{
		Seat: p.Seat, BaseURL: p.URL, APIKey: os.Getenv(p.KeyVariable),
		Persona: p.Prompt, Temperature: p.Temperature, MaxReplyTokens: p.MaxReplyTokens, Extra: *cmp.Or(p.Extra, new(map[string]any)),
		Memory: p.Memory, MemoryTokens: p.MemoryTokens, Answer: p.Answer, Remarks: *cmp.Or(p.Remarks, new(0)),
	}
}
