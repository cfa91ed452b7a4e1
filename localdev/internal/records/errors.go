package records

import (
	"errors"
	"fmt"

	"github.com/parlor/parlor/engine"
)

// ErrDiffers marks a record that its own seed and moves contradict. Any other
// error from Verify means that the record could not be checked.
var ErrDiffers = errors.New("differs")

// differs returns an error that wraps ErrDiffers, and says where.
func differs(where, format string, args ...any) error {
	return fmt.Errorf("%w at %s: %s", ErrDiffers, where, fmt.Sprintf(format, args...))
}

// unchecked returns the error for a record that could be neither confirmed nor contradicted.
func unchecked(format string, args ...any) error {
	return fmt.Errorf("cannot be checked: "+format, args...)
}

// stepLabel names a step in an error.
func stepLabel(step engine.Step) string {
	return fmt.Sprintf("step %d (%s)", step.Seq, show(step.Kind))
}
