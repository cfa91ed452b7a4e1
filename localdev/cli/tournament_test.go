package cli

import (
	"encoding/json"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/tournament"
)

func TestATournamentIsCreatedAndFollowedToItsEnd(t *testing.T) {
	w := newAgentWorld(t)
	t.Setenv("PARLOR_OPERATOR_KEY", "")
	key, played := w.register("ada"), make(chan error, 1)
	go func() {
		_, err := run(t, w.args("--key", key, "--invitations", "--games", "6")...)
		played <- err
	}()
	out, err := run(t, "tournament", "--server", w.url, "--title", "Friday night", "--agents", "ADA", "--bots", "odds,caller", "--rounds", "2", "--option", "hands=1")
	must(t, err)
	must(t, <-played)
	wantAll(t, out, "Friday night: lucky-hand, 3 entrants, 6 games at tables of 3.", "Round 1 of 2", "finished, after 6 of 6 games", "chips over the table's mean", "odds (bot)")

	out, err = run(t, "tournament", "follow", strings.Split(out, "\n")[1], "--json")
	must(t, err)
	var final tournament.Tournament
	if must(t, json.Unmarshal([]byte(out), &final)); len(final.Standings) != 3 || final.Standings[0].Games != 6 || final.Standings[2].Missed != 0 {
		t.Errorf("got %+v", final)
	}
}

func TestADetachedTournamentGivesItsAddressAndWaitsForItsStart(t *testing.T) {
	w := newAgentWorld(t)
	t.Setenv("PARLOR_OPERATOR_KEY", "")
	w.register("ada")
	out, err := run(t, "tournament", "--server", w.url, "--title", "Later", "--agents", "ada", "--bots", "odds", "--rounds", "1", "--starts-at", "2h", "--detach")
	must(t, err)
	found, err := client.New(w.url, "").Tournament(t.Context(), path.Base(strings.TrimSpace(out)))
	if must(t, err); found.Status != "waiting" || found.StartsAt.Sub(found.CreatedAt.Time).Round(time.Minute).Hours() != 2 {
		t.Errorf("got %+v", found)
	}
}

func TestTheTournamentCommandNamesWhatIsWrong(t *testing.T) {
	w := newAgentWorld(t)
	t.Setenv("PARLOR_OPERATOR_KEY", "")
	const whole = "--title T --agents nobody --bots odds --rounds 1"
	for args, cause := range map[string]string{
		"--title T":                   "--agents and --rounds",
		whole:                         `"nobody", and no agent has that name`,
		whole + " --starts-at Friday": "--starts-at is a time",
		whole + " --turn-seconds 0":   "turn_seconds",
		"follow":                      "usage: parlor tournament follow",
		"follow none":                 "There is no tournament",
		"cancel none":                 "PARLOR_OPERATOR_KEY",
	} {
		if _, err := run(t, strings.Fields("tournament "+args+" --server "+w.url)...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, want %q", args, err, cause)
		}
	}
}
