package records

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// decision is one move, with what its player faced and what came of it.
type decision struct {
	session *engine.View
	seat    engine.Seat
	player  string // What played the seat, if the record says.
	move    engine.Step
	say     engine.Step
	position
	handResult
}

// position is the table just before a move. What is not known is left empty.
type position struct {
	dice, holding, phase           string
	strength                       *float64
	pot, toCall, stack, fromButton *int
}

type handResult struct {
	hand, handNet *int
	handWon       *bool
}

// decisionsOf takes what it can from the steps themselves, and positions by seq.
func decisionsOf(catalog engine.Catalog, record *client.Record, positions map[int]position) []decision {
	session := record.Session
	var (
		decisions []decision
		settled   int   // How many decisions belong to hands that are over.
		stacks    []int // As the hand began.
	)
	payoutOf := func(engine.Step) *engine.Payout { return nil }
	if banker, ok := nearestRules(catalog, session).(engine.Banker); ok {
		payoutOf = banker.Payout
		if chips := banker.StartingChips(session.Options); chips > 0 {
			stacks = slices.Repeat([]int{chips}, len(session.Seats))
		}
	}
	for i, step := range record.Steps {
		if step.Kind == engine.KindMove && step.Action != nil && step.Seat >= 1 && step.Seat <= len(session.Seats) {
			d := decision{session: session, seat: session.Seats[step.Seat-1], move: step, position: positions[step.Seq]}
			if len(record.PlayedBy) == len(session.Seats) {
				d.player = record.PlayedBy[step.Seat-1]
			}
			if i+1 < len(record.Steps) && record.Steps[i+1].IsSayOf(step) {
				d.say = record.Steps[i+1]
			}
			decisions = append(decisions, d)
		} else if payout := payoutOf(step); payout != nil && len(payout.Chips) == len(session.Seats) {
			for ; settled < len(decisions); settled++ {
				decisions[settled].handResult = resultFor(decisions[settled].move.Seat, payout, stacks)
			}
			stacks = payout.Chips
		}
	}
	return decisions
}

// nearestRules falls back on the game's newest rules, which may still read its
// steps. It returns nil for a game that this release does not have.
func nearestRules(catalog engine.Catalog, session *engine.View) engine.Game {
	if game, err := catalog.Version(session.Game, session.RulesVersion); err == nil {
		return game
	}
	return catalog.Newest(session.Game)
}

func resultFor(seat int, payout *engine.Payout, before []int) handResult {
	result := handResult{hand: &payout.Hand, handWon: new(slices.Contains(payout.Winners, seat))}
	if before != nil {
		result.handNet = new(payout.Chips[seat-1] - before[seat-1])
	}
	return result
}

// positionsOf returns the position before each move, by seq, or none at all if
// the replay does not agree with the record.
func positionsOf(catalog engine.Catalog, record *client.Record) (map[int]position, error) {
	r, err := replayOf(catalog, record)
	if err != nil {
		return nil, err
	}
	positions := map[int]position{}
	r.beforeMove = func(step engine.Step) { positions[step.Seq] = r.positionOf(step.Seat) }
	run := r.run
	if record.Session.Seed == nil {
		run = r.runOnShownDice
	}
	if err := run(); err != nil {
		return nil, err
	}
	return positions, nil
}

func (r *replay) positionOf(seat int) (p position) {
	view := &engine.View{State: r.state.View(seat), You: &seat, Options: r.table.Options}
	state, _ := generic(view.State).(map[string]any)
	p.phase, _ = state["phase"].(string)
	if toCall, ok := state["to_call"].(float64); ok {
		p.toCall = new(int(toCall))
	}
	if scene := engine.Draw(r.game, view); scene != nil {
		place := scene.Places[seat-1]
		p.pot, p.stack, p.dice, p.fromButton = scene.Pot, place.Chips, diceList(place.Dice), fromButton(scene.Places, seat)
		p.holding = place.Caption
	}
	if appraiser, ok := r.game.(engine.Appraiser); ok {
		if strength, isKnown := appraiser.Strength(view); isKnown {
			p.strength = &strength
		}
	}
	return p
}

// diceList writes JSON, which no spreadsheet takes for a date or a number.
func diceList(dice []engine.Die) string {
	if !slices.ContainsFunc(dice, func(die engine.Die) bool { return die.Value != 0 }) {
		return ""
	}
	values := make([]string, len(dice))
	for i, die := range dice {
		if values[i] = "null"; die.Value != 0 {
			values[i] = strconv.Itoa(die.Value)
		}
	}
	return "[" + strings.Join(values, ",") + "]"
}

// fromButton counts leftwards from the button, over the seats that were dealt in.
func fromButton(places []engine.Place, seat int) *int {
	at := slices.IndexFunc(places, func(place engine.Place) bool { return place.Button })
	if at < 0 {
		return nil
	}
	count := 0
	for at != seat-1 {
		if at = (at + 1) % len(places); !places[at].Idle || len(places[at].Dice) > 0 {
			count++
		}
	}
	return &count
}
