package cast

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	strictjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/bounded"
)

const (
	playerFields = "name, seat, model, url, key_variable, prompt, temperature, max_reply_tokens, memory, memory_tokens, answer, remarks, extra and price"
	priceFields  = "input, cached, cache_write and output"
)

// Read reads a JSON list of players, bare or as an object's "players".
func Read(path string) ([]Player, error) {
	data, err := bounded.ReadText(path, bounded.SmallFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read the players: %w", err)
	}
	if err := bounded.CheckJSON(data); err != nil {
		return nil, fmt.Errorf("%s is not a list of players: %w", path, err)
	}
	var file struct {
		Players []Player `json:"players"`
	}
	var into any = &file.Players
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		into = &file
	}
	if err := strictjson.Unmarshal(data, into, strictjson.RejectUnknownMembers(true), looseNumbers); err != nil {
		return nil, fmt.Errorf("%s: %s", path, explainJSON(data, err))
	}
	if len(file.Players) == 0 {
		return nil, fmt.Errorf("%s lists no players", path)
	}
	return file.Players, nil
}

// looseNumbers reads 400.0 and "400" as 400, and "0.7" as 0.7.
var looseNumbers = strictjson.WithUnmarshalers(strictjson.JoinUnmarshalers(
	strictjson.UnmarshalFunc(readNumber),
	strictjson.UnmarshalFunc(func(data []byte, into *int) error {
		var number float64
		// In much of the world "1.000" is a thousand.
		if err := readNumber(data, &number); err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 || bytes.HasSuffix(data, []byte(`.000"`)) {
			return errNotANumber
		}
		*into = int(number)
		return nil
	}),
))

var errNotANumber = errors.New("not a number")

func readNumber(data []byte, into *float64) error {
	if string(data) == "null" {
		return nil
	}
	number, err := strconv.ParseFloat(strings.Trim(string(data), `" `), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return errNotANumber
	}
	*into = number
	return nil
}

// explainJSON describes a decoding error by its line. It quotes no value, since a key may
// have been pasted in.
func explainJSON(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if wrong, ok := errors.AsType[*strictjson.SemanticError](err); ok {
		field := engine.Quote(wrong.JSONPointer.LastToken())
		switch isUnknown := errors.Is(err, strictjson.ErrUnknownName); {
		case isUnknown && wrong.JSONPointer.Parent().LastToken() == "price":
			return fmt.Sprintf("line %d has the unknown field %s; a price has %s", line(wrong.ByteOffset), field, priceFields)
		case isUnknown:
			return fmt.Sprintf("line %d has the unknown field %s; the file is a list of players, with %s", line(wrong.ByteOffset), field, playerFields)
		}
		return fmt.Sprintf("line %d has the wrong kind of value at %s; a player, its extra and its price are objects, a temperature or a price is like 0.7, "+
			"a count is like 200, and the rest is text", line(wrong.ByteOffset), engine.Quote(string(wrong.JSONPointer)))
	}
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf("line %d is not valid JSON: %v", line(broken.ByteOffset), broken.Err)
	}
	return "it is not valid JSON: " + err.Error()
}
