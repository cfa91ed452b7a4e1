package match

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
)

// settings is all that must stay the same for two runs to be one match, by the
// name that a user knows it under. It holds no key.
type settings map[string]json.RawMessage

func (m *match) settings() settings {
	s := settings{}
	set := func(name string, value any) { s[name], _ = json.Marshal(value) } // These all encode.
	set("--game", m.Game)
	set("the rules version", m.host.game.RulesVersion)
	set("--table-size", m.TableSize)
	set("--talk", m.Talk)
	set("the number of players", len(m.Players))
	if m.has("cmd") { // Nobody else can lose a move to the clock.
		set("--turn-seconds", m.TurnSeconds)
	}
	for name, value := range m.Options {
		set("--option "+name, value)
	}
	for i, p := range m.Players {
		fields := map[string]any{"name": p.Name, "seat": p.Seat}
		if p.kind() == "llm" {
			maps.Copy(fields, map[string]any{"url": withoutSecrets(p.URL), "prompt": p.Prompt, "temperature": p.Temperature, "max_reply_tokens": p.MaxReplyTokens})
		}
		for name, value := range fields {
			set(fmt.Sprintf("player %d's %s", i+1, name), value)
		}
	}
	return s
}

func withoutSecrets(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host + strings.TrimRight(parsed.Path, "/")
}

// changesFrom leaves out what only one side has, which follows from another change.
func (s settings) changesFrom(old settings) (changes []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if was, ok := old[name]; ok && string(was) != string(s[name]) {
			changes = append(changes, printable(fmt.Sprintf("%s was %.100s, and is now %.100s", name, was, s[name])))
		}
	}
	return changes
}

// resume takes up what a folder holds, and writes nothing.
func (m *match) resume(f *folder) error {
	var old settings
	if found, err := load(f.at(settingsFile), &old); !found {
		return err
	}
	if old["--game"] == nil {
		return damaged(f.at(settingsFile))
	}
	seed, err := ReadSeed(f.at(seedFile))
	if err != nil {
		return err
	}
	changes := m.settings().changesFrom(old)
	if m.Seed = cmp.Or(m.Seed, seed); m.Seed != seed {
		changes = append(changes, "the seed was another")
	}
	if len(changes) > 0 {
		return fmt.Errorf("%s holds a match with other settings; go back to them, or choose another --out:\n  %s", f.path, strings.Join(changes, "\n  "))
	}
	if _, err := load(f.at(spentFile), &m.spent); err != nil {
		return err
	}
	if err := m.resumeDeals(f); err != nil {
		return err
	}
	return m.resumeGames(f)
}

func (m *match) resumeDeals(f *folder) error {
	entries, err := os.ReadDir(f.at("deals"))
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	for _, entry := range entries {
		name, number := "deals/"+entry.Name(), 0
		if _, _ = fmt.Sscanf(name, "deals/%d", &number); name != fmt.Sprintf(dealFile, number) {
			continue
		}
		var games []outcome
		if _, err := load(f.at(name), &games); err != nil {
			return err
		}
		if len(games) != len(m.Players) || slices.ContainsFunc(games, m.isMisshapen) {
			return damaged(f.at(name))
		}
		m.deals[number], m.costliest = games, max(m.costliest, tokensOf(games))
		if number <= m.Deals {
			m.finished += len(games)
		}
	}
	return nil
}

// resumeGames finds the finished games of deals that were left open.
func (m *match) resumeGames(f *folder) error {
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
		if rotation < 0 || rotation >= len(m.Players) || m.isMisshapen(game.Outcome) || game.Record == nil || game.Record.Session == nil {
			return damaged(f.at(name))
		}
		m.hold(number, rotation, &game)
	}
	return nil
}

func (m *match) isMisshapen(game outcome) bool {
	return len(game.Seats) != m.TableSize || slices.ContainsFunc(game.Seats, func(s seatOutcome) bool { return s.Player < 0 || s.Player >= len(m.Players) })
}
