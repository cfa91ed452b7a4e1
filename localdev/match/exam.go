package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
)

// settleExam fills in an exam's table size, options and talk. It returns an error if the
// game, or that size of table, is not solved.
func (c *Config) settleExam() error {
	game, err := c.Games.Find(c.Game)
	if err != nil {
		return err
	}
	reviewer, isSolved := game.(engine.Reviewer)
	if !isSolved {
		solved := slices.DeleteFunc(c.Games.IDs(), func(id string) bool {
			_, ok := c.Games.Newest(id).(engine.Reviewer)
			return !ok
		})
		return fmt.Errorf("%s has no solver, so it has no exam; use %s", c.Game, joinWords(append(prefixed("--game ", solved), "parlor match"), "or"))
	}
	solver := reviewer.Solver()
	if c.TableSize = cmp.Or(c.TableSize, solver.Seats[0]); !slices.Contains(solver.Seats, c.TableSize) {
		var sizes []string
		for _, seats := range solver.Seats {
			sizes = append(sizes, strconv.Itoa(seats))
		}
		return fmt.Errorf("--table-size must be %s, for which %s is solved, not %d", joinWords(sizes, "or"), c.Game, c.TableSize)
	}
	c.solver, c.Options, c.Talk = solver.Bot, maps.Clone(solver.Options), engine.TalkNone
	return nil
}
