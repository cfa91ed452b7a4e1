package engine

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Code names a kind of refusal. Programs rely on these, so they never change.
type Code string

// The codes. A server's /docs page says when each is given.
const (
	BadJSON          Code = "bad_json"
	Unauthorized     Code = "unauthorized"
	CrossSite        Code = "cross_site"
	NotSeated        Code = "not_seated"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	NotActive        Code = "not_active"
	StaleTurn        Code = "stale_turn"
	NotYourTurn      Code = "not_your_turn"
	NoOpenSeat       Code = "no_open_seat"
	NameTaken        Code = "name_taken"
	NotReviewable    Code = "not_reviewable"
	TooLarge         Code = "too_large"
	IllegalAction    Code = "illegal_action"
	Invalid          Code = "invalid"
	RateLimited      Code = "rate_limited"
	Internal         Code = "internal"
	Unavailable      Code = "unavailable"
)

// Error is a refusal. Its detail tells the caller how to put the request right,
// and holds nothing that the caller may not see.
type Error struct {
	Code       Code
	Detail     string
	RetryAfter time.Duration

	// Offer is set when a move is refused.
	Offer *Offer
}

func (e *Error) Error() string { return e.Detail }

// Errorf returns a refusal with a formatted detail.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Quote repeats a caller's text in an error, cut short and safe to print.
func Quote(text string) string {
	const most = 60
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strconv.Quote(text)
}

// listWithOr lists words as "a, b or c".
func listWithOr(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
