package liarsdice

import (
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/gametest"
)

func TestConformance(t *testing.T) {
	gametest.Run(t, New(), gametest.Checks{
		Options: []map[string]int{{"dice": 2}, {"dice": 1, "wild_ones": 0}},
		HiddenRolls: func(steps []engine.Step, seat int) (labels []string) {
			round := 1
			for _, step := range steps {
				if step.Kind == "round" {
					round++
				}
				if step.Kind == engine.KindEnd {
					return nil
				}
			}
			return []string{label(round, seat, 1)}
		},
	})
}
