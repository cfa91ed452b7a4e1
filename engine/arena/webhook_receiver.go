package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/engine"
)

// Receiver is a webhook that is to be sent events, as it was when it was read.
type Receiver struct {
	Agent, URL, Secret string

	*backend
	feed Feed
	read record[webhookRecord]
}

// Delivery is how one attempt to send an event went.
type Delivery struct {
	Type   string      `json:"type" enum:"turn,ended,invited"`
	At     engine.Time `json:"at" doc:"Deliveries that go the same way are noted only once a minute."`
	OK     bool        `json:"ok"`
	Status int         `json:"status,omitempty" doc:"The receiver's HTTP status, if it answered."`
	Error  string      `json:"error,omitempty" doc:"Why it failed."`

	TimedOut bool `json:"timed_out,omitempty"`
}

// strike is the latest failure that counted towards a pause. Failures count at
// most once a minute, so that an outage weighs the same however many tables it hits.
type strike struct {
	Number int         `json:"number"`
	At     engine.Time `json:"at"`
}

const (
	strikesUntilPaused = 10

	// timeoutMemory outlasts the minute in which a repeated outcome is not noted.
	timeoutMemory = 2 * time.Minute

	// statusGone is how, in Standard Webhooks, a receiver asks for no more.
	statusGone = 410
)

// Receiver returns nil if the agent has no webhook, if that is paused, or if the
// key that set it has been replaced or barred. An agent with none costs one read.
func (w Webhooks) Receiver(ctx context.Context, agent string) (*Receiver, error) {
	hook, err := load[webhookRecord](ctx, w.backend, webhookKey(agent))
	if err != nil {
		return nil, err
	}
	return w.receiverOf(ctx, hook)
}

// Receivers returns every agent's Receiver.
func (w Webhooks) Receivers(ctx context.Context) ([]*Receiver, error) {
	readCtx, cancel := reading(ctx)
	defer cancel()
	group, err := w.store.Group(readCtx, webhookGroup)
	if err != nil {
		return nil, w.unavailable(ctx, err)
	}
	var receivers []*Receiver
	for _, stored := range group {
		hook, err := decodeRecord[webhookRecord](ctx, w.backend, Key{Group: webhookGroup}, stored)
		if err != nil {
			continue // It has been logged, and must not cost the others their events.
		}
		hook.key = webhookKey(hook.value.Agent)
		if receiver, err := w.receiverOf(ctx, hook); hasCode(err, engine.Unavailable) {
			return nil, err
		} else if receiver != nil {
			receivers = append(receivers, receiver)
		}
	}
	return receivers, nil
}

func (w Webhooks) receiverOf(ctx context.Context, hook record[webhookRecord]) (*Receiver, error) {
	if hook.value.URL == "" || hook.value.Paused != "" {
		return nil, nil
	}
	agent, err := load[agentRecord](ctx, w.backend, agentKey(hook.value.Agent))
	if err != nil || agent.value.Barred || agent.value.KeyHash != hook.value.KeyHash {
		return nil, err
	}
	return &Receiver{Agent: hook.value.Agent, URL: hook.value.URL, Secret: hook.value.Secret, backend: w.backend, feed: w.feed, read: hook}, nil
}

// Claim reports whether an attempt may begin. If the last one timed out, and
// lately, only one may in each period, across all processes.
func (r *Receiver) Claim(ctx context.Context, period time.Duration) (bool, error) {
	hook, now := r.read.value, r.now()
	if hook.Last == nil || !hook.Last.TimedOut || now.Sub(hook.Last.At.Time) > timeoutMemory {
		return true, nil
	}
	if now.Before(hook.ClaimedUntil.Time) {
		return false, nil
	}
	hook.ClaimedUntil = engine.Time{Time: now.Add(period)}
	err := r.read.replace(ctx, r.backend, hook)
	if errors.Is(err, ErrConflict) {
		return false, nil
	}
	return err == nil, err
}

// Report notes a delivery in the webhook's status, and pauses one that keeps
// failing. It leaves alone a webhook that has since been set again or removed.
func (r *Receiver) Report(ctx context.Context, delivery Delivery) error {
	delivery.At = engine.Time{Time: r.now()}
	if _, isNews := r.read.value.after(delivery); !isNews {
		return nil
	}
	return r.retry(ctx, func() error {
		hook, err := load[webhookRecord](ctx, r.backend, r.read.key)
		next, isNews := hook.value.after(delivery)
		if err != nil || !isNews || hook.value.Secret != r.Secret {
			return err
		}
		return hook.replace(ctx, r.backend, next)
	})
}

// after returns the record with a delivery noted, and whether that is worth a write.
func (hook webhookRecord) after(delivery Delivery) (next webhookRecord, isNews bool) {
	next = hook
	next.Last = &delivery
	switch {
	case delivery.OK:
		next.Strike = strike{}
	case delivery.Status == statusGone:
		next.Paused = "The receiver answered 410 Gone."
	case delivery.At.Sub(hook.Strike.At.Time) >= time.Minute:
		if next.Strike = (strike{hook.Strike.Number + 1, delivery.At}); next.Strike.Number >= strikesUntilPaused {
			next.Paused = fmt.Sprintf("Deliveries failed in %d separate minutes, with no success between.", strikesUntilPaused)
		}
	}
	last := hook.Last
	isRepeat := last != nil && last.Type == delivery.Type && last.Status == delivery.Status && last.Error == delivery.Error &&
		delivery.At.Sub(last.At.Time) < time.Minute
	return next, hook.Paused == "" && (!isRepeat || next.Strike != hook.Strike)
}

// mostEnded bounds the ended games that are looked at for one receiver.
const mostEnded = 50

// Unsettled returns the sessions of which a crash may have left the receiver
// untold: the agent's open tables and invitations, and those that ended since
// the last delivery, or up to retried before it.
func (r *Receiver) Unsettled(ctx context.Context, retried time.Duration) ([]*engine.Session, error) {
	since := r.read.value.SetAt.Time
	if last := r.read.value.Last; last != nil && last.At.Add(-retried).After(since) {
		since = last.At.Add(-retried)
	}
	open, err := r.feed.Tables(ctx, r.Agent)
	if err != nil {
		return nil, err
	}
	ended, _, err := r.feed.lists.list(ctx, r.feed.lists.tablesOf(r.Agent, engine.Finished, engine.Cancelled), "", mostEnded)
	if err != nil {
		return nil, err
	}
	var sessions []*engine.Session
	for _, summary := range append(open, ended...) {
		session, err := r.feed.Newest(ctx, summary.ID)
		if hasCode(err, engine.Unavailable) {
			return nil, err
		}
		if err == nil && (!session.Status().Ended() || !session.View(engine.Spectator).EndedAt.Before(since.Truncate(time.Millisecond))) {
			sessions = append(sessions, session)
		}
	}
	return sessions, nil
}
