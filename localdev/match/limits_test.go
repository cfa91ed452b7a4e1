package match

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

func TestAMatchWaitsOutAServersLimitsAndMeetsNoneOfTheUsualOnes(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		figures string
		deals   int
		waits   bool
	}{{"on", 500, false}, {"creates=4/s", 4, true}} {
		settings, err := limits.Parse(c.figures, true)
		config, log := between(c.deals, "bot:caller", "bot:random"), new(bytes.Buffer)
		running, startErr := server.Start(server.Config{Addr: "127.0.0.1:0", Store: memory.New(), Games: config.Games, Limits: settings, Log: slog.New(slog.DiscardHandler)})
		if err != nil || startErr != nil {
			t.Fatal(err, startErr)
		}
		defer running.Close()
		config.Server, config.Log = running.URL, slog.New(slog.NewTextHandler(log, nil))
		if play(t, config); strings.Contains(log.String(), "waiting, as the server asks") != c.waits {
			t.Errorf("with the limits %s, the match logged %q", c.figures, log)
		}
	}
}
