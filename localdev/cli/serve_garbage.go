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

	// A server that allocates under quietBytes in a tick is quiet, and collects once it has quietGarbage.
	quietBytes   = 12 << 20
	quietGarbage = 24 << 20

	// A busy one allows busyGarbage, but within these shares of its live heap and stacks.
	// The least is room for every table of a crowd to miss its deadline at once.
	busyGarbage    = 48 << 20
	leastGCPercent = 90
	mostGCPercent  = 400
)

// limitGarbage paces the garbage collector. By default Go allows as much garbage as the
// live heap and stacks. That collects a small heap a hundred times a second, and doubles the
// memory of a server with many held waits. So this allows a small heap more, and collects a
// large one early, in quiet spells: during a burst it would make deadlines 0.3 s late.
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
	return int(min(max(100*busyGarbage/(1+h.live+h.stacks), leastGCPercent), mostGCPercent))
}

func (h heap) isWorthCollectingSince(last heap) bool {
	return h.inUse > h.live+quietGarbage && h.allocated-last.allocated < quietBytes
}
