package werewolf

import (
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

type role string

const (
	wolf     role = "wolf"
	seer     role = "seer"
	doctor   role = "doctor"
	villager role = "villager"
)

// The teams.
const (
	wolves  = "wolves"
	village = "village"
)

func (r role) team() string {
	if r == wolf {
		return wolves
	}
	return village
}

func wolvesAmong(seats int) int {
	if seats >= 7 {
		return 2
	}
	return 1
}

func roleOfCard(card, seats int) role {
	switch last := wolvesAmong(seats); {
	case card <= last:
		return wolf
	case card == last+1:
		return seer
	case card == last+2:
		return doctor
	}
	return villager
}

func roleLabels(seats int) []string {
	labels := make([]string, seats)
	for i := range labels {
		labels[i] = "role/s" + strconv.Itoa(i+1)
	}
	return labels
}

// Sides returns the number of seats for a role's label, and otherwise 0: the roles are
// dealt from a deck with a card for each seat.
func (game) Sides(label string, seats int, _ map[string]int) int {
	if slices.Contains(roleLabels(seats), label) {
		return seats
	}
	return 0
}

func (game) Deck(string) string { return "roles" }

// ShownRolls reads the roles from the step that shows them all at the end.
func (game) ShownRolls(seats int, _ map[string]int, steps []engine.Step) map[string]int {
	var roles []role
	for _, step := range steps {
		if step.Kind == kindOutcome {
			roles = factsOf[outcome](step).Roles
		}
	}
	cards := map[string]int{}
	for i, label := range roleLabels(min(seats, len(roles))) {
		for card := 1; card <= seats; card++ {
			if roleOfCard(card, seats) == roles[i] {
				cards[label] = card
			}
		}
	}
	return cards
}
