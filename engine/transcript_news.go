package engine

import (
	"slices"
	"strconv"
)

// sight is what a viewer sees of a position: its scene if that has dice, and
// otherwise the game's description, since a scene can hold no other secret.
type sight struct {
	scene       *Scene
	description string
}

func (s *Scene) hasDice() bool {
	return slices.ContainsFunc(s.Places, func(place Place) bool { return len(place.Dice) > 0 })
}

// news tells what no step does: a new hand, and the dice that only the viewer sees.
func (p *prose) news(before, now sight, viewer int) {
	if now.scene == nil {
		if now.description != before.description {
			p.add(now.description, "\n")
		}
		return
	}
	isNewHand := before.scene == nil || before.scene.Chapter != now.scene.Chapter
	if isNewHand && !now.scene.Settled {
		p.newHand(now.scene)
	}
	for i, place := range now.scene.Places {
		var known []Die
		if !isNewHand {
			known = before.scene.Places[i].Dice
		}
		if showsNewSecret(known, place.Dice) {
			p.dice(place, i+1, viewer)
		}
	}
}

func showsNewSecret(before, now []Die) bool {
	for i, die := range now {
		if die.Value != 0 && !die.Public && (i >= len(before) || before[i].Value != die.Value) {
			return true
		}
	}
	return false
}

func (p *prose) newHand(scene *Scene) {
	p.add(scene.Title, ".")
	separator := " Chips in hand: "
	for i, place := range scene.Places {
		if place.Chips != nil {
			p.add(separator, "Seat ", strconv.Itoa(i+1), " has ", strconv.Itoa(*place.Chips))
			separator = ", "
		}
	}
	if separator == ", " {
		p.add(".")
	}
	if button := slices.IndexFunc(scene.Places, func(place Place) bool { return place.Button }); button >= 0 {
		p.add(" Seat ", strconv.Itoa(button+1), " has the button.")
	}
	p.add("\n")
}

func (p *prose) dice(place Place, seat, viewer int) {
	separator := "Your dice: "
	if seat != viewer {
		separator = "The dice of Seat " + strconv.Itoa(seat) + ": "
	}
	for _, die := range place.Dice {
		value := "?"
		if die.Value != 0 {
			value = strconv.Itoa(die.Value)
		}
		p.add(separator, value)
		separator = ", "
	}
	if place.Caption != "" {
		p.add(" (", place.Caption, ")")
	}
	p.add(".\n")
}
