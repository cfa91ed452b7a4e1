package players

import (
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parlor/parlor/engine"
)

// maxReply bounds the search, which is quadratic at worst. A move is at the end.
const maxReply = 32 << 10

var (
	// landmark matches a brace, a tag around thoughts, or the key of a move.
	landmark = regexp.MustCompile(`(?i)\{|</?think(?:ing)?>|["']action["']\s*:`)

	// brokenMove matches the start of a move whose key has no quotes.
	brokenMove = regexp.MustCompile(`(?i)^\{\s*action\s*:`)

	wrapping = regexp.MustCompile("(?i)</?think(?:ing)?>|```(?:json)?")
)

const (
	errNoMove     = unreadable("Your reply has no move in it.")
	errBrokenMove = unreadable("Your last move is not a valid JSON object, with double quotes and each key given once.")
)

// lastMove returns a reply's last move outside its thoughts, and the rest of
// its words. If that move is broken it is an error, since an earlier one may be
// just what the model decided against.
func lastMove(reply string, legal []engine.Choice) (found move, rest string, err error) {
	err = errNoMove
	var start, end int
	thinking := false
	for at := max(0, len(reply)-maxReply); ; {
		mark := landmark.FindStringIndex(reply[at:])
		if mark == nil {
			break
		}
		here := reply[at+mark[0]:]
		at += mark[1]
		switch object, length := moveAt(here); {
		case strings.HasPrefix(here, "</"):
			if !thinking { // Some chat templates write the opening tag themselves.
				found, err = nil, errNoMove
			}
			thinking = false
		case here[0] == '<':
			thinking = true
		case object != nil:
			if at += length - 1; !thinking {
				found, err, start, end = object, nil, at-length, at
			}
		case !thinking && (here[0] != '{' || brokenMove.MatchString(here)):
			found, err = nil, errBrokenMove
		}
	}
	if bare := bareMove(reply, legal); bare != nil && !thinking && !sameAction(bare, found) {
		return bare, unwrap(reply), nil
	}
	if err != nil {
		return nil, "", err
	}
	return found, unwrap(reply[:start] + reply[end:]), nil
}

// moveAt reads the object that text begins with, if that names an action.
func moveAt(text string) (move, int) {
	if text[0] != '{' {
		return nil, 0
	}
	value, err := jsontext.NewDecoder(strings.NewReader(text)).ReadValue()
	if err != nil {
		return nil, 0
	}
	object, err := parseMove(value)
	if action := object.get("action"); err != nil || action == nil || action[0] == '{' {
		return nil, 0
	}
	return object, len(value)
}

// bareMove reads a last line that is nothing but the name of a legal action.
func bareMove(reply string, legal []engine.Choice) move {
	reply = strings.TrimRight(reply, " \t\r\n`")
	word := strings.Trim(reply[strings.LastIndexByte(reply, '\n')+1:], " \t*`\".!")
	for _, choice := range legal {
		if strings.EqualFold(word, choice.Name) {
			return moveOf(engine.Move{Action: engine.Action{Name: choice.Name}})
		}
	}
	return nil
}

// sameAction lets a closing "Raise!" stand for the whole move before it.
func sameAction(a, b move) bool {
	return strings.EqualFold(string(a.get("action")), string(b.get("action")))
}

func unwrap(text string) string { return strings.TrimSpace(wrapping.ReplaceAllString(text, "")) }
