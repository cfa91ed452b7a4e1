package arena

import (
	"context"
	"errors"

	"github.com/parlor/parlor/engine"
)

const (
	// The search for a checkpoint reads back nearReach steps, which is enough unless
	// there is much chat, and then farReach at a time.
	nearReach = 48
	farReach  = 128

	// mostMovesWithoutCheckpoint is more than the engine leaves between two. A longer
	// run of moves was stored by a release that made none.
	mostMovesWithoutCheckpoint = 32
)

// History is a session's past, as one viewer may see it at one moment. It serves
// one request, and is not safe for concurrent use.
type History struct {
	View *engine.View
	Game engine.Game

	visit *visit

	// steps are those last read, by seq, so that replays which overlap read them once.
	steps map[int]engine.RawStep

	// versions are those of the derived values that have been loaded.
	versions map[Key]int

	// hasPutFailed ends the storing of derived values, each of which could wait for a store that hangs.
	hasPutFailed bool
}

// History returns a session's past as the bearer may see it. It reads no step yet.
func (s *sessionService) History(ctx context.Context, id, bearer string) (*History, error) {
	v, err := s.look(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()

	h := newHistory(v)
	h.View = v.session.View(v.seat)
	if h.Game, err = s.games.Version(h.View.Game, h.View.RulesVersion); err != nil {
		return nil, s.unreadable(ctx, id, err)
	}
	return h, nil
}

func newHistory(v *visit) *History {
	return &History{visit: v, steps: map[int]engine.RawStep{}, versions: map[Key]int{}}
}

// Replay shows a session to a spectator, from its first step on. Begin gets the
// session as it is now, and says which frames need pictures.
// Yield then gets each frame, until it returns false.
func (s *sessionService) Replay(ctx context.Context, id string, begin func(*engine.View) engine.Pictures, yield func(engine.Frame) bool) error {
	history, err := s.History(ctx, id, "")
	if err != nil {
		return err
	}
	return history.Replay(ctx, 1, history.View.Seq, begin(history.View), yield)
}

// Replay yields the frames of the steps from first to last, as far as they exist, until
// yield returns false. It begins at a checkpoint, so its cost does not grow with first.
func (h *History) Replay(ctx context.Context, first, last int, pictures engine.Pictures, yield func(engine.Frame) bool) error {
	first, last = max(first, 1), min(last, h.View.Seq)
	if first > last {
		return nil
	}
	start, err := h.findCheckpoint(ctx, first, last)
	if err != nil {
		return err
	}
	replay := h.visit.session.ReplayAs(h.visit.seat, pictures)
	for seq := start; seq <= last; seq++ {
		raw, err := h.step(ctx, seq, seq, last)
		if err != nil {
			return err
		}
		frame, err := replay.Next(raw)
		if err != nil {
			return h.visit.unreadable(ctx, h.View.ID, err)
		}
		if seq >= first && !yield(frame) {
			break
		}
	}
	return nil
}

// findCheckpoint returns the newest step up to first at which a replay can begin, or 1.
// Its first read goes on to last, which saves the replay a call to the store.
func (h *History) findCheckpoint(ctx context.Context, first, last int) (int, error) {
	reach := nearReach
	for seq, moves := first, 0; seq > 1 && moves < mostMovesWithoutCheckpoint; seq-- {
		raw, err := h.step(ctx, seq, max(seq-reach, 1), last)
		if err != nil || raw.IsCheckpoint() {
			return seq, err
		}
		if h.visit.session.Show(raw, engine.Spectator).Kind == engine.KindMove {
			moves++
		}
		last, reach = seq, farReach
	}
	return 1, nil
}

// step returns the step at seq. If it must read the store, it also reads the steps
// around it that it lacks, back to first and on to last.
func (h *History) step(ctx context.Context, seq, first, last int) (engine.RawStep, error) {
	if h.lacks(seq) {
		from, to := seq, seq
		for from > first && h.lacks(from-1) {
			from--
		}
		for to < min(last, from+stepsPerRead-1) && h.lacks(to+1) {
			to++
		}
		if len(h.steps) > stepsPerRead {
			clear(h.steps)
		}
		err := h.visit.eachStep(ctx, from-1, to, to-from+1, func(raw engine.RawStep) bool {
			h.steps[raw.Seq()] = raw
			return true
		})
		if err == nil && h.lacks(seq) {
			err = h.visit.unreadable(ctx, h.visit.room.id, errors.New("some of its steps are out of order"))
		}
		if err != nil {
			return engine.RawStep{}, err
		}
	}
	return h.steps[seq], nil
}

func (h *History) lacks(seq int) bool {
	_, has := h.steps[seq]
	return !has
}
