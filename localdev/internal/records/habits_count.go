package records

import (
	"encoding/json"
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/betting"
)

// SeatHabits are one seat's habits in one game.
type SeatHabits struct {
	Own Habits

	// Solver is how the solver would have played those of the seat's positions that are solved.
	Solver Habits
}

// HabitsOf counts each seat's habits in a record that has its seed. It returns
// none for a game without betting. The review is the record's own, or nil.
func HabitsOf(catalog engine.Catalog, record *client.Record, review *engine.Review) ([]SeatHabits, error) {
	r, err := replayOf(catalog, record)
	if err != nil {
		return nil, err
	}
	banker, isBanker := r.game.(engine.Banker)
	if !isBanker {
		return nil, nil
	}
	if record.Session.Seed == nil {
		return nil, unchecked("the seed is withheld")
	}
	counter := habitCounter{replay: r, banker: banker, reviewed: decisionsBySeq(review)}
	r.beforeMove = counter.count
	if err := r.runMoves(); err != nil {
		return nil, err
	}
	return counter.seats, nil
}

func decisionsBySeq(review *engine.Review) map[int]engine.Decision {
	if review == nil {
		return nil
	}
	decisions := make(map[int]engine.Decision, len(review.Decisions))
	for _, decision := range review.Decisions {
		decisions[decision.Seq] = decision
	}
	return decisions
}

// habitCounter watches a replay's moves.
type habitCounter struct {
	*replay
	banker   engine.Banker
	reviewed map[int]engine.Decision

	seats []SeatHabits // Nil until there is a betting move.

	// hasWager is set by a hand's first bet or raise. Until then, only a blind can be there to call.
	hasWager bool
}

func (c *habitCounter) count(move engine.Step) {
	if c.hasWager && c.endsHand(c.announced) {
		c.hasWager = false
	}
	choices := c.state.Choices(move.Seat)
	if !isBetting(choices) {
		return
	}
	if c.seats == nil {
		c.seats = make([]SeatHabits, c.table.Seats)
	}
	if !move.Timeout && !move.Fallback {
		open, seat := c.chancesAt(move, choices), &c.seats[move.Seat-1]
		seat.Own.Add(open.taken(move.Action.Name))
		if graded := c.reviewed[move.Seq].Choices; graded != nil {
			seat.Solver.Add(open.takenWith(graded))
		}
	}
	c.hasWager = c.hasWager || move.Action.Name == betting.Bet || move.Action.Name == betting.Raise
}

// chances are the habits that one position gives a player the chance to show.
type chances struct{ toBluff, toFold, toCallDown bool }

func (c *habitCounter) chancesAt(move engine.Step, choices []engine.Choice) (open chances) {
	if appraiser, ok := c.game.(engine.Appraiser); ok && offers(choices, betting.Bet, betting.Raise) {
		strength, isKnown := appraiser.Strength(c.viewBefore(move))
		open.toBluff = isKnown && betting.StyleOf(betting.Bet, choices, strength) == betting.Bluff
	}
	open.toFold = c.hasWager && offers(choices, betting.Call)
	open.toCallDown = open.toFold && c.isLastBetting(move.Seat)
	return open
}

// isLastBetting reports whether a seat that calls now has no betting round left
// in the hand. Only the rules know, so it plays on in a copy, where nobody bets or folds.
func (c *habitCounter) isLastBetting(seat int) bool {
	state, table := c.copyOfState(), engine.Table{Seats: c.table.Seats, Options: c.table.Options, Seed: c.table.Seed, Fixed: c.table.Fixed}
	if state == nil {
		return false
	}
	state.Play(&table, seat, engine.Action{Name: betting.Call})
	for !c.endsHand(table.Announced) && len(state.ToAct()) > 0 {
		mover := state.ToAct()[0]
		choices, action := state.Choices(mover), state.Default(mover)
		if mover == seat && isBetting(choices) {
			return false
		}
		if at := slices.IndexFunc(choices, isStay); at >= 0 {
			action = choices[at].Action
		}
		state.Play(&table, mover, action)
	}
	return true
}

// copyOfState returns a copy of the state to play on. It returns nil if the state cannot
// be copied through JSON, though a real session's always can.
func (c *habitCounter) copyOfState() engine.State {
	if cloner, ok := c.state.(engine.Cloner); ok {
		return cloner.Clone()
	}
	state := c.game.NewState()
	if data, err := json.Marshal(c.state); err != nil || json.Unmarshal(data, state) != nil {
		return nil
	}
	return state
}

func (c *habitCounter) endsHand(steps []engine.Step) bool {
	return slices.ContainsFunc(steps, func(step engine.Step) bool { return c.banker.Payout(step) != nil })
}

func (open chances) taken(action string) Habits {
	return open.takenWith([]engine.GradedChoice{{Action: engine.Action{Name: action}, Probability: 1}})
}

// takenWith counts each choice by its probability.
func (open chances) takenWith(choices []engine.GradedChoice) Habits {
	rate := func(isOpen bool, actions ...string) (rate Rate) {
		if !isOpen {
			return rate
		}
		for _, choice := range choices {
			if slices.Contains(actions, choice.Action.Name) {
				rate.Takes += choice.Probability
			}
		}
		rate.Chances = 1
		return rate
	}
	return Habits{
		Bluffs:     rate(open.toBluff, betting.Bet, betting.Raise),
		FoldsToBet: rate(open.toFold, betting.Fold),
		CallsDown:  rate(open.toCallDown, betting.Call),
	}
}

func isStay(choice engine.Choice) bool {
	return choice.Name == betting.Check || choice.Name == betting.Call
}

func isBetting(choices []engine.Choice) bool { return slices.ContainsFunc(choices, isStay) }

func offers(choices []engine.Choice, actions ...string) bool {
	return slices.ContainsFunc(choices, func(choice engine.Choice) bool { return slices.Contains(actions, choice.Name) })
}
