package match

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/engine"
)

// risk is the chance of being wrong that an interval, or a whole verdict, takes.
const risk = 0.05

// Result is what a match's whole deals show.
type Result struct {
	Version      int            `json:"version"`
	Game         string         `json:"game"`
	RulesVersion int            `json:"rules_version"`
	Options      map[string]int `json:"options"`
	Talk         engine.Talk    `json:"talk"`
	TableSize    int            `json:"table_size"`
	Deals        int            `json:"deals"`
	Games        int            `json:"games"`

	Score   engine.ScoreKind `json:"score"`
	Measure measure          `json:"measure"`

	// TableTotal is set where all sides can gain.
	TableTotal *estimate `json:"table_total,omitempty"`

	Players []playerStanding `json:"players"` // In the order given.
	Pairs   []pairLead       `json:"pairs"`
	Verdict string           `json:"verdict"`

	// TokensSpent covers every run, and games that were not finished.
	TokensSpent int `json:"tokens_spent"`

	// Dollars is for the games counted, and the models that have a price.
	Dollars *float64 `json:"dollars,omitempty"`

	// Stopped is max_tokens or cut_short, if there are fewer deals than were asked for.
	Stopped string `json:"stopped,omitempty"`

	// Seed is the master seed, unless a folder keeps it.
	Seed string `json:"seed,omitempty"`

	bounds *bounds
}

// playerStanding is how one player did, by the result's measure.
type playerStanding struct {
	Name string `json:"name"`
	estimate
	Games int `json:"games"`
	playCounts

	Teams []teamStanding `json:"teams,omitempty"`

	// These are a model's.
	Memory  string   `json:"memory,omitempty"`
	Answer  string   `json:"answer,omitempty"`
	Dollars *float64 `json:"dollars,omitempty"`

	winnings winnings
}

// pairLead compares two players deal by deal.
type pairLead struct {
	Ahead  string  `json:"ahead"`
	Behind string  `json:"behind"`
	Lead   float64 `json:"lead"`

	// CI95 is widened so that all the pairs' intervals hold together.
	CI95 *[2]float64 `json:"ci95"`

	// Clear says that the lead is more than luck.
	Clear bool `json:"clear"`
}

func summarize(c *Config, deals [][]outcome) *Result {
	r := &Result{
		Version: formatVersion, Game: c.Game, Options: c.Options, Talk: c.Talk, TableSize: c.TableSize,
		Deals: len(deals), Games: len(deals) * len(c.Players), Score: c.score, Measure: measureOf(c.score),
	}
	if r.bounds = boundsOf(c.score, deals); !c.score.ZeroSum {
		r.TableTotal = new(tableTotal(deals, *r.bounds))
	}
	for _, player := range c.Players {
		// A player holds each seat once in a deal.
		won := winnings{byDeal: make([]float64, len(deals)), divisor: float64(c.TableSize * c.TableSize), bounds: r.bounds}
		manner := fullManner(player)
		r.Players = append(r.Players, playerStanding{Name: player.Name, Memory: manner.Memory, Answer: manner.Answer, winnings: won})
	}
	for i, games := range deals {
		for _, game := range games {
			for at, seat := range game.Seats {
				player := &r.Players[seat.Player]
				player.winnings.byDeal[i] += r.Measure.of(game, seat)
				player.add(seat.playCounts)
				if !slices.ContainsFunc(game.Seats[:at], func(earlier seatOutcome) bool { return earlier.Player == seat.Player }) {
					player.Games++
				}
			}
		}
	}
	for i := range r.Players {
		player := &r.Players[i]
		if player.estimate = player.winnings.estimate(); c.score.Teams {
			player.Teams = teamsOf(i, deals, r.bounds)
		}
		if price := c.Players[i].Price; price != nil {
			player.Dollars = new(price.Dollars(player.Usage))
			r.Dollars = new(*cmp.Or(r.Dollars, new(0.0)) + *player.Dollars)
		}
	}
	r.Pairs = r.compare()
	r.Verdict = r.verdict()
	return r
}
