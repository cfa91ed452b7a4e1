package match

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// WriteJSON writes the result as one JSON object.
func (r *Result) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) }

// WriteText writes the result for a terminal, best player first.
func (r *Result) WriteText(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s\n\n", r.Game, r.extent())
	fmt.Fprintln(table, "player\tchips a game\t95% interval\tillegal\ttimeouts\tfallbacks\ttokens")
	for _, p := range r.ranked() {
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%d\t%d\n", printable(p.Name), signed(p.Mean), span(p.CI95), p.Illegal, p.Timeouts, p.Fallbacks, p.Tokens)
	}
	fmt.Fprintf(table, "\n%s\n", printable(r.Verdict))
	for _, remark := range r.remarks() {
		fmt.Fprintln(table, printable(remark))
	}
	if r.Seed != "" {
		fmt.Fprintf(table, "The seed was %s\n", printable(r.Seed))
	}
	return table.Flush()
}

func (r *Result) extent() string {
	return fmt.Sprintf("%s, %s at tables of %d", count(r.Deals, "deal"), count(r.Games, "game"), r.TableSize)
}

// remarks are what a reader must know before trusting the figures.
func (r *Result) remarks() (remarks []string) {
	switch r.Stopped {
	case "max_tokens":
		remarks = append(remarks, fmt.Sprintf("Stopped by --max-tokens, with %d spent.", r.TokensSpent))
	case "cut_short":
		remarks = append(remarks, "The match was cut short.")
	}
	for _, p := range r.Players {
		if defaults := p.Timeouts + p.Fallbacks; defaults*10 > p.Moves {
			remarks = append(remarks, fmt.Sprintf("%d of the %d moves of %s were defaults, played for want of a legal answer.", defaults, p.Moves, p.Name))
		}
	}
	return remarks
}

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func signed(chips float64) string {
	if text := fmt.Sprintf("%+.2f", chips); strings.Trim(text, "+-0.") != "" {
		return text
	}
	return "0.00"
}

func span(interval *[2]float64) string {
	if interval == nil {
		return "none"
	}
	return signed(interval[0]) + " to " + signed(interval[1])
}
