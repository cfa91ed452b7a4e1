package linearizable

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/anishathalye/porcupine"
)

// The model is written from docs/agents/api.md, and uses none of Parlor's code. It
// learns from the finished record which steps there were, and so needs no rules
// of poker. Its state is how many of those steps have been taken. A player's
// step can be taken only by the call that sent it, if the table then allowed it.
// Any other step may come by itself.

const (
	seats           = 3
	turnTime        = time.Second
	messagesPerTurn = 10
)

type action struct {
	Action string `json:"action"`
	Die    int    `json:"die,omitempty"`
}

type step struct {
	Seq, Seat              int
	At                     time.Time
	Kind, Name, Note, Text string
	Action                 action
	Timeout                bool
}

// mark names the call that sent a step, and is "" if no player did.
func (s step) mark() string { return s.Name + s.Note + s.Text }

// table is all that the model knows after some steps. Arrays are by seat.
type table struct {
	status      string
	turn, moves int
	opened      time.Time
	lastMessage string
	names       [seats + 1]string
	away        [seats + 1]bool
	said        [seats + 1]int
	saidLast    [seats + 1]struct {
		key string
		seq int
	}
	movedLast [seats + 1]struct {
		action action
		turn   int
	}
}

func (t table) after(s step) table {
	switch s.Kind {
	case "created":
		t.status = "waiting"
	case "join":
		t.names[s.Seat] = s.Name
	case "start":
		t.status, t.turn, t.opened, t.said = "active", 1, s.At, [seats + 1]int{}
	case "move":
		t.movedLast[s.Seat].action, t.movedLast[s.Seat].turn = s.Action, t.turn
		if s.Timeout {
			t.movedLast[s.Seat].action = action{}
		}
		t.turn, t.moves, t.opened, t.said = t.turn+1, t.moves+1, s.At, [seats + 1]int{}
	case "message":
		t.said[s.Seat]++
		t.saidLast[s.Seat].key, t.saidLast[s.Seat].seq, t.lastMessage = keyOf(s.Text), s.Seq, s.Text
	case "away", "back":
		t.away[s.Seat] = s.Kind == "away"
	case "end":
		t.status, t.turn = "finished", t.turn-1
	}
	return t
}

// keyOf returns the Idempotency-Key, with which each message's text begins.
func keyOf(text string) string {
	key, _, _ := strings.Cut(text, " ")
	return key
}

type model struct {
	steps  []step
	tables []table // tables[n] follows the first n steps.
}

func newModel(steps []step) *model {
	m := &model{steps: steps, tables: []table{{}}}
	for n, s := range steps {
		m.tables = append(m.tables, m.tables[n].after(s))
	}
	return m
}

func (m *model) porcupine() porcupine.Model {
	return porcupine.Model{
		Init:              func() any { return 0 },
		Step:              func(state, input, _ any) (bool, any) { return m.advance(state.(int), input.(call)) },
		DescribeOperation: func(input, _ any) string { return input.(call).String() },
		DescribeState:     func(state any) string { return fmt.Sprint("seq ", state) },
	}
}

// advance places a call as early as it fits, which leaves later calls every choice.
func (m *model) advance(n int, c call) (ok bool, next int) {
	for ; ; n++ {
		if !m.isMidCommit(n) {
			if answer, writes := m.answer(n, c); answer == c.Answer && m.shows(n, c, writes) {
				if writes {
					n++
				}
				return true, n
			}
		}
		if !m.comesByItself(n) {
			return false, n
		}
	}
}

// isMidCommit reports that the next step is all one with the last.
func (m *model) isMidCommit(n int) bool {
	return n == 0 || n < len(m.steps) && slices.Contains([]string{"start", "hand", "away", "end"}, m.steps[n].Kind)
}

func (m *model) comesByItself(n int) bool {
	if n == len(m.steps) || m.steps[n].Seq != n+1 {
		return false
	}
	next, t := m.steps[n], m.tables[n]
	if next.Kind == "move" {
		return next.Timeout && (t.away[next.Seat] || next.At.Sub(t.opened) >= turnTime)
	}
	return next.mark() == ""
}

// answer says what the API owes a call after n steps, and whether it adds one.
func (m *model) answer(n int, c call) (answer string, writes bool) {
	t := m.tables[n]
	switch c.Kind {
	case "join":
		switch {
		case slices.Contains(t.names[:], c.Mark):
			return accepted, false
		case t.status != "waiting":
			return "no_open_seat", false
		}
	case "move":
		switch last := t.movedLast[c.Seat]; {
		case last.turn == c.Turn && last.action == c.Action:
			return accepted, false
		case t.status != "active":
			return "not_active", false
		case t.turn != c.Turn:
			return "stale_turn", false
		case m.toAct(n) != c.Seat:
			return "not_your_turn", false
		}
	case "message":
		switch {
		case t.saidLast[c.Seat].key == keyOf(c.Mark):
			return accepted, false
		case t.said[c.Seat] >= messagesPerTurn:
			return "rate_limited", false
		}
	default:
		return accepted, false
	}
	return accepted, true
}

// toAct is whoever the record says moved next.
func (m *model) toAct(n int) int {
	next := slices.IndexFunc(m.steps[n:], func(s step) bool { return s.Kind == "move" })
	if next < 0 || m.tables[n].status != "active" {
		return 0
	}
	return m.steps[n+next].Seat
}

// shows reports whether the record, and the body of the reply, bear a call out.
func (m *model) shows(n int, c call, writes bool) bool {
	if writes {
		if n == len(m.steps) || !m.isStepOf(n, c) {
			return false
		}
		n++
	}
	if c.Reply == nil {
		return true
	}
	switch t := m.tables[n]; c.Kind {
	case "join":
		return t.names[c.Reply.You] == c.Mark && c.Reply.Seq >= n
	case "move":
		return c.Reply.Seq >= n
	case "message":
		return c.Reply.Seq == t.saidLast[c.Seat].seq
	}
	return m.isViewOf(n, c.Reply)
}

func (m *model) isStepOf(n int, c call) bool {
	s := m.steps[n]
	if c.Kind == "join" {
		c.Seat = 1 + slices.Index(m.tables[n].names[1:], "")
	}
	return s.Seq == n+1 && s.Kind == c.Kind && s.mark() == c.Mark && s.Seat == c.Seat && s.Action == c.Action
}

func (m *model) isViewOf(n int, view *reply) bool {
	t, toAct, lastMessage := m.tables[n], 0, ""
	for i, seat := range view.Seats {
		if seat.Name != t.names[i+1] || seat.Away != t.away[i+1] {
			return false
		}
	}
	if len(view.ToAct) > 0 {
		toAct = view.ToAct[0]
	}
	for _, message := range view.Messages {
		lastMessage = message.Text
	}
	return view.Seq == n && view.Status == t.status && view.Turn == t.turn && view.Moves == t.moves &&
		toAct == m.toAct(n) && lastMessage == t.lastMessage
}
