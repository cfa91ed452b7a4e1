package match

import (
	"fmt"
	"os"
	"slices"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
)

// study adds to a game's outcome what only its record and seed can tell: each
// seat's habits and, in an exam, the player's grade.
func (c *Config) study(d deal, game *played) error {
	var review *engine.Review
	if c.Exam {
		session := game.Record.Session
		rules, err := c.Games.Version(session.Game, session.RulesVersion)
		if err == nil {
			review, err = records.Review(c.Games, game.Record)
		}
		if err == nil {
			game.Outcome.Grade, err = gradeOf(rules, game.Record, review, d.seat, d.stratum)
		}
		if err != nil {
			return fmt.Errorf("cannot grade hand %d: %w", d.number, err)
		}
	}
	for seat, counts := range habitsOf(c.Games, game.Record, d.seed, review) {
		game.Outcome.Seats[seat].habitCounts = counts
	}
	return nil
}

// recallHabits works out from a deal's records the habits that an earlier release
// did not save. The result stands without them, so a record that is gone is passed over.
func (c *Config) recallHabits(recordsPath string, games []outcome) {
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

func (r *Result) habits() (table habitTable) {
	for _, player := range r.ranked() {
		table = append(table, habitRow{player.Name, player.habitCounts})
	}
	return table
}
