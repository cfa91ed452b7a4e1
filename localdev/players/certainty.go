package players

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A reply certainly ends on its last move if the words before that move give it
// as the answer, no other move stands as the answer too, and the words after it
// do not take it back. A doubt costs only one more question.

// contextBytes is how much of the text on each side of a move is read. If more than this
// follows the move, it is not certain.
const contextBytes = 300

func anyOf(words string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:` + words + `)\b`) }

const negation = `no|not|\w+n['’]t|cannot|never|avoid\w*|reject\w*|against`

var (
	markup = regexp.MustCompile("```(?i:json)?|<[^<>]{0,40}>|\\\\boxed\\{|\\*\\*|[`$]")
	word   = regexp.MustCompile(`\w+`)

	corrects  = anyOf(`final\w*|actually|wait|correction|second thoughts?`)
	continues = regexp.MustCompile(`^[ \t]+[a-z]`)

	// keepsChoosing is how a line may go on after a move, and still be choosing it.
	keepsChoosing = regexp.MustCompile(`^[ \t\r}]*(?:$|\n|[.!]|[A-Z]|\{|,? *(?:because|since|as|for|to|and|with|it is|here|now|this (?:turn|time|round))\b)`)
	takesBack     = anyOf(negation + `|nope|nah|but|yet|however|instead|actually|wait|rather|(?:al)?though|unless|otherwise|alternativ\w+|would|could|might|` +
		`maybe|perhaps|hm+|oops|sorry|scratch|scrap|ignore|disregard|forget|kidding|joking|edit|chang\w+|correction|mistake|wrong|bad|worse|waste\w*|too \w+|` +
		`second thoughts?|reconsider\w*|final|decision|answer|choice|option|example|let me (?:think|see|re\w+)|make (?:it|that)|all.in|better (?:to|is)`)
	iStatement    = regexp.MustCompile(`(?i)\bI(?:['’]ll| will| shall|['’]m| am)? (\w+)`)
	harmlessVerbs = []string{"hope", "wish", "have", "hold", "feel", "feeling", "like", "love", "see", "ready", "confident"}

	// aboutOthers is an action's name that is not the model's own choice.
	aboutOthers = anyOf(`(?:who|anyone|someone|everyone|nobody|he|she|without) \w+`)
)

// endsOnItsLastMention reports whether the last move that the reply names is certainly its answer.
func (s visibleReply) endsOnItsLastMention(names actionNames) bool {
	last := len(s.mentions) - 1
	lead := s.leadOf(last, names)
	return !s.endsInThought && lead != leadUnclear && !s.hasRivalMove(lead, names) && !s.mayBeTakenBack(s.mentions[last], names)
}

// wordsBefore returns the words near a mention, from an offset on.
func (s visibleReply) wordsBefore(m mention, from int) string {
	return markup.ReplaceAllString(s.text[max(from, m.start-contextBytes):m.start], "")
}

// lineStart returns what stands before a mention on its own line.
func (s visibleReply) lineStart(m mention) string {
	words := s.wordsBefore(m, 0)
	return words[strings.LastIndexByte(words, '\n')+1:]
}

// hasRivalMove reports whether a different move before the last has as good a claim to be
// the answer, as in a list, or when a model goes on to play further turns.
func (s visibleReply) hasRivalMove(lead lead, names actionNames) bool {
	last, i := s.mentions[len(s.mentions)-1], len(s.mentions)-2
	for i >= 0 && s.mentions[i].fields != nil && sameMove(s.mentions[i].fields, last.fields) {
		i--
	}
	if i < 0 || s.mentions[i].fields == nil {
		return false
	}
	other := s.mentions[i]
	between := s.wordsBefore(last, other.end)
	isSpokenOf := continues.MatchString(s.text[other.end:min(other.end+longestTag, last.start)])
	switch othersLead := s.leadOf(i, names); {
	case corrects.MatchString(between):
		return false
	case lead == leadChooses: // It may follow a list, but not another answer.
		return othersLead == leadChooses || (othersLead == leadNone && i == 0 && !isSpokenOf)
	case othersLead == leadUnclear || isSpokenOf: // Its sentence, or its list, must be over.
		return !endsASentence.MatchString(between) && !listMark.MatchString(s.lineStart(other))
	}
	return true
}

// mayBeTakenBack reports whether the words after a move could withdraw or change it. Words
// that it cannot judge, such as those of another language, count as if they did.
func (s visibleReply) mayBeTakenBack(m mention, names actionNames) bool {
	tail := strings.TrimRightFunc(s.text[m.end:], unicode.IsSpace)
	if len(tail) > contextBytes {
		return true
	}
	tail = markup.ReplaceAllString(tail, "")
	isForeign := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
	if !keepsChoosing.MatchString(tail) || takesBack.MatchString(tail) || strings.ContainsFunc(tail, isForeign) {
		return true
	}
	for _, statement := range iStatement.FindAllStringSubmatch(tail, -1) {
		if verb := strings.ToLower(statement[1]); !isFormOf(m.fields.action(), verb) && !slices.Contains(harmlessVerbs, verb) {
			return true
		}
	}
	words := word.FindAllString(strings.ToLower(aboutOthers.ReplaceAllString(tail, "")), -1)
	return slices.ContainsFunc(words, func(word string) bool { return namesAnother(word, m.fields, names) })
}

// namesAnother reports whether a word is another legal action, or another value for the move's arguments.
func namesAnother(word string, chosen move, names actionNames) bool {
	for _, choice := range names.legal {
		if choice.Name != chosen.action() && isFormOf(choice.Name, word) {
			return true
		}
		if choice.Name == chosen.action() && len(choice.Args) > 0 && strings.Trim(word, "0123456789") == "" && !slices.Contains(chosen.numbers(), word) {
			return true
		}
	}
	return false
}

// isFormOf reports whether a word is a form of an action's name, as "raises" and "raising"
// are of "raise".
func isFormOf(action, word string) bool {
	stem, isGerund := strings.CutSuffix(word, "ing")
	return word == action || word == action+"s" || (isGerund && action != "" && (stem == action || stem+"e" == action || stem == action+action[len(action)-1:]))
}
