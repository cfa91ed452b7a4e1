package webhook

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

// HandOff returns what the notifier calls with each notice. It passes to invoke
// each event whose agent has a webhook, and waits for no receiver.
func HandOff(hooks arena.Webhooks, invoke func(ctx context.Context, event any) error) func(context.Context, arena.Notice) error {
	return func(ctx context.Context, notice arena.Notice) (failed error) {
		for _, event := range eventsIn(notice) {
			receiver, err := hooks.Receiver(ctx, event.Agent)
			if receiver != nil {
				failed = errors.Join(failed, invoke(ctx, event))
			} else if isUnavailable(err) {
				failed = errors.Join(failed, err)
			}
		}
		return failed
	}
}

// Function sends events as a Lambda function.
type Function struct {
	Sender

	// Schedule has the function invoked later with an event. Giving it the same
	// name twice is harmless. If it is nil, an event is retried only within its invocation.
	Schedule func(ctx context.Context, name string, at time.Time, event any) error
}

// retryInPlaceWithin is how far into an invocation an attempt may begin. Later ones
// are scheduled, so that a receiver that hangs holds few of the account's slots.
const retryInPlaceWithin = 8 * time.Second

// Handle fails only for a fault of ours, which Lambda retries and then queues.
func (f Function) Handle(ctx context.Context, event Event) error {
	if event.Agent == "" || event.Type == "" || event.Session == "" || event.Attempt < 0 {
		return errors.New(`the event needs an "agent", a "type" and a "session", and no "attempt" below 0`)
	}
	f.limitsHungReceivers = true // Each attempt holds one of the account's slots, which moves need too.
	for began := time.Now(); f.Client.mode != Off; {
		pause, err := f.attempt(ctx, event)
		event.Attempt++
		retriesInPlace := time.Since(began)+pause < retryInPlaceWithin
		if errors.Is(err, errReceiverHung) {
			retriesInPlace, err = event.Attempt == 1, nil
		}
		switch {
		case pause == 0:
			return err
		case retriesInPlace && sleep(ctx, pause):
			continue
		case err != nil || f.Schedule == nil:
			return err
		}
		digest := sha256.Sum256([]byte(event.id()))
		return f.Schedule(ctx, fmt.Sprintf("webhook-%x-%d", digest[:16], event.Attempt), time.Now().Add(pause), event)
	}
	return nil
}
