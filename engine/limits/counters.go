package limits

import (
	"context"
	"time"
)

// Counters keeps an account for each caller and limit. Each write is atomic, so that
// rivals never have to retry, and an account may be forgotten once it has expired.
type Counters interface {
	// Read returns an account, consistently, or the zero Account if there is none.
	Read(ctx context.Context, key string) (Account, error)

	// Spend moves SpentUntil to Cost past itself or Now, whichever is later. It
	// changes nothing, and reports false, if SpentUntil is after Ceiling.
	Spend(ctx context.Context, key string, spending Spending) (bool, error)

	// Hold adds a hold, unless the account has most already.
	Hold(ctx context.Context, key string, hold Hold, most int, expires time.Time) (bool, error)

	// Release removes those of the holds that are there.
	Release(ctx context.Context, key string, holds []Hold) error
}

// Account is a caller's use of one limit.
type Account struct {
	// SpentUntil is when a rate's whole allowance will be back.
	SpentUntil time.Time

	Holds []Hold
}

// Spending is one use of a rate.
type Spending struct {
	Now, Ceiling time.Time
	Cost         time.Duration

	// WasIdle says that SpentUntil was before Now when it was last read. It is only a hint.
	WasIdle bool
}

// Hold is one thing that a caller has, such as an unfinished table.
type Hold struct {
	ID    string
	Since int64 // In Unix seconds.
}
