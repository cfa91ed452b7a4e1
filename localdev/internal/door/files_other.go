//go:build !unix

package door

import "math"

func openFileLimit() int { return math.MaxInt32 }
