package arena

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

// retryFor is how long a request goes on losing races before it gives up.
const retryFor = 10 * time.Second

// retry repeats an attempt for as long as it returns ErrConflict. An attempt begins
// by reading, and so finishes whatever an earlier one, or a crash, left half done.
func (b *backend) retry(ctx context.Context, attempt func() error) error {
	for began, conflicts := time.Now(), 1; ; conflicts++ {
		if err := attempt(); !errors.Is(err, ErrConflict) {
			return err
		}
		if time.Since(began) > retryFor {
			return b.unavailable(ctx, errors.New("every write lost its race"))
		}
		if conflicts > 1 {
			time.Sleep(rand.N(time.Millisecond << min(conflicts, 6)))
		}
	}
}
