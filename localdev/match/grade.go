package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

// closeCall is the loss under which a move is as good as the best.
const closeCall = 0.01

// The kinds of loss that are not named after two moves.
const (
	byDefault  = "a default, not its own choice"
	closeCalls = "close calls"
)

// grade is what the solver makes of the player's part in one hand of an exam.
type grade struct {
	Seat    int     `json:"seat"`
	Stratum int     `json:"stratum"`
	Par     float64 `json:"par"`
	Net     int     `json:"net"`

	// AtStake is the most that any one of its choices could have lost.
	AtStake float64 `json:"at_stake"`

	CostlyMoves []costlyMove `json:"slips,omitempty"`
}

// costlyMove is a move that gave something away. It has a Situation only if it was the
// player's own choice, and no close call.
type costlyMove struct {
	Phase string  `json:"phase"`
	Kind  string  `json:"kind"`
	Loss  float64 `json:"loss"`

	Situation *situation `json:"position,omitempty"`
}

func (g *grade) loss() (sum float64) {
	for _, s := range g.CostlyMoves {
		sum += s.Loss
	}
	return sum
}

// areGraded reports whether a stored deal has a grade for each player's seat, in order.
func (c *Config) areGraded(games []outcome) bool {
	for player, game := range games {
		g := game.Grade
		if g == nil || g.Seat < 1 || g.Seat > len(game.Seats) || game.Seats[g.Seat-1].Player != player || g.Stratum < 0 || g.Stratum >= strata {
			return false
		}
	}
	return true
}

// gradeOf grades one seat's moves in a reviewed hand. It returns an error if the review
// left one without a value, which cannot happen against the review's own solver.
func gradeOf(game engine.Game, record *client.Record, review *engine.Review, seat, stratum int) (*grade, error) {
	totals := review.Players[seat-1]
	g := &grade{Seat: seat, Stratum: stratum, Par: totals.Par, Net: totals.Net}
	for _, decision := range review.Decisions {
		if decision.Seat != seat {
			continue
		}
		if decision.Loss == nil {
			return nil, fmt.Errorf("a move cannot be graded, so the server's solver is not this release's: %s", decision.Ungraded)
		}
		best := slices.MaxFunc(decision.Choices, byValue)
		g.AtStake = max(g.AtStake, valueOf(best)-valueOf(slices.MinFunc(decision.Choices, byValue)))
		s := costlyMove{Phase: decision.Phase, Loss: *decision.Loss}
		switch {
		case s.Loss <= 0:
			continue
		case decision.Default:
			s.Kind = byDefault
		case s.Loss < closeCall:
			s.Kind = closeCalls
		default:
			s.Kind, s.Situation = kindOfMistake(decision.Action, best.Action), situationOf(game, record, decision)
		}
		g.CostlyMoves = append(g.CostlyMoves, s)
	}
	return g, nil
}

func kindOfMistake(made, best engine.Action) string {
	if made.Name != best.Name {
		return made.Name + " instead of " + best.Name
	}
	return made.Name + ", but the wrong " + strings.Join(slices.Sorted(maps.Keys(made.Args)), " or ")
}

// analyzeGame adds to a game's outcome what only its record and seed can tell: each
// seat's habits and, in an exam, the player's grade.
func (c *Config) analyzeGame(d deal, game *played) error {
	var review *engine.Review
	if c.Exam {
		session := game.Record.Session
		rules, err := c.Games.Version(session.Game, session.RulesVersion)
		if err == nil {
			review, err = records.Review(c.Games, game.Record)
		}
		if err == nil {
			game.Outcome.Grade, err = gradeOf(rules, game.Record, review, d.seat, d.stratum)
		}
		if err != nil {
			return fmt.Errorf("cannot grade hand %d: %w", d.number, err)
		}
	}
	for seat, counts := range habitsOf(c.Games, game.Record, d.seed, review) {
		game.Outcome.Seats[seat].habitCounts = counts
	}
	return nil
}
