package blackbox

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"
)

// spectator is the seat of someone who has no token.
const spectator = 0

const (
	check = `{"action":"check"}`
	bet   = `{"action":"bet"}`
	call  = `{"action":"call"}`
	fold  = `{"action":"fold"}`
	keep  = `{"action":"keep"}`
)

// session holds the fields that tests steer by. Shapes are checked with has.
type session struct {
	ID, Status, Text, Seed, Commitment string
	Seq, Turn, Moves                   int
	Deadline                           time.Time
	CreatedAt                          time.Time `json:"created_at"`
	ToAct                              []int     `json:"to_act"`
	LegalActions                       []object  `json:"legal_actions"`
	Seats                              []struct {
		Score int
		Away  bool
	}
	Tokens []struct {
		Seat  int
		Token string
	}
}

func (r reply) session() session {
	r.t.Helper()
	return decode[session](r)
}

// table is a session, with the tokens of its named seats.
type table struct {
	t       *testing.T
	id      string
	path    string
	tokens  map[int]string
	created reply
}

func create(t *testing.T, body string) *table {
	t.Helper()
	return tableOf(post(t, "/api/sessions", "", body))
}

func tableOf(created reply) *table {
	created.t.Helper()
	s := created.want(201).session()
	tb := &table{created.t, s.ID, "/api/sessions/" + s.ID, map[int]string{}, created}
	for _, issued := range s.Tokens {
		tb.tokens[issued.Seat] = issued.Token
	}
	return tb
}

// duel seats Ada and Ben at Lucky Hand with time to spare. Ben, in seat 2, acts
// first. The fields of each change replace those of the request.
func duel(t *testing.T, changes ...string) *table {
	t.Helper()
	return create(t, duelBody(t, changes...))
}

func duelBody(t *testing.T, changes ...string) string {
	t.Helper()
	body := object{"game": "lucky-hand", "seats": []object{{"name": "Ada"}, {"name": "Ben"}}, "turn_seconds": 600}
	for _, change := range changes {
		maps.Copy(body, parsePattern(t, change, nil).(object))
	}
	return encode(body)
}

// These are changes to a duel. In d12 too, Ben acts first.
const (
	d12      = `{"game":"d12-poker","dice":{"open/r1/s1":12,"open/r1/s2":1}}`
	oneHand  = `{"options":{"hands":1}}`
	whispers = `{"talk":"whispers"}`
)

// get fetches the session's path, followed by rest, as the seat.
func (tb *table) get(seat int, rest string) reply {
	tb.t.Helper()
	return get(tb.t, tb.path+rest, tb.tokens[seat])
}

func (tb *table) view(seat int) reply {
	tb.t.Helper()
	return tb.get(seat, "").want(200)
}

// posting prepares a post to the session's path, followed by rest, as the seat.
func (tb *table) posting(seat int, rest, body string, headers ...string) request {
	return request{"POST", tb.path + rest, tb.tokens[seat], body, headers}
}

// try sends a move that may be refused.
func (tb *table) try(seat int, move string) reply {
	tb.t.Helper()
	return tb.posting(seat, "/actions", move).send(tb.t)
}

func (tb *table) play(seat int, move string) reply {
	tb.t.Helper()
	return tb.try(seat, move).want(200)
}

// message posts a body that may be refused.
func (tb *table) message(seat int, body string, headers ...string) reply {
	tb.t.Helper()
	return tb.posting(seat, "/messages", body, headers...).send(tb.t)
}

func (tb *table) say(seat int, text string) reply {
	tb.t.Helper()
	return tb.message(seat, encode(object{"text": text})).want(201)
}

// checkRound has both players of a duel check.
func (tb *table) checkRound() reply {
	tb.t.Helper()
	tb.play(2, check)
	return tb.play(1, check)
}

// playOut posts the legal action that choose picks, as it stands, until the end.
func (tb *table) playOut(choose func(session) object) reply {
	tb.t.Helper()
	seat, last := spectator, tb.created
	for s := last.session(); s.Status == "active"; s = last.session() {
		if slices.Contains(s.ToAct, seat) {
			last = tb.play(seat, encode(choose(s)))
			continue
		}
		if len(s.ToAct) == 0 || tb.tokens[s.ToAct[0]] == "" {
			tb.t.Fatalf("no named seat is to act\n%v", last)
		}
		seat = s.ToAct[0]
		last = tb.view(seat)
	}
	return last.has(`{"status":"finished"}`)
}

// passively stays in every hand at the least cost.
func passively(s session) object {
	for _, choice := range s.LegalActions {
		if slices.Contains([]any{"check", "call", "keep"}, choice["action"]) {
			return choice
		}
	}
	return s.LegalActions[0]
}

// steps reads the whole record as the seat, and keeps the given kinds, or all.
func (tb *table) steps(seat int, kinds ...string) []object {
	tb.t.Helper()
	all := slices.Concat(tb.pages(seat, "steps", 1000)...)
	return slices.DeleteFunc(append([]object{}, all...), func(step object) bool {
		return len(kinds) > 0 && !slices.Contains(kinds, step["kind"].(string))
	})
}

// pages follows next_after through "steps" or "messages".
func (tb *table) pages(seat int, list string, limit int) (pages [][]object) {
	tb.t.Helper()
	for after := 0; ; {
		r := tb.get(seat, fmt.Sprintf("/%s?after=%d&limit=%d", list, after, limit)).want(200)
		page := decode[struct {
			Steps, Messages []object
			NextAfter       *int `json:"next_after"`
		}](r)
		pages = append(pages, append(page.Steps, page.Messages...))
		if page.NextAfter == nil {
			return pages
		}
		if *page.NextAfter <= after {
			tb.t.Fatalf("next_after does not advance\n%v", r)
		}
		after = *page.NextAfter
	}
}

// column returns one field of each object.
func column(objects []object, field string) []any {
	values := []any{}
	for _, o := range objects {
		values = append(values, o[field])
	}
	return values
}
