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

// endpointFault is a noAnswer for which the model is not to blame.
type endpointFault struct{ noAnswer }

func (e endpointFault) Unwrap() error { return e.noAnswer }

// call makes one request, and counts what it took. Its error is from Spend.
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

// ask calls until it has a reply, ctx ends, or the endpoint proves to be down.
func (m *model) ask(ctx context.Context, messages []string, form *llm.Form) (llm.Reply, error) {
	failures, refusals, backoff := 0, 0, firstBackoff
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
			if refusals++; refusals > 1 && !m.forgetRefusedWords() {
				m.seat.result.Trouble = "Its endpoint refused to read the position."
				return reply, endpointFault{"The model's endpoint refused to read this position."}
			}
			continue
		case failure.Kind == llm.Down:
			failures++
		case failure.Kind != llm.Busy:
			return reply, fmt.Errorf("%v was refused (%s): %w", m.endpoint, cmp.Or(failure.Hint, "check its name, its settings and the base URL"), failure)
		}
		delay := backoff/2 + rand.N(backoff/2) + failure.RetryAfter
		if deadline, _ := ctx.Deadline(); failures == downAfter || time.Until(deadline) < delay {
			if failure.Kind == llm.Busy {
				m.seat.result.EndpointFaults++
			}
			return reply, m.giveUp("The model's endpoint was down or busy.", failure.Error())
		}
		select {
		case <-ctx.Done():
		case <-time.After(delay):
		}
		backoff = min(2*backoff, lastBackoff)
	}
}

// probe tells a bad setting from a filter that a rival's words set off, which
// must not be a way to unseat a model. After a failure that could be either, it
// sends the instructions with no position. It returns nil if the prompt was at fault.
func (m *model) probe(ctx context.Context, failure *llm.Error, form *llm.Form) (*llm.Error, error) {
	if failure == nil || (failure.Kind != llm.Declined && failure.Kind != llm.TooLong) {
		return failure, nil
	}
	_, failure, err := m.call(ctx, llm.Request{System: m.instructions, Messages: []string{"Reply with the one word: ready"}, Form: form})
	return failure, err
}

func (m *model) forgetRefusedWords() bool {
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

func (m *model) giveUp(why noAnswer, cause string) error {
	if m.Patient {
		return fmt.Errorf("%v is down, or busy for longer than a turn: %s", m.endpoint, cause)
	}
	m.seat.result.Trouble = "Its endpoint failed: " + cause
	return endpointFault{why}
}
