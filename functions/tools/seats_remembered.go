package tools

import (
	"context"
	"errors"
	"sync"
)

// rememberedSeats keeps one model's seats in memory.
type rememberedSeats struct {
	joining sync.Mutex

	mu    sync.Mutex
	seats map[string]remembered // By session id.
}

type remembered struct {
	*seat
	seenTurn   int  // The latest turn whose position the model was shown.
	wasPrivate bool // Its voice, in that position.
}

func newRememberedSeats() *rememberedSeats { return &rememberedSeats{seats: map[string]remembered{}} }

func (r *rememberedSeats) at(sessionID string) remembered {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seats[sessionID]
}

func (r *rememberedSeats) find(_ Backend, sessionID string) (*seat, error) {
	return r.at(sessionID).seat, nil
}

// noteShown counts the position as seen, unless the call was given up.
func (r *rememberedSeats) noteShown(ctx context.Context, at *seat, shown *position) {
	r.mu.Lock()
	defer r.mu.Unlock()
	kept := r.seats[at.sessionID]
	if kept.seat = at; ctx.Err() == nil && shown.Turn >= kept.seenTurn {
		kept.seenTurn, kept.wasPrivate = shown.Turn, shown.Voice.Private
	}
	r.seats[at.sessionID] = kept
}

func (r *rememberedSeats) turnOfMove(at *seat, named *int) (int, error) {
	seen := r.at(at.sessionID).seenTurn
	if seen == 0 {
		return 0, errors.New("you have not seen a position at this table yet: call wait_for_turn first")
	}
	if named != nil { // It can only be an earlier one, as in a repeated call.
		return min(seen, *named), nil
	}
	return seen, nil
}

func (r *rememberedSeats) turnOfMessage(_ context.Context, at *seat, _ *int) (*int, error) {
	if kept := r.at(at.sessionID); kept.wasPrivate {
		return &kept.seenTurn, nil
	}
	return nil, nil
}

func (r *rememberedSeats) lockJoining() func() {
	r.joining.Lock()
	return r.joining.Unlock
}
