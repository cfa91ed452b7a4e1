package d12poker

import (
	"fmt"
	"strings"

	"github.com/parlor/parlor/engine"
)

// narrate puts the "opening" and "revealed" steps into words.
func narrate(step engine.Step, names []string) string {
	var sentences []string
	switch step.Kind {
	case "opening":
		facts, ok := engine.FactsAs[opening](step)
		if !ok {
			return ""
		}
		for _, round := range facts.Rounds {
			var rolls []string
			for _, roll := range round {
				rolls = append(rolls, fmt.Sprintf("%s rolls %d", names[roll.Seat-1], roll.Value))
			}
			sentences = append(sentences, strings.Join(rolls, ", ")+".")
		}
		sentences = append(sentences, names[facts.Button-1]+" takes the button.")
	case "revealed":
		facts, _ := engine.FactsAs[revealed](step)
		for _, pick := range facts.Picks {
			sentences = append(sentences, fmt.Sprintf("%s shows %d (die %d).", names[pick.Seat-1], pick.Value, pick.Die))
		}
	}
	return strings.Join(sentences, " ")
}
