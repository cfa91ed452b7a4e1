package cli

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	garbageTick = 250 * time.Millisecond

	// Garbage is collected once there is quietGarbage of it and the server is quiet,
	// or else at mostGarbage. It is quiet while it allocates under quietBytes a tick.
	quietGarbage = 24 << 20
	mostGarbage  = 88 << 20
	quietBytes   = 12 << 20

	leastGCPercent = 15
	mostGCPercent  = 400
)

// limitGarbage bounds the garbage between collections. By default Go allows as much as
// the live heap and stacks. That doubles the memory of a server with many held waits, and
// collects a small heap a hundred times a second. It also collects early in quiet spells,
// since scanning a crowd's stacks during a burst of deadlines would make them 0.3 s late.
func limitGarbage(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	last, percent := readHeap(), 0
	for tick := time.Tick(garbageTick); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		now := readHeap()
		if wanted := now.gcPercent(); wanted != percent {
			percent = wanted
			debug.SetGCPercent(percent) // It stops the world, so call it only on a change.
		}
		if now.isWorthCollectingSince(last) {
			runtime.GC()
			now = readHeap()
		}
		last = now
	}
}

// heap is a reading of the runtime's memory, in bytes.
type heap struct {
	live, stacks uint64 // As of the last collection.
	inUse        uint64 // Live or not.
	allocated    uint64 // Since the start.
}

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/allocs:bytes"},
	}
	metrics.Read(samples)
	return heap{samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64(), samples[3].Value.Uint64()}
}

func (h heap) gcPercent() int {
	return int(min(max(100*mostGarbage/(1+h.live+h.stacks), leastGCPercent), mostGCPercent))
}

func (h heap) isWorthCollectingSince(last heap) bool {
	return h.inUse > h.live+quietGarbage && h.allocated-last.allocated < quietBytes
}
