package records

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/parlor/parlor/engine"
)

// publicFacts are the fields in which games announce results and show dice.
type publicFacts struct {
	Hand  int
	Chips []int
	Pots  []struct{ Winners []int }
	Shown []struct {
		Seat int
		Dice []int
	}
	Picks  []struct{ Seat, Die, Value int }
	Rounds [][]struct{ Seat, Value int }
}

func publicFactsOf(step engine.Step) (facts publicFacts) {
	if len(step.Facts) > 0 && json.Unmarshal(step.Facts, &facts) != nil {
		return publicFacts{} // Some other game means something else by these names.
	}
	return facts
}

var errNeedsSeed = errors.New("its steps do not show enough to replay it without the seed")

// runOnShownDice replays a game whose seed is withheld. Each die that was shown
// is fixed at its value, and every other at 0, which a Scene draws as unseen.
// The replay still has to announce the very steps that the record has.
func (r *replay) runOnShownDice() (err error) {
	roller, ok := r.game.(engine.Roller)
	if !ok {
		return errNeedsSeed
	}
	shown := &shownDice{rolls: map[string]int{}, sides: func(label string) int { return roller.Sides(label, r.table.Seats, r.table.Options) }}
	if !shown.hideAll(r.table.Seats) {
		return errNeedsSeed
	}
	shown.learn(r.record.Steps)
	r.table.Fixed = shown.rolls
	// In a damaged record, the rules may be asked to rank a die that is not there.
	defer func() {
		if recover() != nil {
			err = errNeedsSeed
		}
	}()
	return r.run()
}

// shownDice gathers rolls under the labels by which a session's creator fixes them.
type shownDice struct {
	rolls map[string]int
	sides func(label string) int
}

func dieLabel(hand, seat, die int) string { return fmt.Sprintf("h%d/s%d/d%d", hand, seat, die) }
func rerollLabel(hand, seat int) string   { return fmt.Sprintf("h%d/s%d/reroll", hand, seat) }

// set reports whether the game has such a roll.
func (s *shownDice) set(label string, value int) bool {
	sides := s.sides(label)
	if sides > 0 && value >= 0 && value <= sides {
		s.rolls[label] = value
	}
	return sides > 0
}

// hideAll reports false for a game that labels its dice in some other way.
func (s *shownDice) hideAll(seats int) bool {
	for hand := 1; s.sides(dieLabel(hand, 1, 1)) > 0; hand++ {
		for seat := 1; seat <= seats; seat++ {
			s.set(rerollLabel(hand, seat), 0)
			for die := 1; s.set(dieLabel(hand, seat, die), 0); {
				die++
			}
		}
	}
	return len(s.rolls) > 0
}

func (s *shownDice) learn(steps []engine.Step) {
	hand, rerolled := 1, map[int]int{}
	show := func(seat, die, value int) {
		if rerolled[seat] == die {
			s.set(rerollLabel(hand, seat), value)
		} else {
			s.set(dieLabel(hand, seat, die), value)
		}
	}
	for _, step := range steps {
		if step.Action != nil && step.Action.Name == "reroll" {
			rerolled[step.Seat] = step.Action.Args["die"]
		}
		facts := publicFactsOf(step)
		for i, round := range facts.Rounds {
			for _, roll := range round {
				s.set(fmt.Sprintf("open/r%d/s%d", i+1, roll.Seat), roll.Value)
			}
		}
		for _, pick := range facts.Picks {
			show(pick.Seat, pick.Die, pick.Value)
		}
		for _, cup := range facts.Shown {
			for i, value := range cup.Dice {
				show(cup.Seat, i+1, value)
			}
		}
		if facts.Hand != 0 {
			hand, rerolled = facts.Hand+1, map[int]int{}
		}
	}
}
