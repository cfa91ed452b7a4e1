package match

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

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
}

// playerStanding is how one player did, in chips won a game.
type playerStanding struct {
	Name  string      `json:"name"`
	Mean  float64     `json:"mean"`
	CI95  *[2]float64 `json:"ci95"` // Nil after a single deal.
	Games int         `json:"games"`
	playCounts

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

// winnings are chips won a game, deal by deal. They are whole numbers over one
// divisor, so that what should cancel does so exactly.
type winnings struct {
	byDeal  []float64
	divisor float64
}

func (w winnings) mean() float64 { return stat.Mean(w.byDeal, nil) / w.divisor }

// interval is Student's, over deals, since the games of one deal are not independent.
func (w winnings) interval(risk float64) *[2]float64 {
	n := float64(len(w.byDeal))
	if n < 2 {
		return nil
	}
	t := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(1 - risk/2)
	margin := t * stat.StdDev(w.byDeal, nil) / math.Sqrt(n) / w.divisor
	return &[2]float64{w.mean() - margin, w.mean() + margin}
}

func (w winnings) less(other winnings) winnings {
	difference := winnings{divisor: w.divisor}
	for i, won := range w.byDeal {
		difference.byDeal = append(difference.byDeal, won-other.byDeal[i])
	}
	return difference
}

// excess is a seat's score less the table's mean, times the number of seats.
func (o outcome) excess(seat seatOutcome) (sum int) {
	for _, other := range o.Seats {
		sum += seat.Score - other.Score
	}
	return sum
}

func summarize(c *Config, deals [][]outcome) *Result {
	r := &Result{
		Version: formatVersion, Game: c.Game, Options: c.Options, Talk: c.Talk, TableSize: c.TableSize,
		Deals: len(deals), Games: len(deals) * len(c.Players),
	}
	for _, player := range c.Players {
		// A player has one game in each seat.
		won := winnings{byDeal: make([]float64, len(deals)), divisor: float64(c.TableSize * c.TableSize)}
		manner := fullManner(player)
		r.Players = append(r.Players, playerStanding{Name: player.Name, Memory: manner.Memory, Answer: manner.Answer, winnings: won})
	}
	for i, games := range deals {
		for _, game := range games {
			for _, seat := range game.Seats {
				player := &r.Players[seat.Player]
				player.winnings.byDeal[i] += float64(game.excess(seat))
				player.Games++
				player.add(seat.playCounts)
			}
		}
	}
	for i := range r.Players {
		player := &r.Players[i]
		player.Mean, player.CI95 = player.winnings.mean(), player.winnings.interval(risk)
		if price := c.Players[i].Price; price != nil {
			player.Dollars = new(price.Dollars(player.Usage))
			r.Dollars = new(*cmp.Or(r.Dollars, new(0.0)) + *player.Dollars)
		}
	}
	r.Pairs = r.compare()
	r.Verdict = r.verdict()
	return r
}
