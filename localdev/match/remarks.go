package match

import (
	"fmt"
	"strings"
)

// remarks are what a reader must know before trusting the figures.
func (r *Result) remarks() []string {
	remarks := r.tableRemarks()
	if r.gap != nil {
		remarks = append(remarks, fmt.Sprintf("This counts only the first %s, since %s.", count(r.Deals, r.kind().deal), r.gap))
	}
	switch r.Stopped {
	case stoppedByBudget:
		remarks = append(remarks, fmt.Sprintf("Stopped by --max-tokens, with %d spent.", r.TokensSpent))
	case stoppedByError:
		remarks = append(remarks, "The "+r.kind().name+" was cut short.")
	}
	for _, p := range r.Players {
		remarks = append(remarks, r.playerRemarks(p)...)
	}
	return remarks
}

// tableRemarks say whether players shared a table's seats, and what the tables gained in all.
func (r *Result) tableRemarks() (remarks []string) {
	if r.TableSize > len(r.Players) && r.kind() == aMatch {
		remarks = append(remarks, fmt.Sprintf("The %d players shared each table's %d seats, with no memory in common between seats.", len(r.Players), r.TableSize))
	}
	if f, total := r.figures(), r.TableTotal; total != nil {
		remarks = append(remarks, fmt.Sprintf("A table's total was %s %s a game (95%% interval: %s).", f.Number(total.Mean), f.Unit, f.Span(total.CI95)))
	}
	return remarks
}

// playerRemarks warn of a player's defaults, of cuts to its memory, and of tokens that its cost leaves out.
func (r *Result) playerRemarks(p playerStanding) (remarks []string) {
	notItsFault := p.FallbacksAfter.CutOff + p.FallbacksAfter.EndpointFault
	if defaults := p.Timeouts + p.Fallbacks; defaults*10 > p.Moves || notItsFault > 0 || (defaults > 0 && r.kind() == anExam) {
		remarks = append(remarks, fmt.Sprintf("%d of the %d moves of %s were defaults: %s.", defaults, p.Moves, p.Name, p.causes()))
	}
	if p.MemoryCuts > 0 {
		remarks = append(remarks, fmt.Sprintf("The memory of %s was cut %s, as its endpoint would not take it whole.", p.Name, count(p.MemoryCuts, "time")))
	}
	if p.Dollars != nil && p.ModelCalls > 0 && (p.Tokens == 0 || p.Tokens > p.Input+p.Output) {
		remarks = append(remarks, fmt.Sprintf("The dollars of %s are too low, as not all its tokens were counted by kind.", p.Name))
	}
	return remarks
}

// causes lists how many of a player's defaults had each cause.
func (c playCounts) causes() string {
	after := c.FallbacksAfter
	var causes []string
	for _, cause := range []struct {
		moves int
		words string
	}{
		{after.Illegal, "after illegal answers"},
		{after.CutOff, "after replies that the limit on their length cut off"},
		{after.EndpointFault, "after its endpoint's faults"},
		{after.Crash, "after crashes"},
		{c.Timeouts, "for want of an answer in time"},
		{c.Fallbacks - after.Illegal - after.CutOff - after.EndpointFault - after.Crash, "with no cause on record"},
	} {
		if cause.moves > 0 {
			causes = append(causes, fmt.Sprint(cause.moves, " ", cause.words))
		}
	}
	return strings.Join(causes, ", ")
}
