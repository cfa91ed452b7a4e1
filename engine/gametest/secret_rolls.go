package gametest

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"

	"github.com/parlor/parlor/engine"
)

// maxTwins bounds how many twins compareRerolled tries, when the rules keep revealing that
// each one differs.
const maxTwins = 20

// checkHiddenRolls checks that no viewer can see a roll that is hidden from it. It plays a
// twin each time that such a roll is about to become known, and at the end, which covers
// every position.
func checkHiddenRolls(p *playthrough) error {
	if p.checks.HidesNothing {
		return nil
	}
	for _, viewer := range p.viewers() {
		var steps []engine.Step
		var hidden []engine.Roll
		from := 0
		for moves, at := range p.positions {
			steps = append(steps, p.unhiddenSteps(at.steps)...)
			isKnown := p.knownTo(viewer, steps)
			if slices.ContainsFunc(hidden, isKnown) {
				if err := p.compareRerolled(viewer, hidden, from, moves-1); err != nil {
					return err
				}
				from = moves
			}
			hidden = slices.DeleteFunc(append(hidden, p.rolls[moves]...), isKnown)
		}
		if err := p.compareRerolled(viewer, hidden, from, len(p.moves)); err != nil {
			return err
		}
	}
	return nil
}

// knownTo returns a test of whether the rules let a viewer know a roll after these steps.
func (p *playthrough) knownTo(viewer int, steps []engine.Step) func(engine.Roll) bool {
	if p.checks.KnownRolls == nil && p.checks.HiddenRolls != nil {
		var hidden []string
		for _, seat := range p.viewers(engine.Spectator, viewer) {
			hidden = append(hidden, p.checks.HiddenRolls(steps, seat)...)
		}
		return func(roll engine.Roll) bool { return !slices.Contains(hidden, roll.Label) }
	}
	var known []string
	if p.checks.KnownRolls != nil {
		known = p.checks.KnownRolls(steps, viewer)
	}
	return func(roll engine.Roll) bool {
		return slices.ContainsFunc(known, func(pattern string) bool {
			matches, _ := path.Match(pattern, roll.Label) // A bad pattern matches nothing, and so hides.
			return matches || pattern == roll.Label
		})
	}
}

// compareRerolled replays the game with other values for the hidden rolls, and compares
// what a viewer sees of the positions in a range. If the rules reveal that a twin differs,
// it goes on with another, in which fewer rolls do.
func (p *playthrough) compareRerolled(viewer int, hidden []engine.Roll, from, to int) error {
	rng := rand.New(rand.NewPCG(uint64(p.number), uint64(viewer<<16+from)))
	for try := 0; try < maxTwins && from <= to && len(hidden) > 0; try++ {
		changed := slices.Clone(hidden)
		rng.Shuffle(len(changed), func(i, j int) { changed[i], changed[j] = changed[j], changed[i] })
		twin, err := p.create(p.reroll(changed[:min(len(changed), max(2, len(changed)/(try+1)))], rng))
		if err != nil {
			return err
		}
		for moves, ok := 0, true; ok && !p.revealsDiffer(moves, twin, viewer, p.checks.reveals); moves++ {
			if moves >= from {
				if err := p.compare(moves, twin, "a roll that Checks.KnownRolls does not let it know", viewer); err != nil || moves == to {
					return err
				}
				from = moves + 1
			}
			if twin, ok = p.replayMove(twin, moves); !ok && p.isUndeclaredReveal(moves) {
				return fmt.Errorf("move %d, %s, is legal only with certain rolls, and so shows them to %s; make the choice Secret, or list the rolls in Checks.KnownRolls, or the action in Checks.Reveals",
					moves+1, toJSON(p.moves[moves].Action), viewerName(viewer))
			}
		}
	}
	return nil
}

// isUndeclaredReveal reports whether a move that a twin refused gives rolls away, though
// Checks does not say so. Games that use the older HiddenRolls are not held to this.
func (p *playthrough) isUndeclaredReveal(moves int) bool {
	return p.checks.HiddenRolls == nil && !p.wasSecret(moves) && !p.checks.reveals(p.moves[moves].Name)
}

// reroll returns every roll of the game, with other values for some. Cards are
// dealt again from among those same cards and the ones that were never dealt.
func (p *playthrough) reroll(changed []engine.Roll, rng *rand.Rand) map[string]int {
	rolls, values := slices.Concat(p.rolls...), map[string]int{}
	for _, roll := range rolls {
		values[roll.Label] = roll.Value
	}
	decks := map[string][]int{}
	for _, roll := range changed {
		if roll.Deck != "" {
			decks[roll.Deck] = append(decks[roll.Deck], roll.Value)
		} else if roll.Sides > 1 {
			values[roll.Label] = (roll.Value+rng.IntN(roll.Sides-1))%roll.Sides + 1
		}
	}
	isShifted := map[string]bool{}
	for _, roll := range changed {
		if roll.Deck == "" {
			continue
		}
		cards := decks[roll.Deck]
		if !isShifted[roll.Deck] { // By one at least, so that no label keeps its card.
			spare := undealt(rolls, roll, rng)
			shift := 1 + rng.IntN(max(1, len(cards)+len(spare)-1))
			cards = slices.Concat(cards, spare, cards)[shift:]
			isShifted[roll.Deck] = true
		}
		values[roll.Label], decks[roll.Deck] = cards[0], cards[1:]
	}
	return values
}

// undealt returns what is left of a card's deck, shuffled.
func undealt(rolls []engine.Roll, card engine.Roll, rng *rand.Rand) (left []int) {
	for _, i := range rng.Perm(card.Sides) {
		if !slices.ContainsFunc(rolls, func(roll engine.Roll) bool { return roll.Deck == card.Deck && roll.Value == i+1 }) {
			left = append(left, i+1)
		}
	}
	return left
}
