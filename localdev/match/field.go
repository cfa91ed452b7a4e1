package match

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	strictjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/players"
)

// Player is one of a match's field, as a players file gives it.
type Player struct {
	Name string `json:"name"`

	// Seat is bot:NAME, cmd:COMMAND or llm:MODEL. Model is short for the last.
	Seat  string `json:"seat"`
	Model string `json:"model,omitempty"`

	// With no URL, a model follows OPENAI_BASE_URL and OPENAI_API_KEY. With one,
	// it is sent only the key in the environment variable that KeyVariable names.
	URL         string `json:"url,omitempty"`
	KeyVariable string `json:"key_variable,omitempty"`

	Prompt         string   `json:"prompt,omitempty"`
	Temperature    *float64 `json:"temperature,omitempty"`
	MaxReplyTokens int      `json:"max_reply_tokens,omitempty"`
}

const playerFields = "name, seat, model, url, key_variable, prompt, temperature and max_reply_tokens"

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// ReadPlayers reads a JSON list of players, bare or as an object's "players".
func ReadPlayers(path string) ([]Player, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the players: %w", err)
	}
	var file struct {
		Players []Player `json:"players"`
	}
	var into any = &file.Players
	if data = asUTF8(data); bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		into = &file
	}
	if err := strictjson.Unmarshal(data, into, strictjson.RejectUnknownMembers(true)); err != nil {
		return nil, fmt.Errorf("%s: %s", path, explainJSON(data, err))
	}
	if len(file.Players) == 0 {
		return nil, fmt.Errorf("%s lists no players", path)
	}
	return file.Players, nil
}

// asUTF8 undoes the byte order marks, and the UTF-16, that Windows writes.
func asUTF8(data []byte) []byte {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(data) >= 2 && order.Uint16(data) == 0xFEFF {
			var units []uint16
			for rest := data[2:]; len(rest) >= 2; rest = rest[2:] {
				units = append(units, order.Uint16(rest))
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF"))
}

// explainJSON quotes no value, since a key may have been pasted in.
func explainJSON(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if wrong, ok := errors.AsType[*strictjson.SemanticError](err); ok {
		field := engine.Quote(wrong.JSONPointer.LastToken())
		if errors.Is(err, strictjson.ErrUnknownName) {
			return fmt.Sprintf("line %d has the unknown field %s; the file is a list of players, with %s", line(wrong.ByteOffset), field, playerFields)
		}
		return fmt.Sprintf("line %d has the wrong kind of value at %s; a player is an object, in which temperature is like 0.7, max_reply_tokens is like 200, and the rest is text",
			line(wrong.ByteOffset), engine.Quote(string(wrong.JSONPointer)))
	}
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf("line %d is not valid JSON: %v", line(broken.ByteOffset), broken.Err)
	}
	return "it is not valid JSON: " + err.Error()
}

func (p Player) kind() string {
	kind, _, _ := strings.Cut(p.Seat, ":")
	return kind
}

// bot returns the name of a house bot, or "" for any other player.
func (p Player) bot() string {
	if name, ok := strings.CutPrefix(p.Seat, "bot:"); ok {
		return name
	}
	return ""
}

// named returns the players in their settled form, each with a name of its own.
func named(given []Player) ([]Player, error) {
	field := slices.Clone(given)
	for i := range field {
		p := &field[i]
		if err := p.settle(); err != nil {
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

func (p *Player) settle() error {
	for _, text := range []*string{&p.Name, &p.Seat, &p.Model, &p.URL, &p.KeyVariable} {
		*text = strings.TrimSpace(*text)
	}
	if (p.Seat == "") == (p.Model == "") {
		return errors.New(`give either a "seat" (bot:NAME, cmd:COMMAND or llm:MODEL) or a "model"`)
	}
	p.Seat, p.Model = cmp.Or(p.Seat, "llm:"+p.Model), ""
	if kind, rest, ok := strings.Cut(p.Seat, ":"); ok {
		p.Seat = normal(kind) + ":" + strings.TrimSpace(rest)
	}
	switch isModel := p.kind() == "llm"; {
	case p.kind() == "bot" && p.URL+p.KeyVariable == "":
		p.Seat = normal(p.Seat)
	case !isModel && p.URL+p.KeyVariable != "":
		return errors.New(`"url" and "key_variable" are for llm: seats`)
	case p.KeyVariable != "" && !variableName.MatchString(p.KeyVariable):
		return errors.New(`"key_variable" is the name of an environment variable, such as OPENAI_API_KEY, and not the key itself`)
	case isModel && p.URL == "":
		p.URL = cmp.Or(os.Getenv("OPENAI_BASE_URL"), "https://api.openai.com/v1")
		if p.KeyVariable == "" && os.Getenv("OPENAI_API_KEY") != "" {
			p.KeyVariable = "OPENAI_API_KEY"
		}
	}
	_, err := players.New(p.config())
	return err
}

func (p Player) config() players.Config {
	return players.Config{
		Seat: p.Seat, BaseURL: p.URL, APIKey: os.Getenv(p.KeyVariable),
		Persona: p.Prompt, Temperature: p.Temperature, MaxReplyTokens: p.MaxReplyTokens,
		Patient: true, Duplicate: true,
	}
}

// printable keeps a name from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
