package server_test

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/engine/tournament"
)

func TestWithNoOperatorACallerHoldsOnlyAFewTournamentsOfBoundedWork(t *testing.T) {
	l, ctx := limitedLobby(t, "tournaments=2/d"), t.Context()
	create := func(plan tournament.Plan, key string) (*tournament.Tournament, error) {
		return l.Tournaments().Create(ctx, l.keys[0], plan, key)
	}
	small := tournament.Plan{Title: "Cup", Game: "lucky-hand", Agents: []string{agentName(0)}, Bots: []string{"odds"}, Rounds: 1}
	heavy := small
	heavy.Bots, heavy.TableSize, heavy.Rounds = strings.Fields("odds odds odds odds odds odds"), new(6), 700
	heavy.Options = map[string]int{"hands": 200, "chips": 1000}
	if _, err := create(heavy, ""); err == nil || !strings.Contains(err.Error(), string(limits.TournamentTables)) {
		t.Errorf("4,900 long games gave %v", err)
	}

	must(create(small, ""))
	last := must(create(small, "again"))
	refusedBy(create(small, ""))(t, limits.Tournaments)
	refusedBy(create(heavy, ""))(t, limits.Tournaments)
	if again := must(create(small, "again")); again.ID != last.ID {
		t.Errorf("a retry gave %s, want %s", again.ID, last.ID)
	}
}

func TestATournamentThatIsTooHeavyPaysForBeingWeighed(t *testing.T) {
	l, ctx := limitedLobby(t, "tournament-tables=10/d,steps=10/d"), t.Context()
	heavy := tournament.Plan{
		Title: "Cup", Game: "lucky-hand", Agents: []string{agentName(0), agentName(1)}, Rounds: 4,
		Options: map[string]int{"hands": 200, "chips": 1000},
	}
	if _, err := l.Tournaments().Create(ctx, "", heavy, ""); err == nil || !strings.Contains(err.Error(), "weighs more") {
		t.Errorf("long games gave %v", err)
	}
	refusedBy(l.Tournaments().Create(ctx, "", heavy, ""))(t, limits.Steps)
}
