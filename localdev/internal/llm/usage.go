package llm

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Usage is tokens, as an endpoint counted them.
type Usage struct {
	// Tokens is more than Input and Output together where an endpoint gave only a total.
	Tokens int `json:"tokens"`

	Input       int `json:"input_tokens"`
	Cached      int `json:"cached_tokens"`                // The part of Input that was read from a cache,
	CacheWrites int `json:"cache_write_tokens,omitempty"` // and the part that was written to one.
	Output      int `json:"output_tokens"`
	Reasoning   int `json:"reasoning_tokens"` // A part of Output.
}

// Add counts more tokens.
func (u *Usage) Add(more Usage) {
	u.Tokens += more.Tokens
	u.Input += more.Input
	u.Cached += more.Cached
	u.CacheWrites += more.CacheWrites
	u.Output += more.Output
	u.Reasoning += more.Reasoning
}

// Price is in dollars a million tokens. Cached and CacheWrite are Input's when nil.
type Price struct {
	Input      *float64 `json:"input"`
	Cached     *float64 `json:"cached,omitempty"`
	CacheWrite *float64 `json:"cache_write,omitempty"`
	Output     *float64 `json:"output"`
}

// Check returns an error if the input or the output has no price, or any price is negative
// or absurd.
func (p Price) Check() error {
	const mostDollars = 1e6
	if p.Input == nil || p.Output == nil {
		return errors.New(`a "price" needs "input" and "output", in dollars a million tokens`)
	}
	for _, price := range []*float64{p.Input, p.Cached, p.CacheWrite, p.Output} {
		if price != nil && (*price < 0 || *price > mostDollars) {
			return fmt.Errorf(`a "price" cannot be %v dollars a million tokens`, *price)
		}
	}
	return nil
}

// Dollars returns the cost of the input and output tokens.
func (p Price) Dollars(u Usage) float64 {
	cost := func(tokens int, price *float64) float64 { return float64(tokens) * *cmp.Or(price, p.Input) }
	fresh := u.Input - u.Cached - u.CacheWrites
	return (cost(fresh, p.Input) + cost(u.Cached, p.Cached) + cost(u.CacheWrites, p.CacheWrite) + cost(u.Output, p.Output)) / 1e6
}

// mostTokens is more than any model reads or writes in one call.
const mostTokens = 10_000_000

// tokenCount is a number of tokens. One that cannot be true is read as 0.
type tokenCount int

func (c *tokenCount) UnmarshalJSON(data []byte) error {
	if n, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64); err == nil && n >= 0 && n <= mostTokens {
		*c = tokenCount(n)
	}
	return nil
}
