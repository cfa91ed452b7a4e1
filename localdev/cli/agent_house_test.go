package cli

import (
	"strings"
	"testing"
)

func TestAnAgentPlaysTheHouseGameAfterGame(t *testing.T) {
	w := newAgentWorld(t)
	out, err := run(t, w.args("--name", "ada", "--game", "lucky-hand", "--opponents", "house", "--games", "3")...)
	if err != nil || strings.Count(out, "Finished ") != 3 || strings.Count(out, `"odds-2"`) != 3 {
		t.Errorf("got %v:\n%s", err, out)
	}
	if _, err := run(t, w.args("--name", "ada", "--game", "lucky-hand", "--opponents", "odds")...); err == nil || !strings.Contains(err.Error(), "must be house") {
		t.Errorf("--opponents odds gave %v", err)
	}
}
