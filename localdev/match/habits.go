package match

import (
	"os"
	"slices"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

// habitCounts is embedded in a seat's outcome and in a player's standing. It is empty in a
// game without betting.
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

// restoreHabits works out, from a deal's records, the habits that an earlier release did
// not save. The result is sound without them, so a missing record is no error.
func (c *Config) restoreHabits(recordsPath string, games []outcome) {
	if _, hasStakes := c.Games.Newest(c.Game).(engine.Banker); !hasStakes || games[0].Seats[0].Habits != nil {
		return
	}
	file, err := os.Open(recordsPath)
	if err != nil {
		return
	}
	defer file.Close()
	for record, err := range records.Read(file) {
		if err != nil || record.Session == nil || record.Session.Seed == nil || len(record.Session.Seats) != c.TableSize {
			continue
		}
		if i := slices.IndexFunc(games, func(game outcome) bool { return game.Session == record.Session.ID }); i >= 0 {
			for seat, counts := range habitsOf(c.Games, record, *record.Session.Seed, nil) {
				games[i].Seats[seat].habitCounts = counts
			}
		}
	}
}
