package webhook

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// The types of event.
const (
	typeTurn    = "turn"
	typeEnded   = "ended"
	typeInvited = "invited"
)

// Event is one attempt to tell an agent something. It holds no secret and no
// view, so it may wait in any queue.
type Event struct {
	Agent   string `json:"agent"`
	Type    string `json:"type"`
	Session string `json:"session"`
	Turn    int    `json:"turn,omitempty"`
	Attempt int    `json:"attempt,omitempty"` // How many have failed.
}

// id is the webhook-id, which is the same however often an event is sent.
func (e Event) id() string { return fmt.Sprintf("%s_%s_%d_%s", e.Type, e.Session, e.Turn, e.Agent) }

// eventsIn returns the events that a notice gives rise to.
func eventsIn(notice arena.Notice) []Event {
	if len(notice.Session.Agents()) == 0 { // A server calls this on the way to every reply.
		return nil
	}
	isNew := map[string]func() bool{typeTurn: notice.OpensTurn, typeEnded: notice.Ends, typeInvited: notice.Invites}
	return slices.DeleteFunc(currentEvents(notice.Session), func(event Event) bool { return !isNew[event.Type]() })
}

// currentEvents returns the events that are true of a session, at most one for each agent.
func currentEvents(session *engine.Session) (events []Event) {
	if session.IsRemoved() {
		return nil
	}
	for _, seat := range session.Summary().Seats {
		if !seat.Registered && seat.Reserved == "" {
			continue
		}
		event := Event{Agent: cmp.Or(seat.Reserved, seat.Name), Session: session.ID()}
		switch {
		case session.Status().Ended():
			event.Type = typeEnded
		case seat.Open:
			event.Type = typeInvited
		case session.IsToAct(seat.Seat):
			event.Type, event.Turn = typeTurn, session.Turn()
		default:
			continue
		}
		events = append(events, event)
	}
	return events
}

// lastsUntil reports whether an event will still be true at some time, unless the session changes.
func (e Event) lastsUntil(at time.Time, session *engine.Session) bool {
	e.Attempt = 0
	return slices.Contains(currentEvents(session), e) && (e.Type == typeEnded || at.Before(session.Deadline()))
}
