package webhook

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/internal/wire"
)

// retryPauses come after each failed attempt. The first four fit in a turn of a minute.
var retryPauses = [...]time.Duration{time.Second, 3 * time.Second, 10 * time.Second, 25 * time.Second, 2 * time.Minute, 10 * time.Minute, time.Hour}

// Sender makes one attempt at a time. A Queue or a Function decides when.
type Sender struct {
	Arena  *arena.Arena
	Client *Client
	Log    *slog.Logger

	// limitsHungReceivers gives a receiver that hangs one attempt at a time.
	limitsHungReceivers bool
}

// errReceiverHung reports that an attempt was not made, since its receiver hangs.
var errReceiverHung = errors.New("another attempt is under way")

// attempt sends an event with the session as it is now, if the event is still
// true. It returns the pause before the next attempt, or 0 if there is to be
// none. An error is the store's or errReceiverHung, never the receiver's.
func (s Sender) attempt(ctx context.Context, event Event) (pause time.Duration, err error) {
	if event.Attempt < len(retryPauses) {
		pause = retryPauses[event.Attempt]
	}
	receiver, err := s.Arena.Webhooks().Receiver(ctx, event.Agent)
	if receiver == nil {
		return retryIfUnavailable(pause, err)
	}
	session, err := s.Arena.Feed().Newest(ctx, event.Session)
	if err != nil || !event.lastsUntil(time.Now(), session) {
		return retryIfUnavailable(pause, err)
	}
	if !event.lastsUntil(time.Now().Add(pause), session) {
		pause = 0
	}
	if s.limitsHungReceivers {
		if isClaimed, err := receiver.Claim(ctx, answerWithin); !isClaimed {
			return pause, cmp.Or(err, errReceiverHung)
		}
	}
	body, err := json.Marshal(struct {
		Type    string       `json:"type"`
		Session *engine.View `json:"session"`
	}{event.Type, session.View(session.SeatOfAgent(event.Agent))})
	if err != nil {
		return 0, err
	}

	status, _, failure := s.Client.post(ctx, receiver.URL, receiver.Secret, event.id(), body)
	if failure != nil && ctx.Err() != nil { // This process is stopping, which is no fault of the receiver's.
		return 0, ctx.Err()
	}
	delivery := arena.Delivery{Type: event.Type, OK: failure == nil, Status: status, TimedOut: errors.Is(failure, errTimedOut)}
	if failure != nil {
		delivery.Error = failure.Error()
		s.Log.InfoContext(ctx, "a webhook failed", "agent", event.Agent, "type", event.Type, "attempt", event.Attempt+1, "cause", failure)
	}
	_ = receiver.Report(ctx, delivery) // The arena logs its store's faults, and the next delivery is noted anyway.
	if delivery.OK || !event.lastsUntil(time.Now().Add(pause), session) {
		return 0, nil
	}
	return pause, nil
}

// retryIfUnavailable asks for another attempt only after a fault that may pass. A
// record that was taken down, or cannot be read, stays so.
func retryIfUnavailable(pause time.Duration, err error) (time.Duration, error) {
	if isUnavailable(err) {
		return pause, err
	}
	return 0, nil
}

func isUnavailable(err error) bool { return wire.CodeOf(err) == engine.Unavailable }

// sleep reports whether the whole pause passed before ctx ended.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
