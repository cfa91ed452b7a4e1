package players

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// thoughtTags matches the tags around a model's thoughts, in their many spellings.
const thoughtTags = `(?i:(?:<\|?|◁)/?[\w:]{0,24}(?:think|thought|reason|reflect|scratch|analysis|monolog)[\w:]{0,24}\|?(?:>|▷))` +
	`|\[/?THINK\]|<\|channel\|>(?:analysis|final)(?:<\|message\|>)?|<\|channel>thought|<channel\|>`

// longestTag is more than thoughtTags or brokenKey can match.
const longestTag = 80

var (
	thoughtTag = regexp.MustCompile(`^(?:` + thoughtTags + `)`)
	closingTag = regexp.MustCompile(`(?i)/|\bend|final|^<channel`)

	// brokenKey matches the key of a move that is not valid JSON.
	brokenKey = regexp.MustCompile(`(?i)^(?:["'“]action["'”]|\{\s*action)\s*[:=]`)
	actionKey = regexp.MustCompile(`(?i)"\s*action\s*"\s*:`)
)

// mention is a place where a reply names a move.
type mention struct {
	fields     move // Nil if the move is broken.
	start, end int  // In the spoken text.
	at         int  // The start, in the whole reply, or -1 if it is only an action's name.
}

func (m mention) isBare() bool { return m.at < 0 }

// visibleReply is a reply without its thoughts, and the moves that it names.
type visibleReply struct {
	text     string
	mentions []mention

	endsInThought bool
}

// findMentions finds the JSON objects that have a key, outside the reply's
// thoughts. It never goes back, so it takes linear time.
func findMentions(reply, key string) (found visibleReply) {
	var text []byte
	data, decoder := []byte(reply), new(jsontext.Decoder)
	for at := 0; at < len(reply); {
		length, isMention := 1, false
		var fields move
		ahead := reply[at:min(len(reply), at+longestTag)]
		switch ahead[0] {
		case '<', '[', "◁"[0]:
			if tag := thoughtTag.FindString(ahead); tag != "" {
				closes := closingTag.MatchString(tag)
				if closes && !found.endsInThought { // Some chat templates write the opening tag themselves.
					text, found.mentions = text[:0], nil
				}
				found.endsInThought, at, text = !closes, at+len(tag), append(text, '\n')
				continue
			}
			isMention = brokenKey.MatchString(ahead)
		case '"', '\'':
			isMention = brokenKey.MatchString(ahead)
		case '{':
			var isValid bool
			if length, isValid = objectLength(decoder, data[at:]); isValid {
				fields = objectWith(key, data[at:at+length])
			}
			isMention = fields != nil || brokenKey.MatchString(ahead) || actionKey.Match(data[at:at+length])
		}
		if !found.endsInThought {
			if isMention {
				found.mentions = append(found.mentions, mention{fields, len(text), len(text) + length, at})
			}
			text = append(text, data[at:at+length]...)
		}
		at += length
	}
	found.text = string(text)
	return found
}

// objectLength measures the object that data begins with or, if that is broken,
// the part of it that is sound.
func objectLength(decoder *jsontext.Decoder, data []byte) (length int, isValid bool) {
	if !bytes.HasPrefix(bytes.TrimLeft(data[1:], " \t\r\n"), []byte(`"`)) {
		return 1, false
	}
	decoder.Reset(bytes.NewBuffer(data))
	value, err := decoder.ReadValue()
	if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return max(1, min(int(broken.ByteOffset), len(data))), false
	} else if err != nil {
		return len(data), false
	}
	return len(value), true
}

// wrappers are the fields in which models, and our own schema, put a move.
var wrappers = []string{"action", "move", "choice", "answer", "decision", "arguments", "parameters"}

// objectWith returns the object if it has the key, or else the one such object
// that it wraps, with the wrapper's talk and reasoning.
func objectWith(key string, data []byte) move {
	outer, _ := parseMove(data) // One that is broken has no fields.
	hasKey := func(object move) bool { value := object.get(key); return value != nil && value[0] != '{' }
	if hasKey(outer) {
		return outer
	}
	var found move
	for _, name := range wrappers {
		if inner, _ := parseMove(outer.get(name)); hasKey(inner) && found != nil {
			return nil
		} else if hasKey(inner) {
			found = inner
		}
	}
	for _, name := range []string{"say", "message", "to", "note", "reasoning"} {
		if value := outer.get(name); found != nil && value != nil && (found.get(name) == nil || string(found.get(name)) == `""`) {
			found.take(name)
			found[name] = value
		}
	}
	return found
}

var thoughtsAndFences = regexp.MustCompile(thoughtTags + "|```(?i:json)?")

// stripMarkup removes thought tags and code fences from a reply. Of a long one it reads
// only as much of the end as a note can hold.
func stripMarkup(text string) string {
	const mostBytes = 8 * maxText
	return strings.TrimSpace(thoughtsAndFences.ReplaceAllString(strings.ToValidUTF8(text[max(0, len(text)-mostBytes):], ""), ""))
}
