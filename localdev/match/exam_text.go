package match

import (
	"fmt"
	"io"
	"strings"
)

// kindsInBrief is how many kinds of mistake a terminal shows for each player.
const kindsInBrief = 3

// writeLosses writes, for a tabwriter, what each player gave away by phase and by kind of mistake.
func (r *Result) writeLosses(table io.Writer) {
	f := r.figures()
	fmt.Fprintln(table, "\nplayer\treally won\t95% interval\tgiven away, by phase")
	for _, p := range r.ranked() {
		var phases []string
		for _, phase := range p.ByPhase {
			phases = append(phases, printable(phase.Name)+" "+f.Size(phase.Loss))
		}
		if phases == nil {
			phases = []string{"nothing"}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", printable(p.Name), f.Number(p.RawMean), f.Span(p.RawCI95), strings.Join(phases, ", "))
	}
	heading := fmt.Sprintf("\nplayer\tcostliest mistakes\tmoves\t%s %s\n", f.Unit, f.Per)
	for _, p := range r.ranked() {
		for i, kind := range p.ByKind {
			if (i < kindsInBrief && kind.Name != closeCalls) || kind.Name == byDefault {
				fmt.Fprintf(table, "%s%s\t%s\t%d\t%s\n", heading, printable(p.Name), printable(kind.Name), kind.Moves, f.Size(kind.Loss))
				heading = ""
			}
		}
	}
}
