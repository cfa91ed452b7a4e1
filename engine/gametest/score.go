package gametest

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/parlor/parlor/engine"
)

// checkScores checks that the final scores are of the kind that Info.Score declares.
func checkScores(played []*playthrough) error {
	totals := map[string]int{} // By seats and options.
	return eachGame(func(p *playthrough) error {
		total, err := p.totalOfSides()
		if err != nil {
			return err
		}
		table := fmt.Sprint(p.seats(), p.spec.Options)
		if other, ok := totals[table]; ok && other != total && p.game.Info().Score.ZeroSum {
			return fmt.Errorf("Info.Score is ZeroSum, but the sides scored %d in all here, and %d in another game", total, other)
		}
		totals[table] = total
		return nil
	})(played)
}

// totalOfSides adds up the final scores, counting each team's once. It returns an error if
// the seats' teams do not fit Info.Score, or teammates' scores differ.
func (p *playthrough) totalOfSides() (total int, _ error) {
	hasTeams, scores := p.game.Info().Score.Teams, map[string]int{}
	for _, seat := range p.positions[len(p.moves)].View(engine.Spectator).Seats {
		side := seat.Team
		switch {
		case seat.Score == nil:
			return 0, fmt.Errorf("seat %d has no score", seat.Seat)
		case hasTeams != (side != ""):
			return 0, errors.New("Info.Score has Teams if, and only if, the state is an engine.Teamed that names every seat's")
		case !hasTeams:
			side = strconv.Itoa(seat.Seat)
		}
		if shared, ok := scores[side]; !ok {
			scores[side], total = *seat.Score, total+*seat.Score
		} else if shared != *seat.Score {
			return 0, fmt.Errorf("the team %q has the scores %d and %d, and must share one", side, shared, *seat.Score)
		}
	}
	return total, nil
}
