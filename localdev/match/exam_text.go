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

// largestPart is the loss that fills a bar. All the players' bars share that scale.
func (r *Result) largestPart() float64 {
	largest := closeCall
	for _, p := range r.Players {
		if p.ExamStanding != nil && len(p.ByPhase) > 0 {
			largest = max(largest, p.ByPhase[0].Loss, p.ByKind[0].Loss)
		}
	}
	return largest
}

// ShareOf returns how much of a bar the part fills.
func (p lossPart) ShareOf(largest float64) float64 { return p.Loss / largest }

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// lossTable is what the template of a player's losses, by phase or by kind, is given.
type lossTable struct {
	Report  *report
	Heading string
	Parts   []lossPart
}

// Parts gives a table of losses what it needs of the report around it.
func (r *report) Parts(heading string, parts []lossPart) lossTable {
	return lossTable{r, heading, parts}
}

// File is where the folder keeps the hand's records.
func (m mistake) File() string { return fmt.Sprintf(recordsFile, m.Hand) }
