package llm

import (
	"cmp"
	"net/http"
	"regexp"
)

// pattern matches an error's words or labels, in any letter case.
type pattern struct{ *regexp.Regexp }

func matching(words string) pattern { return pattern{regexp.MustCompile("(?i)" + words)} }

func (e *Error) matches(p pattern) bool { return p.MatchString(e.labels + " " + e.Detail) }

var (
	noCredit   = matching(`insufficient_quota|credit balance|insufficient (balance|credit|funds)`)
	overloaded = matching(`overloaded|rate.?limit|too many requests|resource.?exhausted|capacity`)
	temporary  = matching(`server.?error|api_error|internal|unavailable|time.?out|timed out|try again|upstream|provider|loading`)
	tooLong    = matching(`context.?(length|size|window|limit)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens|maximum number of tokens|token limit`)
	systemRole = matching(`system.{0,12}(role|message|prompt|instruction)|role.{0,60}system|developer instruction|roles must alternate`)

	// exceedsRateLimit is a request that is larger than a whole minute's allowance.
	exceedsRateLimit = matching(`request too large`)

	// Some endpoints give the model's own failings as errors.
	wasCutOff    = matching(`could not finish the message because|max completion tokens reached`)
	wasMalformed = matching(`tool_use_failed|json_validate_failed`)

	// wantsNewLimitName is how OpenAI's newer models refuse max_tokens, which is all that some other servers know.
	wantsNewLimitName = matching(`max_completion_tokens|param=max_tokens`)
)

// hints are tried in order.
var hints = []struct {
	pattern
	hint string
}{
	{matching(`temperature`), "leave out the temperature, or change it"},
	{matching(`max_(completion_|output_)?tokens`), "change the limit on a reply's tokens"},
	{matching(`response_format|output_config|json_schema|\btools?\b|tool_choice`), "try another --answer"},
	{noCredit, "check the account's credit"},
	{matching(`api.?key|\bkey\b|authenticat|unauthorized`), "check the API key"},
}

var statusHints = map[int]string{
	http.StatusUnauthorized:    "check the API key",
	http.StatusPaymentRequired: "check the account's credit",
	http.StatusNotFound:        "check the model's name and the base URL",
}

const statusOverloaded = 529

// classify sets the kind and the hint from the status and the words, and returns e.
func (e *Error) classify() *Error {
	for _, h := range hints {
		if e.Hint == "" && e.matches(h.pattern) {
			e.Hint = h.hint
		}
	}
	e.Kind, e.Hint = e.kind(), cmp.Or(statusHints[e.status], e.Hint)
	return e
}

func (e *Error) kind() Kind {
	switch status := e.status; {
	case e.matches(noCredit):
		return BadSetting
	case status == http.StatusTooManyRequests && e.matches(exceedsRateLimit), status == http.StatusRequestEntityTooLarge:
		return TooLong
	case status == http.StatusTooManyRequests, status == statusOverloaded, status >= 500 && e.RetryAfter > 0, status == 0 && e.matches(overloaded):
		return Busy
	case e.matches(tooLong):
		return TooLong
	case status >= 500, status == http.StatusRequestTimeout, status == http.StatusConflict, status == 0 && e.matches(temporary):
		return Down
	case mayBeAboutContent(status):
		return BadPromptOrSetting
	}
	return BadSetting
}

func mayBeAboutContent(status int) bool {
	return status == 0 || status == http.StatusBadRequest || status == http.StatusForbidden ||
		status == http.StatusUnprocessableEntity || status == http.StatusUnavailableForLegalReasons
}
