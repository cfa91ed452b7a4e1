package werewolf

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, New(), gametest.Checks{
		Options:    []map[string]int{{"talk_rounds": 1}},
		KnownRolls: knownRoles,
		Reveals:    []string{"dawn", "sight", "verdict"},
	})
}

// knownRoles gives a seat its own role, a wolf its mate's, and everyone those of the dead.
func knownRoles(steps []engine.Step, viewer int) []string {
	seats := []int{viewer}
	for _, step := range steps {
		var facts struct {
			Killed int
			PutOut int `json:"put_out"`
		}
		if step.Kind == "outcome" {
			return []string{"role/*"}
		}
		if step.Kind == "start" {
			for _, aside := range step.Asides {
				if told := factsOf[pack](aside); slices.Contains(told.Wolves, viewer) {
					seats = append(seats, told.Wolves...)
				}
			}
		}
		if json.Unmarshal(step.Facts, &facts) == nil {
			seats = append(seats, facts.Killed, facts.PutOut)
		}
	}
	var labels []string
	for _, seat := range seats {
		labels = append(labels, fmt.Sprint("role/s", seat))
	}
	return labels
}
