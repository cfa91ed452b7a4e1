package match

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/parlor/parlor/localdev/players"
)

// resume loads the seed, the tokens spent and the finished games from a folder, and writes
// nothing. It returns an error if the folder's settings differ from the config's.
func (m *runner) resume(f *folder) error {
	var old settings
	if found, err := load(f.at(f.kind.settingsFile()), &old); !found {
		return err
	}
	if old.Game == "" {
		return damaged(f.at(f.kind.settingsFile()))
	}
	seed, err := ReadSeed(f.at(seedFile))
	if err != nil {
		return err
	}
	m.keepMemories(withFormat1Memories(old.Players))
	changes := m.settings().changesFrom(old)
	if m.Seed = cmp.Or(m.Seed, seed); m.Seed != seed {
		changes = append(changes, "the seed was another")
	}
	if len(changes) > 0 {
		return fmt.Errorf("%s holds %s with other settings; go back to them, or choose another --out:\n  %s", f.path, f.kind.withArticle, strings.Join(changes, "\n  "))
	}
	if _, err := load(f.at(spentFile), &m.spent); err != nil {
		return err
	}
	if err := m.resumeDeals(f); err != nil {
		return err
	}
	return m.resumeGames(f)
}

// withFormat1Memories gives models the memory that a folder of format 1 leaves out: they
// then had only the turn.
func withFormat1Memories(began []Player) []Player {
	for i := range began {
		if began[i].IsModel() {
			began[i].Memory = cmp.Or(began[i].Memory, players.MemoryTurn)
		}
	}
	return began
}

// keepMemories gives each model whose config names no memory the one that it began the match with.
func (m *runner) keepMemories(began []Player) {
	for i := range began {
		if i < len(m.Players) && m.Players[i].IsModel() {
			m.Players[i].Memory = cmp.Or(m.Players[i].Memory, began[i].Memory)
		}
	}
}

func (m *runner) resumeDeals(f *folder) error {
	entries, err := os.ReadDir(f.at("deals"))
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	for _, entry := range entries {
		name, number := "deals/"+entry.Name(), 0
		if _, _ = fmt.Sscanf(name, "deals/%d", &number); name != fmt.Sprintf(dealFile, number) {
			continue
		}
		games, err := m.loadDeal(f.at(name))
		if err != nil {
			return err
		}
		m.deals[number], m.costliest = games, max(m.costliest, tokensOf(games))
		if number <= m.Deals {
			m.finished += len(games)
			m.restoreHabits(f.at(fmt.Sprintf(recordsFile, number)), games)
		}
	}
	return nil
}

// resumeGames finds the finished games of deals that were left open.
func (m *runner) resumeGames(f *folder) error {
	entries, err := os.ReadDir(f.at("private"))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name, number, rotation := "private/"+entry.Name(), 0, 0
		if _, _ = fmt.Sscanf(name, "private/%d-%d", &number, &rotation); name != fmt.Sprintf(gameFile, number, rotation) || m.deals[number] != nil {
			continue
		}
		var game played
		if _, err := load(f.at(name), &game); err != nil {
			return err
		}
		if rotation < 0 || rotation >= len(m.Players) || m.isMisshapen(game.Outcome) || game.Record == nil || game.Record.Session == nil || len(game.Record.Session.Seats) != m.TableSize {
			return damaged(f.at(name))
		}
		m.addOpenGame(number, rotation, &game)
	}
	return nil
}
