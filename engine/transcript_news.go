package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// sight is what a viewer sees of a position: its scene if that has dice, cards or
// roles, and otherwise the game's description, since a scene can hold no other secret.
type sight struct {
	scene       *Scene
	description string
}

func (s *Scene) hasPieces() bool {
	return slices.ContainsFunc(s.Places, func(place Place) bool { return len(place.Dice)+len(place.Cards) > 0 || place.Role != nil })
}

// news writes what changed without a step of its own: a new chapter, and the pieces that only the viewer sees.
func (p *prose) news(before, now sight, viewer int) {
	if now.scene == nil {
		if now.description != before.description {
			p.add(now.description, "\n")
		}
		return
	}
	isNewChapter := before.scene == nil || before.scene.Chapter != now.scene.Chapter
	if isNewChapter && !now.scene.Settled {
		p.newChapter(now.scene)
	}
	for i, place := range now.scene.Places {
		var known Place
		if !isNewChapter {
			known = before.scene.Places[i]
		}
		if showsNewSecret(known.Dice, place.Dice, func(die Die) bool { return die.Value != 0 && !die.Public }) {
			p.pieces("dice", i+1, viewer, dieNames(place.Dice), place.Caption)
		}
		if showsNewSecret(known.Cards, place.Cards, func(card Card) bool { return card.Name != "" && !card.Public }) {
			p.pieces("cards", i+1, viewer, cardNames(place.Cards), place.Caption)
		}
		if role := place.Role; role != nil && role.Name != "" && !role.Public && (known.Role == nil || *known.Role != *role) {
			p.pieces("role", i+1, viewer, []string{role.Name}, "")
		}
	}
}

func showsNewSecret[Piece comparable](before, now []Piece, isSecret func(Piece) bool) bool {
	for i, piece := range now {
		if isSecret(piece) && (i >= len(before) || before[i] != piece) {
			return true
		}
	}
	return false
}

func (p *prose) newChapter(scene *Scene) {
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

func (p *prose) pieces(kind string, seat, viewer int, names []string, caption string) {
	if seat == viewer {
		p.add("Your ", kind, ": ")
	} else {
		p.add("The ", kind, " of Seat ", strconv.Itoa(seat), ": ")
	}
	p.add(strings.Join(names, ", "))
	if caption != "" {
		p.add(" (", caption, ")")
	}
	p.add(".\n")
}

func dieNames(dice []Die) []string {
	names := make([]string, len(dice))
	for i, die := range dice {
		if names[i] = "?"; die.Value != 0 {
			names[i] = strconv.Itoa(die.Value)
		}
	}
	return names
}

func cardNames(cards []Card) []string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = cmp.Or(card.Name, "?")
	}
	return names
}
