package match

import (
	"cmp"

	"github.com/parlor/parlor/engine"
)

// risk is the chance of being wrong that an interval, or a whole verdict, takes.
const risk = 0.05

// The values of Result.Stopped.
const (
	stoppedByBudget = "max_tokens"
	stoppedByError  = "cut_short"
)

// Result is what the whole deals of a match or an exam show.
type Result struct {
	Version      int            `json:"version"`
	Game         string         `json:"game"`
	RulesVersion int            `json:"rules_version"`
	Options      map[string]int `json:"options"`
	Talk         engine.Talk    `json:"talk"`
	TableSize    int            `json:"table_size"`
	Deals        int            `json:"deals"`
	Games        int            `json:"games"`

	// These are an exam's, in which a deal is one hand for each player.
	Hands  int    `json:"hands,omitempty"`
	Solver string `json:"solver,omitempty"`
	Limits string `json:"limits,omitempty"` // What its score is not.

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

	bounds    *bounds
	gameTitle string
	deals     [][]outcome
	gap       error // Why a folder's later deals could not be read.
}

// playerStanding is how one player did, by the result's measure.
type playerStanding struct {
	Name string `json:"name"`
	estimate
	*ExamStanding
	Games int `json:"games"`
	playCounts
	habitCounts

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

// summarize works out the result from the finished deals' outcomes.
func summarize(c *Config, deals [][]outcome) *Result {
	r := &Result{
		Version: formatVersion, Game: c.Game, Options: c.Options, Talk: c.Talk, TableSize: c.TableSize,
		Deals: len(deals), Games: len(deals) * len(c.Players), Score: c.score, gameTitle: c.Game, deals: deals,
	}
	if game := c.Games.Newest(c.Game); game != nil {
		r.gameTitle = game.Info().Title
	}
	for i, player := range c.Players {
		standing := countsOf(i, player, deals)
		if r.Players = append(r.Players, standing); standing.Dollars != nil {
			r.Dollars = new(*cmp.Or(r.Dollars, new(0.0)) + *standing.Dollars)
		}
	}
	if c.Exam {
		r.scoreExam(c.solver, deals)
	} else {
		r.scoreMatch(deals)
	}
	r.Pairs = r.compare()
	r.Verdict = r.verdict()
	return r
}

// countsOf adds up what the player at a place in the field did, and what that cost.
func countsOf(place int, player Player, deals [][]outcome) playerStanding {
	manner := fullManner(player)
	standing := playerStanding{Name: player.Name, Memory: manner.Memory, Answer: manner.Answer}
	for _, games := range deals {
		for _, game := range games {
			held := 0
			for _, seat := range game.Seats {
				if seat.Player == place {
					standing.add(seat.playCounts)
					standing.addHabits(seat.habitCounts)
					held++
				}
			}
			standing.Games += min(held, 1)
		}
	}
	if player.Price != nil {
		standing.Dollars = new(player.Price.Dollars(standing.Usage))
	}
	return standing
}

func (r *Result) scoreMatch(deals [][]outcome) {
	if r.Measure, r.bounds = measureOf(r.Score), boundsOf(r.Score, deals); !r.Score.ZeroSum {
		r.TableTotal = new(tableTotal(deals, *r.bounds))
	}
	for i := range r.Players {
		// A player holds each seat once in a deal.
		r.Players[i].winnings = winnings{byDeal: make([]float64, len(deals)), divisor: float64(r.TableSize * r.TableSize), bounds: r.bounds}
	}
	for i, games := range deals {
		for _, game := range games {
			for _, seat := range game.Seats {
				r.Players[seat.Player].winnings.byDeal[i] += r.Measure.of(game, seat)
			}
		}
	}
	for i := range r.Players {
		player := &r.Players[i]
		if player.estimate = player.winnings.estimate(); r.Score.Teams {
			player.Teams = teamsOf(i, deals, r.bounds)
		}
	}
}
