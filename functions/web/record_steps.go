package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// stepRange is the steps from first to last. It may reach past either end of a record.
type stepRange struct{ first, last int }

func readFrames(ctx context.Context, history *arena.History, steps stepRange, pictures engine.Pictures) (frames []engine.Frame, _ error) {
	err := history.Replay(ctx, steps.first, steps.last, pictures, func(frame engine.Frame) bool {
		frames = append(frames, frame)
		return true
	})
	return frames, err
}

// stepParam reads a step's number from the query, or 0 if it is not there.
func stepParam(r *http.Request, name string) (int, error) {
	given := r.URL.Query().Get(name)
	seq, err := strconv.ParseUint(cmp.Or(given, "0"), 10, 30)
	if err != nil {
		return 0, engine.Errorf(engine.Invalid, "%q must be a step's number, not %s.", name, engine.Quote(given))
	}
	return int(seq), nil
}
