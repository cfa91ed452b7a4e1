package match

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/parlor/parlor/localdev/internal/jsonline"
)

// WriteJSON writes the result as one JSON object.
func (r *Result) WriteJSON(w io.Writer) error { return jsonline.Write(w, r) }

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
	r.writeTeams(table)
	if r.kind() == anExam {
		r.writeLosses(table)
	}
	r.habits().writeText(table)
	r.writeModels(table)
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

func (r *Result) writeTeams(table io.Writer) {
	rows, f := r.teamRows(), r.figures()
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(table, "\nteam\tplayer\t%s a game\t95%% interval\tseats\n", f.Unit)
	for _, row := range rows {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\n", printable(row.Team), printable(row.Name), f.Number(row.Mean), f.Span(row.CI95), row.Seats)
	}
}

func (r *Result) writeModels(table io.Writer) {
	models := r.models()
	if len(models) == 0 {
		return
	}
	fmt.Fprintln(table, "\nmodel\tcalls\tillegal\tcut off\tendpoint faults\tinput\tcached\toutput\treasoning\tdollars")
	for _, p := range models {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t%s\n", printable(p.Name),
			p.ModelCalls, p.Illegal, p.CutOff, p.EndpointFaults, p.Input, p.Cached, p.Output, p.Reasoning, dollars(p.Dollars))
	}
}

// writeLeads lists whom each player clearly leads, when there are too many for the verdict to say.
func (r *Result) writeLeads(table io.Writer) {
	if len(r.Players) <= mostNamed || r.clearPairs() == 0 {
		return
	}
	fmt.Fprintln(table, "\nplace\tplayer\tclearly ahead of")
	for i, p := range r.ranked() {
		fmt.Fprintf(table, "%d\t%s\t%s\n", i+1, printable(p.Name), cmp.Or(r.placesBehind(p), "nobody"))
	}
}

// models returns the players that are chat models, best first.
func (r *Result) models() []playerStanding {
	return slices.DeleteFunc(r.ranked(), func(p playerStanding) bool { return p.Memory == "" })
}

// extent says how much was played.
func (r *Result) extent() string {
	if r.kind() == anExam {
		return fmt.Sprintf("%s for each player, at tables of %d", count(r.Hands, "hand"), r.TableSize)
	}
	return fmt.Sprintf("%s, %s at tables of %d", count(r.Deals, "deal"), count(r.Games, "game"), r.TableSize)
}
