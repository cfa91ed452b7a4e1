package match

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/players"
)

// settings is all that must stay the same for two runs to be one match. It holds no key.
type settings struct {
	Game         string         `json:"game"`
	RulesVersion int            `json:"rules_version"`
	Options      map[string]int `json:"options"`
	TableSize    int            `json:"table_size"`
	Talk         engine.Talk    `json:"talk"`
	TurnSeconds  int            `json:"turn_seconds,omitempty"`
	Players      []Player       `json:"players"`
}

func (m *runner) settings() settings {
	s := settings{Game: m.Game, RulesVersion: m.host.game.RulesVersion, Options: m.Options, TableSize: m.TableSize, Talk: m.Talk}
	if slices.ContainsFunc(m.Players, func(p Player) bool { return p.Kind() == "cmd" }) { // Nobody else can lose a move to the clock.
		s.TurnSeconds = m.TurnSeconds
	}
	for _, p := range m.Players {
		p.URL, p.KeyVariable, p.Price, p.Manner = withoutSecrets(p.URL), "", nil, fullManner(p)
		s.Players = append(s.Players, p)
	}
	return s
}

// fullManner returns a model's manner with its defaults written out, so that a stored
// match keeps them even if a later release changes them.
func fullManner(p Player) cast.Manner {
	if !p.IsModel() {
		return cast.Manner{}
	}
	manner := p.Or(cast.Manner{Memory: players.MemoryGame, MemoryTokens: players.UsualMemoryTokens, Answer: players.AnswerText, Remarks: new(0)})
	if manner.Memory == players.MemoryTurn {
		manner.MemoryTokens = 0
	}
	return manner
}

// withoutSecrets returns a URL without its user, query and fragment, which may hold a key.
func withoutSecrets(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || address == "" {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host + strings.TrimRight(parsed.Path, "/")
}

// byName gives each setting as JSON, under the name that a user knows it by.
func (s settings) byName() map[string][]byte {
	named := map[string][]byte{}
	set := func(name string, value any) { named[name], _ = json.Marshal(value) } // These all encode.
	set("--game", s.Game)
	set("the rules version", s.RulesVersion)
	set("--table-size", s.TableSize)
	set("--talk", s.Talk)
	set("the number of players", len(s.Players))
	if s.TurnSeconds != 0 {
		set("--turn-seconds", s.TurnSeconds)
	}
	for name, value := range s.Options {
		set("--option "+name, value)
	}
	for i, p := range s.Players {
		manner := fullManner(p)
		if manner.MemoryTokens != 0 {
			set(fmt.Sprintf("player %d's memory_tokens", i+1), manner.MemoryTokens)
		}
		for name, value := range map[string]any{
			"memory": manner.Memory, "answer": manner.Answer, "remarks": manner.Remarks, "extra": p.Extra,
			"name": p.Name, "seat": p.Seat, "url": withoutSecrets(p.URL),
			"prompt": p.Prompt, "temperature": p.Temperature, "max_reply_tokens": p.MaxReplyTokens,
		} {
			set(fmt.Sprintf("player %d's %s", i+1, name), value)
		}
	}
	return named
}

// changesFrom describes each setting that differs from the old ones. It skips a setting
// that only one side has, since that follows from another change.
func (s settings) changesFrom(old settings) (changes []string) {
	before, now := old.byName(), s.byName()
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if was, ok := before[name]; ok && !slices.Equal(was, now[name]) {
			changes = append(changes, printable(fmt.Sprintf("%s was %.100s, and is now %.100s", name, was, now[name])))
		}
	}
	return changes
}
