package cli

import (
	"fmt"
	"strings"

	"github.com/parlor/parlor/localdev/players"
)

func describeResult(result players.Result) string {
	var text strings.Builder
	for _, seat := range result.View.Seats {
		fmt.Fprintf(&text, "  rank %d, score %d: %q", *seat.Rank, *seat.Score, seat.Name)
		if seat.Seat == *result.View.You {
			text.WriteString(" (you)")
		}
		text.WriteString("\n")
	}
	return text.String() + "  " + describeCounts(result) + "\n"
}

// describeCounts tells what a seat's moves took, with the three kinds of failure apart.
func describeCounts(result players.Result) string {
	text := fmt.Sprintf("moves %d, illegal %d, fallbacks %d", result.Moves, result.Illegal, result.Fallbacks)
	if used := result.Usage; result.ModelCalls+result.EndpointFaults > 0 {
		text += fmt.Sprintf(", model calls %d, tokens %d (input %d, cached %d, output %d, reasoning %d), cut off %d, endpoint faults %d",
			result.ModelCalls, used.Tokens, used.Input, used.Cached, used.Output, used.Reasoning, result.CutOff, result.EndpointFaults)
	}
	return text
}
