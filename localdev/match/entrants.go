package match

import (
	"fmt"

	"github.com/parlor/parlor/localdev/players"
)

// maxUnreadableTurns is how many turns a player has in which to give its first readable move.
const maxUnreadableTurns = 3

// entrant is a player in one run of a match.
type entrant struct {
	*players.Player
	unreadableTurns int // Those that it had before it gave its first readable move.
}

func (m *runner) seatPlayers() error {
	for _, entry := range m.Players {
		config := entry.Config()
		config.Patient, config.Duplicate, config.Rehearsal = true, true, m.isRehearsal
		config.Games, config.Spend, config.Log = m.Games, m.tokenMeter(), m.Log.With("player", entry.Name)
		player, err := players.New(config)
		if err != nil {
			return err
		}
		m.entrants = append(m.entrants, &entrant{Player: player})
	}
	return nil
}

// isScorable reports false for a game in which a player fell back on defaults, and has yet
// to give a readable move in any game. The score would measure our parser and not the
// player, so the game is played again. It returns an error once the player has had
// maxUnreadableTurns.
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
		if player.unreadableTurns += result.Fallbacks; player.unreadableTurns >= maxUnreadableTurns {
			return false, fmt.Errorf("%s gave no readable move in %d turns, so it cannot be scored. %s",
				printable(m.Players[seating[seat]].Name), player.unreadableTurns, result.Trouble)
		}
	}
	return scorable, nil
}
