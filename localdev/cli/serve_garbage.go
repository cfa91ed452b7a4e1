package cli

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	garbageBytes   = 48 << 20
	leastGCPercent = 15
	mostGCPercent  = 250
)

// limitGarbage keeps the garbage between collections near garbageBytes. By default Go
// allows as much as the live heap and stacks. That doubles the memory of a server with
// many held waits, and collects a small heap a hundred times a second.
func limitGarbage(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	for tick, current := time.Tick(time.Second), 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		metrics.Read(live)
		wanted := 100 * garbageBytes / (1 + live[0].Value.Uint64() + live[1].Value.Uint64())
		if percent := int(min(max(wanted, leastGCPercent), mostGCPercent)); percent != current {
			current = percent
			debug.SetGCPercent(percent) // It stops the world, so call it only on a change.
		}
	}
}
