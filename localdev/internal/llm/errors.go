package llm

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// Kind says what may mend a failure.
type Kind int

// The kinds of failure.
const (
	Down               Kind = iota // Another try may work.
	Busy                           // Waiting will work.
	TooLong                        // A shorter prompt will work.
	BadPromptOrSetting             // Either the prompt's words or a setting is at fault.
	BadSetting                     // A setting is at fault.
)

// Error is an endpoint's failure, and never the model's.
type Error struct {
	Kind       Kind
	Detail     string // The endpoint's own words, if it gave any.
	RetryAfter time.Duration

	// Hint names the setting that is likely to be at fault, or is "".
	Hint string

	status int
	labels string // The error's type, code and parameter.
}

// Error quotes the endpoint's words, which may hold anything.
func (e *Error) Error() string {
	text := e.Detail
	if e.status != 0 {
		text = strings.TrimSuffix(strings.TrimSpace(fmt.Sprint(e.status, " ", http.StatusText(e.status)))+": "+text, ": ")
	}
	return fmt.Sprintf("%.400q", text)
}

// plainWord matches a word that cannot be a key, whole or with its middle left out.
var plainWord = regexp.MustCompile(`^\W?[A-Za-z][a-z']{0,15}\W?$|^[A-Z]{2,3}$`)

// withoutSecrets hides the key, and whatever in the URL is long enough to be
// one. A 401 may quote a part of the key, so only its plain words are kept.
func (c *Client) withoutSecrets(failure *Error) string {
	const shortestKey, shortestPart, shortestInURL = 8, 4, 20
	words := strings.Fields(failure.Detail)
	for i, word := range words {
		part := strings.Trim(word, `.,:;'"()`)
		if failure.status == http.StatusUnauthorized && (!plainWord.MatchString(word) || (len(part) >= shortestPart && strings.Contains(c.config.Key, part))) {
			words[i] = "…"
		}
	}
	text := strings.Join(words, " ")
	if len(c.config.Key) >= shortestKey {
		text = strings.ReplaceAll(text, c.config.Key, "[key]")
	}
	for _, values := range c.url.Query() {
		if len(values[0]) >= shortestInURL {
			text = strings.ReplaceAll(text, values[0], "[key]")
		}
	}
	return text
}
