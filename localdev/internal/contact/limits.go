package contact

import (
	"log/slog"

	"github.com/parlor/parlor/client"
)

// WaitOutLimits makes a client outlast the server's limits, and say why it is waiting.
func WaitOutLimits(c *client.Client, log *slog.Logger) {
	c.OnLimit = func(refusal *client.Error) { log.Warn("waiting, as the server asks", "why", refusal.Detail) }
}
