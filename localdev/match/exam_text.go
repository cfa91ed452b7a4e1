package match

import (
	"fmt"
	"io"
	"strings"
)

// kindsInBrief is how many kinds of mistake a terminal shows for each player.
const kindsInBrief = 3

// writeLosses says in brief where each player's score went, in cells parted by tabs.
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

// verdictAlone is for an exam that only one player sat.
func (r *Result) verdictAlone() string {
	p, f := r.Players[0], r.figures()
	return fmt.Sprintf("%s scores %s %s %s against bot:%s (95%% interval: %s).", p.Name, f.Number(p.Mean), f.Unit, f.Per, r.Solver, f.Span(p.CI95))
}

// ShareOf returns the part's share of a player's whole loss.
func (p lossPart) ShareOf(whole float64) float64 { return p.Loss / whole }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
