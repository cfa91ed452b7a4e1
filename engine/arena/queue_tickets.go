package arena

import (
	"context"
	"slices"
	"strings"
	"time"
)

// ticketsKept is well over how many tables an agent asks for while one of its requests is being retried.
const ticketsKept = 16

// queueTicket is where an Idempotency-Key led. It is written
// before the agent joins, so that a retry goes to the same table.
type queueTicket struct {
	KeyHash   string `json:"key"`
	SessionID string `json:"session"`

	// Whoever finds a table against the house missing creates it from these, so that all agree.
	OpenedAt time.Time `json:"opened,omitzero"`
	Seed     string    `json:"seed,omitempty"`
}

// queueTickets are an agent's latest tickets. The newest is embedded, since format 1 stored only that one.
type queueTickets struct {
	queueTicket
	Earlier []queueTicket `json:"earlier,omitempty"`
}

func (t queueTickets) newestFirst() []queueTicket {
	if t.KeyHash == "" {
		return nil
	}
	return append([]queueTicket{t.queueTicket}, t.Earlier...)
}

func (t queueTickets) find(keyHash string) (queueTicket, bool) {
	for _, ticket := range t.newestFirst() {
		if ticket.KeyHash == keyHash {
			return ticket, true
		}
	}
	return queueTicket{}, false
}

func (t queueTickets) with(newest queueTicket) queueTickets {
	earlier := slices.DeleteFunc(t.newestFirst(), func(ticket queueTicket) bool { return ticket.KeyHash == newest.KeyHash })
	return queueTickets{newest, earlier[:min(len(earlier), ticketsKept-1)]}
}

func ticketKey(queue, key string) string {
	if key == "" {
		return ""
	}
	return hash(queue + "/" + key)
}

// ticketsOf returns an agent's tickets. For a request with no key it reads nothing.
func (s *queueService) ticketsOf(ctx context.Context, agent, keyHash string) (record[queueTickets], error) {
	if keyHash == "" {
		return record[queueTickets]{}, nil
	}
	return load[queueTickets](ctx, s.backend, Key{Group: "ticket", Name: strings.ToLower(agent)})
}
