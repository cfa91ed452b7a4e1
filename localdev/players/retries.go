package players

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/parlor/parlor/localdev/internal/llm"
)

const (
	firstBackoff = 250 * time.Millisecond
	lastBackoff  = 30 * time.Second

	// downAfter is how many failures, other than being busy, show that an endpoint is down.
	downAfter = 4
)

// call makes one request, and counts its tokens and faults. It returns the endpoint's
// failure apart from an error of Spend's, which ends play.
func (m *model) call(ctx context.Context, request llm.Request) (llm.Reply, *llm.Error, error) {
	reply, failure := m.complete(ctx, request)
	result := &m.seat.result
	if failure == nil {
		result.ModelCalls++
	} else if ctx.Err() == nil {
		m.seat.log.Warn("a call to the model failed", "why", failure)
	}
	if reply.Filtered || (failure != nil && failure.Kind != llm.Busy && ctx.Err() == nil) {
		result.EndpointFaults++
	}
	result.Usage.Add(reply.Usage)
	if result.Tokens = result.Usage.Tokens; m.Spend == nil || (failure != nil && reply.Usage.Tokens == 0) {
		return reply, failure, nil
	}
	return reply, failure, m.Spend(reply.Usage.Tokens)
}

// ask calls the endpoint until it has a reply. It retries passing failures, and cuts the
// memory if the prompt is too long or is filtered. It returns giveUp's error if ctx ends
// or the endpoint stays down, and a lasting error if a setting is at fault.
func (m *model) ask(ctx context.Context, messages []string, form *llm.Form) (llm.Reply, error) {
	refusals, retries := 0, retryState{backoff: firstBackoff}
	for {
		reply, failure, err := m.call(ctx, m.request(messages, form))
		if err != nil || (failure == nil && !reply.Filtered) {
			return reply, err
		}
		if failure != nil && failure.Kind == llm.TooLong && m.remembers && m.memory.tighten() {
			m.noteMemoryCut("the prompt is too long for the model, so its memory is cut; set --memory-tokens")
			continue
		}
		if failure, err = m.probe(ctx, failure, form); err != nil {
			return reply, err
		}
		switch {
		case ctx.Err() != nil:
			m.seat.result.EndpointFaults++
			return reply, m.giveUp("The model did not answer in time.", "it gave no reply")
		case failure == nil:
			// The first refusal may be a passing one.
			if refusals++; refusals > 1 && !m.dropRefusedMemory() {
				m.seat.result.Trouble = "Its endpoint refused to read the position."
				return reply, endpointFault{"The model's endpoint refused to read this position."}
			}
		case failure.Kind == llm.Down || failure.Kind == llm.Busy:
			if err := m.waitToRetry(ctx, failure, &retries); err != nil {
				return reply, err
			}
		default:
			return reply, fmt.Errorf("%v was refused (%s): %w", m.endpoint, cmp.Or(failure.Hint, "check its name, its settings and the base URL"), failure)
		}
	}
}

// retryState is how the retries of one question have gone.
type retryState struct {
	downs   int // Failures other than being busy.
	backoff time.Duration
}

// waitToRetry backs off after a failure of the kind Down or Busy. It gives up
// if the endpoint has been down too often, or the wait would outlast ctx.
func (m *model) waitToRetry(ctx context.Context, failure *llm.Error, retries *retryState) error {
	if failure.Kind == llm.Down {
		retries.downs++
	}
	delay := retries.backoff/2 + rand.N(retries.backoff/2) + failure.RetryAfter
	if deadline, _ := ctx.Deadline(); retries.downs == downAfter || time.Until(deadline) < delay {
		if failure.Kind == llm.Busy {
			m.seat.result.EndpointFaults++
		}
		return m.giveUp("The model's endpoint was down or busy.", failure.Error())
	}
	select {
	case <-ctx.Done():
	case <-time.After(delay):
	}
	retries.backoff = min(2*retries.backoff, lastBackoff)
	return nil
}

// probe finds out whether a refusal was for a bad setting or for the prompt's words, by
// sending the instructions with no position. It returns nil if the prompt was at fault,
// and otherwise the failure. Without it, a rival could unseat a model by saying words that
// set off its endpoint's filter.
func (m *model) probe(ctx context.Context, failure *llm.Error, form *llm.Form) (*llm.Error, error) {
	if failure == nil || (failure.Kind != llm.BadPromptOrSetting && failure.Kind != llm.TooLong) {
		return failure, nil
	}
	_, failure, err := m.call(ctx, llm.Request{System: m.instructions, Messages: []string{"Reply with the one word: ready"}, Form: form})
	return failure, err
}

// dropRefusedMemory cuts the memory down to the results, and reports whether anything went.
func (m *model) dropRefusedMemory() bool {
	forgot := m.remembers && m.memory.keepOnlyResults()
	if forgot {
		m.noteMemoryCut("the endpoint refused to read the game so far, so the model's memory is cut to the results")
	}
	return forgot
}

func (m *model) noteMemoryCut(why string) {
	m.seat.result.MemoryCuts++
	m.seat.log.Warn(why)
}

// giveUp returns the error for a turn that the endpoint has cost. It is an endpointFault,
// after which the default is played, unless the player is Patient, when it ends play.
func (m *model) giveUp(why noAnswer, cause string) error {
	if m.Patient {
		return fmt.Errorf("%v is down, or busy for longer than a turn: %s", m.endpoint, cause)
	}
	m.seat.result.Trouble = "Its endpoint failed: " + cause
	return endpointFault{why}
}
