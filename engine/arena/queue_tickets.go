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

// queueTickets are an agent's latest. The newest is stored as it was when it was the only one.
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

// ticketsOf reads nothing for a request that has no key.
func (a *Arena) ticketsOf(ctx context.Context, agent, keyHash string) (record[queueTickets], error) {
	if keyHash == "" {
		return record[queueTickets]{}, nil
	}
	return load[queueTickets](ctx, a, Key{Group: "ticket", Name: strings.ToLower(agent)})
}
