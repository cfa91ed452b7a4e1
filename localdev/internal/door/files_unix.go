//go:build unix

package door

import (
	"math"
	"syscall"
)

// openFileLimit is the hard limit, to which Go raises the soft one as it starts.
func openFileLimit() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
