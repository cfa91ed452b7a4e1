package engine

import (
	"fmt"
)

// Narrate puts any step but a message into words. For a move, they are the words
// that follow the mover's name. names[0] is seat 1's.
func Narrate(game Game, step Step, names []string) string {
	switch step.Kind {
	case KindCreated:
		return "The table opens."
	case KindJoin:
		if facts, _ := FactsAs[joining](step); facts.Absent {
			return fmt.Sprintf("%s has not come, and is given seat %d.", names[step.Seat-1], step.Seat)
		}
		return fmt.Sprintf("%s takes seat %d.", names[step.Seat-1], step.Seat)
	case KindStart:
		return "The game begins."
	case KindAway:
		if facts, _ := FactsAs[leaving](step); facts.RanksLast {
			return names[step.Seat-1] + " is away, and is played for. It will rank last, even if it comes back."
		}
		return names[step.Seat-1] + " is away, and is played for."
	case KindBack:
		return names[step.Seat-1] + " is back."
	case KindEnd:
		if end, _ := FactsAs[ending](step); end.CalledOff {
			return "The tournament is cancelled."
		} else if end.Status == Cancelled {
			return "The table did not fill in time."
		}
		return "The game ends."
	}
	if illustrator, ok := game.(Illustrator); ok {
		if words := illustrator.Narrate(step, names); words != "" {
			return words
		}
	}
	if step.Kind != KindMove {
		return step.Kind + " " + string(step.Facts)
	}
	words := "plays " + step.Action.Name
	for _, name := range step.Action.Args.names() {
		words += fmt.Sprintf(", %s %d", name, step.Action.Args[name])
	}
	return words
}
