package players

import (
	"regexp"
	"slices"
	"strings"
)

// lead is how the words before a move present it. Only known wordings count as choosing
// it, as there is no end to the ways of naming a move without doing so.
type lead int

const (
	leadUnclear lead = iota // It is in a sentence, a list, or under a heading that may mean anything.
	leadNone                // It begins a line or a sentence.
	leadChooses             // It is given as the answer.
)

const iWill = `(?:\bI(?:['’]ll| will| shall| should| must| would|(?:['’]m| am) going to| (?:choose|chose|decide|have decided|want|have) to)?|\blet['’]s)(?: just| now)? `

var (
	sentenceEnd   = regexp.MustCompile(`[.!?]["”)]?\s|[。！？\n]`)
	endsASentence = regexp.MustCompile(`[.!?。！？]["”)]?\s*$`)
	listMark      = regexp.MustCompile(`^\s*(?:[-*•]|\w[.)])\s`)
	connective    = anyOf(`so|but|therefore|thus|hence`)

	// givesTheAnswer is how the words before an answer end.
	givesTheAnswer = regexp.MustCompile(`(?i)(?:` +
		`(?:^|[,;] )\W*(?:(?:and|here is|here['’]s|this is) )?(?:(?:my|the|our) )?(?:(?:final|best|chosen|right|correct|only|optimal) )*` +
		`(?:move|action|choice|answer|decision|play|option|json|json object|response|reply|output)(?: here)?(?: is| will be)?(?: (?:in|as|for) [\w ]+)?` +
		`|` + iWill + `(?:choose|pick|play|select|go with|go for|opt for|take|make|send)(?: th(?:is|e)(?: following)?(?: move| action)?)?` +
		`|\bI(?:['’]ll| will)|\bgoing with|^\W*(?:no[:,]|instead|actually|in JSON)|\bhere (?:it is|you go|goes)` +
		`)[:：, ]*$`)

	// statesAnAction has the action's name in one of its groups.
	statesAnAction = regexp.MustCompile(`(?i)` + iWill + `(\w+)|\b(?:decision|answer|choice|move|action|option|best)(?: is to| is|:| to) (\w+)|^\W*(\w+ing) is (?:best|better|right|the)`)

	// hypothetical makes what follows it a plan, or somebody else's words.
	hypothetical = anyOf(`if|unless|otherwise|next|later|when|normally|usually|hope|says?|said|told|wants?|why|whether`)
	givesOpinion = anyOf(`I|my|best|right|good|worth|sense|reasonable`)
	negates      = anyOf(negation)
)

// leadOf reads the words before one of the mentions.
func (s visibleReply) leadOf(i int, names actionNames) lead {
	m, from := s.mentions[i], 0
	if i > 0 {
		from = s.mentions[i-1].end
	}
	words := s.wordsBefore(m, from)
	ownLine := s.lineStart(m)
	_, lineBefore := cutLastLine(words)
	opensALine := strings.TrimSpace(ownLine) == ""
	isHeading := strings.HasSuffix(lineBefore, ":") || strings.HasSuffix(lineBefore, "：") || strings.HasPrefix(lineBefore, "#")
	sentence := lastSentence(lineBefore)
	stated := statedAction(sentence)
	agrees := isFormOf(m.fields.action(), stated)
	switch {
	case listMark.MatchString(ownLine) && !strings.Contains(ownLine, ":"):
		return leadUnclear // It is an item of a list.
	case stated != "" && !agrees && namesAnother(stated, m.fields, names) && !strings.Contains(strings.ToLower(sentence), m.fields.action()):
		return leadUnclear // The sentence before it chooses another action.
	case agrees && (opensALine || isHeading || endsASentence.MatchString(sentence) || strings.HasSuffix(strings.ToLower(sentence), stated)):
		return leadChooses // The sentence before it chooses this action.
	case isHeading && recommends(sentence, m.fields, names):
		return leadChooses
	case isHeading || (!opensALine && !endsASentence.MatchString(sentence) && strings.TrimSpace(words) != ""):
		return leadIn(sentence)
	case !opensALine && sentence == "", m.isBare() && sentence != "" && !endsASentence.MatchString(sentence):
		return leadUnclear // It runs on from another move, or from a list of names.
	}
	return leadNone
}

// lastSentence returns a line's last sentence, with whatever ends it.
func lastSentence(line string) string {
	line, start := strings.TrimSpace(line), 0
	for _, end := range sentenceEnd.FindAllStringIndex(line, -1) {
		if end[1] < len(line) {
			start = end[1]
		}
	}
	return line[start:]
}

// leadIn reads the words that lead straight into a move.
func leadIn(sentence string) lead {
	clause := afterLast(connective, sentence)
	at := givesTheAnswer.FindStringIndex(strings.TrimSpace(clause))
	switch {
	case clause != sentence && !word.MatchString(clause), at != nil && !hypothetical.MatchString(strings.TrimSpace(clause)[:at[0]]):
		return leadChooses
	case len(clause) > contextBytes*9/10 && !strings.ContainsAny(clause, ",;:，") && !negates.MatchString(clause):
		return leadNone // Words that run on for so long are no sentence about the move.
	}
	return leadUnclear
}

// recommends reports whether a heading plainly names a move's action, and no other.
func recommends(heading string, chosen move, names actionNames) bool {
	clause := afterLast(connective, heading)
	words := word.FindAllString(strings.ToLower(clause), -1)
	return !takesBack.MatchString(clause) && !hypothetical.MatchString(clause) && givesOpinion.MatchString(clause) &&
		slices.ContainsFunc(words, func(word string) bool { return isFormOf(chosen.action(), word) }) &&
		!slices.ContainsFunc(words, func(word string) bool { return namesAnother(word, chosen, names) })
}

// statedAction returns the word that a sentence gives as its own action, or "".
func statedAction(sentence string) string {
	clause := afterLast(connective, sentence)
	found := statesAnAction.FindAllStringSubmatchIndex(clause, -1)
	if len(found) == 0 || hypothetical.MatchString(clause[:found[len(found)-1][0]]) {
		return ""
	}
	return strings.ToLower(string(statesAnAction.ExpandString(nil, "$1$2$3", clause, found[len(found)-1])))
}

func afterLast(pattern *regexp.Regexp, text string) string {
	parts := pattern.Split(text, -1)
	return parts[len(parts)-1]
}
