package cli

import "testing"

const megabyte = 1 << 20

func TestGarbageIsCollectedEarlyOnlyInAQuietSpell(t *testing.T) {
	for name, c := range map[string]struct {
		garbage, allocated uint64
		want               bool
	}{
		"quiet, with garbage":    {40 * megabyte, 2 * megabyte, true},
		"quiet, with little":     {10 * megabyte, 2 * megabyte, false},
		"in a burst of requests": {40 * megabyte, 30 * megabyte, false},
	} {
		last := heap{allocated: 900 * megabyte}
		now := heap{live: 200 * megabyte, inUse: 200*megabyte + c.garbage, allocated: last.allocated + c.allocated}
		if got := now.isWorthCollectingSince(last); got != c.want {
			t.Errorf("%s: collecting is %v", name, got)
		}
	}
}

func TestTheGarbageAllowedIsBoundedBesideASmallHeapAndALargeOne(t *testing.T) {
	for _, c := range []struct {
		heap heap
		want int
	}{
		{heap{}, 400}, {heap{live: 20 * megabyte, stacks: 10 * megabyte}, 159}, {heap{live: 4000 * megabyte}, 90},
	} {
		if got := c.heap.gcPercent(); got != c.want {
			t.Errorf("%+v gives %d%%, not %d%%", c.heap, got, c.want)
		}
	}
}
