package match

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

// habitCounts is for a seat's outcome and a player's standing to embed. It is
// empty in a game without betting.
type habitCounts struct {
	Habits *records.Habits `json:"habits,omitempty"`

	// SolverHabits is how the solver would have played the same positions, if they were reviewed.
	SolverHabits *records.Habits `json:"solver_habits,omitempty"`
}

// habitsOf returns each seat's counts in a finished game, whose record need not
// have its seed yet. The review may be nil. The counts are empty if the record
// cannot be replayed, as when another server has a game that this release lacks.
func habitsOf(games engine.Catalog, record *client.Record, seed string, review *engine.Review) []habitCounts {
	session := *record.Session
	session.Seed = &seed
	counts := make([]habitCounts, len(session.Seats))
	seats, _ := records.HabitsOf(games, &client.Record{Session: &session, Steps: record.Steps}, review)
	for i := range seats {
		if counts[i].Habits = &seats[i].Own; review != nil {
			counts[i].SolverHabits = &seats[i].Solver
		}
	}
	return counts
}

func (c *habitCounts) addHabits(more habitCounts) {
	c.Habits, c.SolverHabits = sumOfHabits(c.Habits, more.Habits), sumOfHabits(c.SolverHabits, more.SolverHabits)
}

func sumOfHabits(sum, more *records.Habits) *records.Habits {
	if more == nil {
		return sum
	}
	total := *more
	if sum != nil {
		total.Add(*sum)
	}
	return &total
}

// habitTable has a row for each player, in the order in which to show them.
type habitTable []habitRow

type habitRow struct {
	Name string
	habitCounts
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
