package players

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A reply certainly ends on its last move if the words before that move do not
// set it aside, it is not the end of a list, and the words after it cannot be
// taking it back. Any doubt costs one more question, and never a wrong move.

// nearby is how many bytes beside a move are read. More than this after it is a doubt.
const nearby = 300

func anyOf(words string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:` + words + `)\b`) }

const negation = `not|\w+n['’]t|cannot|never|avoid\w*|reject\w*|against`

var (
	sentenceEnd = regexp.MustCompile(`(?i)[.!?]\s|\n|\b(?:so|but|therefore)\b`)
	clauseEnd   = regexp.MustCompile(`[,;:]`)

	// onlyOffers is said of a move that is shown, and setsAside of one that is not taken.
	onlyOffers = anyOf(`^\W*if|(?:an?|one|another|other|first|second|third|last) (?:option|possibility)|option (?:\d|[a-d]|one|two|three)|` +
		`(?:options|choices)(?: are| were|\W*$)|alternativ\w+|example|e\.g|such as|format|(?:` + negation + `) (?:going to |to )?(?:play|choose|pick|do|send|go)`)
	setsAside = anyOf(negation + `|than|instead of|over|could|might|maybe|perhaps|consider(?:ed|ing)?|tempt\w+|if|or|versus|vs|was|were|played|earlier|previous\w*`)

	// decides sets a move apart from a different one before it.
	decides = regexp.MustCompile(`(?i)final|\b(?:I(?:['’]ll| will| shall| choose| pick| play| go| decide|['’]m going| am going)|my (?:move|choice|action|answer|decision)|` +
		`(?:best|right|correct) (?:move|choice|action|option|play)|let['’]s|going with|answer|decision|so|but|therefore|actually|instead|no)\b`)

	// carriesOn is how a sentence may go on after a move, and still be choosing it.
	carriesOn = regexp.MustCompile(`^(?:because|since|as|for|to|and|with|it is|here|now|this (?:turn|time|round))\b`)
	takesBack = anyOf(negation + `|no|nope|nah|but|however|instead|actually|wait|rather|(?:al)?though|unless|otherwise|alternativ\w+|would|could|might|` +
		`maybe|perhaps|hm+|oops|sorry|scratch|scrap|ignore|disregard|forget|kidding|chang\w+|correction|mistake|wrong|bad|worse|waste\w*|too \w+|second thoughts?|` +
		`reconsider\w*|final|decision|answer|choice|option|example|let me|make (?:it|that)|all.in|better (?:to|is|yet)`)
	iStatement = regexp.MustCompile(`(?i)\bI(?:['’]ll| will| shall|['’]m| am)? (\w+)`)
	harmless   = []string{"hope", "wish", "have", "hold", "feel", "feeling", "like", "love", "see", "ready", "confident", "in"}

	markup   = regexp.MustCompile("```(?i:json)?|<[^<>]{0,40}>|\\\\boxed|\\*\\*|[`$]")
	listMark = regexp.MustCompile(`^\s*(?:[-*•]|\w[.)])\s`)
	word     = regexp.MustCompile(`\w+`)
)

func (s spoken) endsOnItsLastMention(names actionNames) bool {
	last := s.mentions[len(s.mentions)-1]
	return !s.endsInThought && !s.isSetAside(last) && !s.endsAList(last) && !s.mayBeTakenBack(last, names)
}

// wordsBefore returns the words near a mention, from an offset on.
func (s spoken) wordsBefore(m mention, from int) string {
	return markup.ReplaceAllString(s.text[max(from, m.start-nearby):m.start], "")
}

// linePrefix returns what stands before a mention on its line.
func (s spoken) linePrefix(m mention) string {
	words := s.wordsBefore(m, 0)
	return strings.TrimLeft(words[strings.LastIndexByte(words, '\n')+1:], " \t")
}

func afterLast(pattern *regexp.Regexp, text string) string {
	parts := pattern.Split(text, -1)
	return parts[len(parts)-1]
}

func (s spoken) isSetAside(m mention) bool {
	from := 0
	if n := len(s.mentions); n > 1 {
		from = s.mentions[n-2].end
	}
	words := s.wordsBefore(m, from)
	if heading := strings.TrimSpace(words); strings.HasSuffix(heading, ":") {
		words = heading
	}
	sentence := afterLast(sentenceEnd, words)
	return onlyOffers.MatchString(sentence) || setsAside.MatchString(afterLast(clauseEnd, sentence))
}

// endsAList reports whether nothing tells a move from a different one before it.
func (s spoken) endsAList(last mention) bool {
	i := len(s.mentions) - 2
	for i >= 0 && s.mentions[i].fields != nil && sameMove(s.mentions[i].fields, last.fields) {
		i--
	}
	if i < 0 {
		return false
	}
	other := s.mentions[i]
	between := strings.TrimSpace(s.wordsBefore(last, other.end))
	if _, lastLine := cutLastLine(between); decides.MatchString(lastLine) {
		return false
	}
	if s.linePrefix(last) != "" {
		// Only a sentence of its own sets it apart, as in "Not this. Good dice. That".
		return !strings.ContainsAny(between[max(0, len(between)-1):], ".!") || listMark.MatchString(s.linePrefix(last)) || s.linePrefix(other) == ""
	}
	// It has a line to itself, so it stands out if the other is in a list of another form, or in a sentence.
	prefix := s.linePrefix(other)
	endsASentence := strings.ContainsAny(between[max(0, len(between)-1):], ".!?")
	return other.fields != nil && !listMark.MatchString(prefix) && (!endsASentence || (prefix == "" && !word.MatchString(between)))
}

func (s spoken) mayBeTakenBack(m mention, names actionNames) bool {
	tail := strings.TrimRightFunc(s.text[m.end:], unicode.IsSpace)
	if len(tail) > nearby {
		return true
	}
	tail = markup.ReplaceAllString(tail, "")
	if next := strings.TrimLeft(tail, " \t,"); strings.HasPrefix(next, "?") || (next != "" && unicode.IsLower(rune(next[0])) && next[0] < unicode.MaxASCII && !carriesOn.MatchString(next)) {
		return true
	}
	isUnreadable := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
	if takesBack.MatchString(tail) || strings.ContainsFunc(tail, isUnreadable) {
		return true
	}
	action := m.fields.action()
	for _, statement := range iStatement.FindAllStringSubmatch(tail, -1) {
		if verb := strings.ToLower(statement[1]); !isFormOf(action, verb) && !slices.Contains(harmless, verb) {
			return true
		}
	}
	return slices.ContainsFunc(word.FindAllString(strings.ToLower(tail), -1), func(word string) bool { return namesAnother(word, m.fields, names) })
}

// namesAnother reports whether a word is another legal action, or another value for the move's arguments.
func namesAnother(word string, chosen move, names actionNames) bool {
	for _, choice := range names.legal {
		if choice.Name != chosen.action() && isFormOf(choice.Name, word) {
			return true
		}
		if choice.Name == chosen.action() && len(choice.Args) > 0 && unicode.IsDigit(rune(word[0])) && !slices.Contains(chosen.numbers(), word) {
			return true
		}
	}
	return false
}

// isFormOf knows "raise" and "raising", but not "raises", which is said of other players.
func isFormOf(action, word string) bool {
	stem, isGerund := strings.CutSuffix(word, "ing")
	return word == action || (isGerund && action != "" && (stem == action || stem+"e" == action || stem == action+action[len(action)-1:]))
}
