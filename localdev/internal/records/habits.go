package records

import (
	"encoding/json"
	"math"
)

// Habits are how often a player of a betting game bluffs, folds to a bet and calls down. A
// blind is not a bet, and a timeout or a fallback is not the player's choice.
type Habits struct {
	// Bluffs counts bets and raises, of the turns on which it could make one with a weak hand.
	Bluffs Rate `json:"bluffs"`

	// FoldsToBet counts folds, of the turns on which it faced a bet or a raise.
	FoldsToBet Rate `json:"folds_to_bet"`

	// CallsDown counts calls, of those turns after which it had no more betting
	// rounds to play: in the last round, or when it or every rival is all in.
	CallsDown Rate `json:"calls_down"`
}

// Add adds the counts of more games.
func (h *Habits) Add(more Habits) {
	h.Bluffs.add(more.Bluffs)
	h.FoldsToBet.add(more.FoldsToBet)
	h.CallsDown.add(more.CallsDown)
}

// Rate is how often a player did something (Takes), out of the times that it could have
// (Chances). A solver's Takes are a sum of probabilities.
type Rate struct {
	Takes   float64 `json:"takes"`
	Chances int     `json:"chances"`
}

func (r *Rate) add(more Rate) {
	r.Takes = math.Round((r.Takes+more.Takes)*1e6) / 1e6 // Further digits are only rounding.
	r.Chances += more.Chances
}

// Share returns the share of the chances that were taken, or nil if there were none.
func (r Rate) Share() *float64 {
	if r.Chances == 0 {
		return nil
	}
	return new(r.Takes / float64(r.Chances))
}

// MarshalJSON adds the share, as "rate".
func (r Rate) MarshalJSON() ([]byte, error) {
	type counts Rate
	return json.Marshal(struct {
		Rate *float64 `json:"rate"`
		counts
	}{r.Share(), counts(r)})
}
