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

// paceCollector bounds the garbage between collections. By default it may equal
// the heap and stacks, which doubles the cost of every held wait in a crowd, and
// has a small heap collected a hundred times a second.
func paceCollector(ctx context.Context) {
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
			debug.SetGCPercent(percent) // It stops the world, so an idle server is spared it.
		}
	}
}
