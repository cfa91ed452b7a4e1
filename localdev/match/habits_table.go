package match

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parlor/parlor/localdev/internal/records"
)

// habitTable has a row for each player, in the order in which to show them.
type habitTable []habitRow

type habitRow struct {
	Name string
	habitCounts
}

func (r *Result) habits() (table habitTable) {
	for _, player := range r.ranked() {
		table = append(table, habitRow{player.Name, player.habitCounts})
	}
	return table
}

func (t habitTable) withBetting() habitTable {
	return slices.DeleteFunc(slices.Clone(t), func(row habitRow) bool { return row.Habits == nil })
}

// writeText writes a blank line and the table for a tabwriter, or nothing if nobody had a bet to make.
func (t habitTable) writeText(table io.Writer) {
	for i, row := range t.withBetting() {
		if i == 0 {
			fmt.Fprintln(table, "\nplayer\tbluffs\tfolds to a bet\tcalls down")
		}
		fmt.Fprintf(table, "%s\t%s\n", printable(row.Name), strings.Join(habitCells(row.Habits), "\t"))
		if row.SolverHabits != nil {
			fmt.Fprintf(table, "  the solver in its place\t%s\n", strings.Join(habitCells(row.SolverHabits), "\t"))
		}
	}
}

// HasSolver reports whether any row has the solver's habits beside the player's.
func (t habitTable) HasSolver() bool {
	return slices.ContainsFunc(t, func(row habitRow) bool { return row.SolverHabits != nil })
}

func habitCells(habits *records.Habits) (cells []string) {
	for _, rate := range []records.Rate{habits.Bluffs, habits.FoldsToBet, habits.CallsDown} {
		cell := "no chances"
		if share := rate.Share(); share != nil {
			cell = fmt.Sprintf("%.0f%% of %d", 100**share, rate.Chances)
		}
		cells = append(cells, cell)
	}
	return cells
}
