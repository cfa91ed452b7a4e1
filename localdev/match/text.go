package match

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/parlor/parlor/localdev/internal/jsonline"
)

// WriteJSON writes the result as one JSON object.
func (r *Result) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, value any) error { return jsonline.Write(w, value) }

// WriteText writes the result for a terminal, best player first.
func (r *Result) WriteText(w io.Writer) error {
	table, f := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), r.figures()
	fmt.Fprintf(table, "%s: %s\n", r.Game, r.extent())
	if r.bounds != nil || r.kind() == anExam { // A gain or loss of stakes needs no explaining.
		fmt.Fprintf(table, "Measured: a player's %s.\n", r.measured())
	}
	fmt.Fprintf(table, "\nplayer\t%s %s\t95%% interval\tillegal\ttimeouts\tfallbacks\ttokens\n", f.Unit, f.Per)
	for _, p := range r.ranked() {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%d\n", printable(p.Name), f.Number(p.Mean), f.Span(p.CI95), p.Illegal, p.Timeouts, p.Fallbacks, p.Tokens)
	}
	if rows := r.teamRows(); len(rows) > 0 {
		fmt.Fprintf(table, "\nteam\tplayer\t%s a game\t95%% interval\tseats\n", f.Unit)
		for _, row := range rows {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\n", printable(row.Team), printable(row.Name), f.Number(row.Mean), f.Span(row.CI95), row.Seats)
		}
	}
	if r.kind() == anExam {
		r.writeLosses(table)
	}
	r.habits().writeText(table)
	if models := r.models(); len(models) > 0 {
		fmt.Fprintln(table, "\nmodel\tcalls\tillegal\tcut off\tendpoint faults\tinput\tcached\toutput\treasoning\tdollars")
		for _, p := range models {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%s\n", printable(p.Name),
				p.ModelCalls, p.Illegal, p.CutOff, p.EndpointFaults, p.Input, p.Cached, p.Output, p.Reasoning, dollars(p.Dollars))
		}
	}
	r.writeLeads(table)
	fmt.Fprintf(table, "\n%s\n", printable(r.Verdict))
	for _, remark := range r.remarks() {
		fmt.Fprintln(table, printable(remark))
	}
	if r.Limits != "" {
		fmt.Fprintln(table, printable(r.Limits))
	}
	if r.Seed != "" {
		fmt.Fprintf(table, "The seed was %s\n", printable(r.Seed))
	}
	return table.Flush()
}

// writeLeads gives what the verdict of a large field leaves out.
func (r *Result) writeLeads(table io.Writer) {
	if len(r.Players) <= mostNamed || r.clearPairs() == 0 {
		return
	}
	fmt.Fprintln(table, "\nplace\tplayer\tclearly ahead of")
	for i, p := range r.ranked() {
		fmt.Fprintf(table, "%d\t%s\t%s\n", i+1, printable(p.Name), cmp.Or(r.placesBehind(p), "nobody"))
	}
}

func (r *Result) models() []playerStanding {
	return slices.DeleteFunc(r.ranked(), func(p playerStanding) bool { return p.Memory == "" })
}

func (r *Result) extent() string {
	if r.kind() == anExam {
		return fmt.Sprintf("%s for each player, at tables of %d", count(r.Hands, "hand"), r.TableSize)
	}
	return fmt.Sprintf("%s, %s at tables of %d", count(r.Deals, "deal"), count(r.Games, "game"), r.TableSize)
}

// remarks are what a reader must know before trusting the figures.
func (r *Result) remarks() []string {
	remarks := r.notes()
	if r.gap != nil {
		remarks = append(remarks, fmt.Sprintf("This counts only the first %s, since %s.", count(r.Deals, r.kind().deal), r.gap))
	}
	switch r.Stopped {
	case "max_tokens":
		remarks = append(remarks, fmt.Sprintf("Stopped by --max-tokens, with %d spent.", r.TokensSpent))
	case "cut_short":
		remarks = append(remarks, "The "+r.kind().name+" was cut short.")
	}
	for _, p := range r.Players {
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
	}
	return remarks
}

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

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func dollars(amount *float64) string {
	switch {
	case amount == nil:
		return "no price"
	case *amount < 1:
		return fmt.Sprintf("$%.4f", *amount)
	}
	return fmt.Sprintf("$%.2f", *amount)
}

// printable keeps a name from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}
