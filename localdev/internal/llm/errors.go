package llm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Kind says what may mend a failure.
type Kind int

// The kinds of failure.
const (
	Down     Kind = iota // Another try may work.
	Busy                 // Waiting will work.
	TooLong              // A shorter prompt will work.
	Declined             // Either the prompt's words or a setting is at fault.
	Refused              // A setting is at fault.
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

// pattern matches an error's words or labels, in any letter case.
type pattern struct{ *regexp.Regexp }

func about(words string) pattern { return pattern{regexp.MustCompile("(?i)" + words)} }

func (e *Error) is(p pattern) bool { return p.MatchString(e.labels + " " + e.Detail) }

var (
	noCredit   = about(`insufficient_quota|credit balance|insufficient (balance|credit|funds)`)
	overloaded = about(`overloaded|rate.?limit|too many requests|resource.?exhausted|capacity`)
	passing    = about(`server.?error|api_error|internal|unavailable|time.?out|timed out|try again|upstream|provider|loading`)
	tooLong    = about(`context.?(length|size|window|limit)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens|maximum number of tokens|token limit`)
	systemRole = about(`system.{0,12}(role|message|prompt|instruction)|role.{0,60}system|developer instruction|roles must alternate`)

	// neverFits is a request that is larger than a whole minute's allowance.
	neverFits = about(`request too large`)

	// Some endpoints give the model's own failings as errors.
	wasCutOff    = about(`could not finish the message because|max completion tokens reached`)
	wasMalformed = about(`tool_use_failed|json_validate_failed`)

	// wantsNewLimitName is how OpenAI's newer models refuse max_tokens, which is all that some other servers know.
	wantsNewLimitName = about(`max_completion_tokens|param=max_tokens`)
)

// hints are tried in order.
var hints = []struct {
	pattern
	hint string
}{
	{about(`temperature`), "leave out the temperature, or change it"},
	{about(`max_(completion_|output_)?tokens`), "change the limit on a reply's tokens"},
	{about(`response_format|output_config|json_schema|\btools?\b|tool_choice`), "try another --answer"},
	{noCredit, "check the account's credit"},
	{about(`api.?key|\bkey\b|authenticat|unauthorized`), "check the API key"},
}

var statusHints = map[int]string{
	http.StatusUnauthorized:    "check the API key",
	http.StatusPaymentRequired: "check the account's credit",
	http.StatusNotFound:        "check the model's name and the base URL",
}

const statusOverloaded = 529

// classify settles the kind and the hint from the status and the words.
func (e *Error) classify() *Error {
	for _, h := range hints {
		if e.Hint == "" && e.is(h.pattern) {
			e.Hint = h.hint
		}
	}
	e.Kind, e.Hint = e.kind(), cmp.Or(statusHints[e.status], e.Hint)
	return e
}

func (e *Error) kind() Kind {
	switch status := e.status; {
	case e.is(noCredit):
		return Refused
	case status == http.StatusTooManyRequests && e.is(neverFits), status == http.StatusRequestEntityTooLarge:
		return TooLong
	case status == http.StatusTooManyRequests, status == statusOverloaded, status >= 500 && e.RetryAfter > 0, status == 0 && e.is(overloaded):
		return Busy
	case e.is(tooLong):
		return TooLong
	case status >= 500, status == http.StatusRequestTimeout, status == http.StatusConflict, status == 0 && e.is(passing):
		return Down
	case mayBeAboutContent(status):
		return Declined
	}
	return Refused
}

func mayBeAboutContent(status int) bool {
	return status == 0 || status == http.StatusBadRequest || status == http.StatusForbidden ||
		status == http.StatusUnprocessableEntity || status == http.StatusUnavailableForLegalReasons
}

// failureOf reads a reply whose status is not 2xx.
func failureOf(response *http.Response, body []byte) *Error {
	failure := readError(body)
	failure.status, failure.RetryAfter = response.StatusCode, retryAfter(response.Header)
	if location, err := response.Location(); err == nil {
		failure.Detail = "it redirects to " + location.Scheme + "://" + location.Host + location.Path
	}
	return failure.classify()
}

// notAReply reads a 2xx that holds no reply: an error, or else a fault on the way.
func notAReply(body []byte) *Error {
	var value any
	if json.Unmarshal(body, &value) != nil || !isErrorShaped(value) {
		return &Error{Kind: Down, Detail: "its reply is not a chat model's: " + cmp.Or(excerpt(body), "it is empty")}
	}
	return readError(body).classify()
}

func isErrorShaped(value any) bool {
	if list, ok := value.([]any); ok && len(list) > 0 {
		value = list[0]
	}
	fields, _ := value.(object)
	_, isFlat := fields["message"].(string)
	return isFlat || fields["error"] != nil || fields["errors"] != nil || fields["detail"] != nil
}

// failureMidway reads an error inside a choice. The request was taken, so no setting is at fault.
func failureMidway(data []byte) *Error {
	failure := readError(data).classify()
	if failure.Kind == Refused || (failure.Kind == Declined && failure.status == 0) {
		failure.Kind = Down
	}
	return failure
}

// readError takes an error as an object, a string, flat fields, a list, or plain text.
func readError(body []byte) *Error {
	failure := new(Error)
	var value any
	if json.Unmarshal(body, &value) == nil {
		failure.gather(value)
	}
	if failure.Detail == "" && failure.labels == "" {
		failure.Detail = excerpt(body)
	}
	failure.Detail = cmp.Or(excerpt([]byte(failure.Detail)), strings.TrimSpace(failure.labels))
	return failure
}

func (e *Error) gather(value any) {
	switch value := value.(type) {
	case string:
		if !strings.Contains(e.Detail, value) {
			e.Detail = strings.TrimPrefix(e.Detail+": "+value, ": ")
		}
	case []any:
		if len(value) > 0 {
			e.gather(value[0])
		}
	case object:
		for _, name := range []string{"code", "status", "status_code", "type", "param"} {
			label := fmt.Sprint(value[name])
			if status, err := strconv.Atoi(label); err == nil && status >= 400 && status < 600 {
				e.status = status
			} else if value[name] != nil {
				e.labels += fmt.Sprintf(" %s=%.60s", name, label)
			}
		}
		// A router puts its provider's own error in metadata.raw.
		for _, name := range []string{"error", "errors", "message", "msg", "detail", "metadata", "raw"} {
			if text, ok := value[name].(string); ok {
				e.gather(excerpt([]byte(text)))
			} else if len(e.Detail)+len(e.labels) < longestExcerpt {
				e.gather(value[name])
			}
		}
	}
}

const longestExcerpt = 2000

func excerpt(body []byte) string {
	return strings.Join(strings.Fields(string(body[:min(len(body), longestExcerpt)])), " ")
}

// longestRetryAfter leaves room to add a backoff without overflow.
const longestRetryAfter = 1e9 * time.Second

func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestRetryAfter.Seconds()) * float64(time.Second))
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(max(0, time.Until(at)), longestRetryAfter)
	}
	return 0
}
