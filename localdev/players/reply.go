package players

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/llm"
)

const (
	errNoMove     = unreadable("Your reply has no move in it.")
	errBrokenMove = unreadable("Your last move is not a valid JSON object, with double quotes and each key given once.")
	errUncertain  = unreadable("It is not certain which move you chose. Give one move, on a line of its own, with nothing after it.")
	errCutOff     = unreadable("Your reply was cut off before its end. Be brief.")
)

// actionNames are the words by which a reply may name a move outside JSON.
type actionNames struct {
	legal []engine.Choice
	all   []string // The game's, legal now or not.
}

// readMove returns the move that a reply certainly ends on, and its other words. Otherwise
// it returns an unreadable error that tells the model what was wrong.
func readMove(reply llm.Reply, names actionNames) (found move, words string, err error) {
	if reply.CutOff { // Whatever it ends on may have been one of a list.
		return nil, "", errCutOff
	}
	found, words, err = lastMove(reply.Text, names)
	if len(reply.ToolCalls) > 0 && err != nil {
		words = stripMarkup(reply.Text)
	}
	for _, arguments := range reply.ToolCalls {
		called := objectWith("action", []byte(arguments))
		if called == nil {
			return nil, "", errBrokenMove
		}
		if found != nil && !sameMove(found, called) {
			return nil, "", errUncertain
		}
		found, err = called, nil
	}
	return found, words, err
}

// lastMove is readMove for free text. It never falls back on an earlier move, which may be
// just what the model decided against.
func lastMove(reply string, names actionNames) (found move, words string, err error) {
	said := findMentions(reply, "action")
	said.takeBareName(names)
	if len(said.mentions) == 0 {
		return nil, "", errNoMove
	}
	switch last := said.mentions[len(said.mentions)-1]; {
	case last.fields == nil:
		return nil, "", errBrokenMove
	case !said.endsOnItsLastMention(names):
		return nil, "", errUncertain
	case last.isBare():
		return last.fields, stripMarkup(reply), nil
	default:
		return last.fields, stripMarkup(reply[:last.at] + reply[last.at+last.end-last.start:]), nil
	}
}

var (
	bareWord   = regexp.MustCompile("^[ \t]*[*_`\"]*([\\w-]+)[*_`\".!]*$")
	listedWord = regexp.MustCompile(`^[\W\d]*([\w-]+)\W*$`)
)

// takeBareName counts a last line that is only an action's name as a mention,
// unless it ends a list of them. One that repeats the move before it is dropped.
func (s *visibleReply) takeBareName(names actionNames) {
	nameIn := func(line string, form *regexp.Regexp) string {
		if word := form.FindStringSubmatch(line[:min(len(line), longestTag)]); word != nil && slices.Contains(names.all, strings.ToLower(word[1])) {
			return strings.ToLower(word[1])
		}
		return ""
	}
	before, line := cutLastLine(s.text)
	_, lineBefore := cutLastLine(before)
	name := nameIn(line, bareWord)
	if name == "" || nameIn(lineBefore, listedWord) != "" {
		return
	}
	if n := len(s.mentions); n > 0 && s.mentions[n-1].end > len(before) {
		return // The line is inside a broken move.
	} else if n > 0 && s.mentions[n-1].fields.action() == name {
		s.text = before
		return
	}
	bare := moveOf(engine.Move{Action: engine.Action{Name: name}})
	s.mentions = append(s.mentions, mention{fields: bare, start: len(before), end: len(s.text), at: -1})
}

// cutLastLine splits a text before its last line that is not blank.
func cutLastLine(text string) (before, line string) {
	text = strings.TrimRight(text, " \t\r\n`")
	start := strings.LastIndexByte(text, '\n') + 1
	return text[:start], text[start:]
}

// readRemark returns the last object that has a "say", or nil. Free text is
// never said aloud, since it may be reasoning about the model's own secrets.
func readRemark(reply llm.Reply) move {
	if n := len(reply.ToolCalls); n > 0 {
		return objectWith("say", []byte(reply.ToolCalls[n-1]))
	}
	if said := findMentions(reply.Text, "say"); len(said.mentions) > 0 {
		return said.mentions[len(said.mentions)-1].fields
	}
	return nil
}

// messageIn removes the talk from an answer and returns it, so that talk which the server
// would refuse cannot cost the move. A whisper that cannot be delivered is dropped, and
// never said aloud.
func messageIn(answer move, view *engine.View) engine.Message {
	say, listener := cmp.Or(answer.takeText("say"), answer.takeText("message")), strings.Trim(string(answer.take("to")), `" `)
	if view.Talk == engine.TalkNone || say == "" {
		return engine.Message{}
	}
	if slices.Contains([]string{"", "0", "all", "everyone", "table"}, strings.ToLower(listener)) {
		return engine.Message{Text: keepStart(say)}
	}
	for _, seat := range view.Seats {
		number := strconv.Itoa(seat.Seat)
		isListener := listener == number || listener == number+".0" || strings.EqualFold(listener, "seat "+number)
		if isListener && seat.Seat != *view.You && view.Talk == engine.TalkWhispers {
			return engine.Message{Text: keepStart(say), To: seat.Seat}
		}
	}
	return engine.Message{}
}
