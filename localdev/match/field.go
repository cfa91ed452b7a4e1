package match

import (
	"fmt"

	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/internal/llm"
	"github.com/parlor/parlor/localdev/players"
)

// Player is one of a match's field, as a players file gives it.
type Player = cast.Player

// Manner is how a model is asked.
type Manner = cast.Manner

// Price is in dollars a million tokens.
type Price = llm.Price

// ReadPlayers reads a JSON list of players, bare or as an object's "players".
func ReadPlayers(path string) ([]Player, error) { return cast.Read(path) }

// turnsUntilMute is how many turns show that a player will never give a move.
const turnsUntilMute = 3

// entrant is a player in one run of a match.
type entrant struct {
	*players.Player
	muteTurns int // Those that it had before it gave its first readable move.
}

func (m *runner) seatPlayers() error {
	for _, entry := range m.Players {
		config := entry.Config()
		config.Patient, config.Duplicate, config.Rehearsal = true, true, m.isRehearsal
		config.Games, config.Spend, config.Log = m.Games, m.meter(), m.Log.With("player", entry.Name)
		player, err := players.New(config)
		if err != nil {
			return err
		}
		m.entrants = append(m.entrants, &entrant{Player: player})
	}
	return nil
}

// isScorable reports false for a game in which a player had turns, and has yet
// to give a readable move in any game. Its defaults would score our reading of
// it, so the game is played again, until there is no more hope.
func (m *runner) isScorable(seating []int, results []players.Result) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	scorable := true
	for seat, result := range results {
		if result.Fallbacks == 0 || m.entrants[seating[seat]].HasAnswered() {
			continue
		}
		player := m.entrants[seating[seat]]
		scorable = false
		if player.muteTurns += result.Fallbacks; player.muteTurns >= turnsUntilMute {
			return false, fmt.Errorf("%s gave no readable move in %d turns, so it cannot be scored. %s",
				printable(m.Players[seating[seat]].Name), player.muteTurns, result.Trouble)
		}
	}
	return scorable, nil
}
