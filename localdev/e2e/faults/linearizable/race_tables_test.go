package linearizable

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"
)

// seated is a table whose seats are all named, and whose deadlines are far off.
type seated struct {
	ID     string
	Seq    int
	Tokens []struct{ Token string }
}

func seat(t *testing.T, c *cluster, game string, count int) seated {
	var names []object
	for i := range count {
		names = append(names, object{"name": fmt.Sprint("guest-", i)})
	}
	return prepare[seated](t, c, request{route: "POST /api/sessions", body: object{"game": game, "seats": names, "talk": "whispers", "turn_seconds": 3600}})
}

func (s seated) route(method, suffix string) string {
	return method + " /api/sessions/" + s.ID + suffix
}

const villagers = 7

// night is Werewolf's first turn. Arrays are by seat, from 0.
type night struct {
	targets [villagers]any
	lastKey [villagers]string
	said    [villagers]int
	moves   int
	lines   int // That the wolves have said.
}

type nightView struct {
	Legal []object `json:"legal_actions"`
	Voice struct {
		HeardBy []int `json:"heard_by"`
	}
}

// raceAtNight has two clients of each seat choose different targets, while the wolves confer.
func raceAtNight(t *testing.T, c *cluster) error {
	table := seat(t, c, "werewolf", villagers)
	var views []nightView
	for _, holder := range table.Tokens {
		views = append(views, prepare[nightView](t, c, request{route: table.route("GET", ""), bearer: holder.Token}))
	}
	r := newRace[night](t, c)
	var lastLooks []func(int)
	for i, view := range views {
		token := table.Tokens[i].Token
		for _, choice := range view.Legal[:2] {
			r.start(1, func(int) {
				r.ask(request{route: table.route("POST", "/actions"), bearer: token, body: choice}, func(n *night) string { return n.choose(i, choice["player"]) })
			})
		}
		if len(view.Voice.HeardBy) == 0 {
			continue
		}
		r.start(3, func(turn int) {
			key := fmt.Sprint("line-", turn)
			line := request{route: table.route("POST", "/messages"), bearer: token, key: key, body: object{"text": key, "turn": 1}}
			r.ask(line, func(n *night) string { return n.confer(i, key) })
		})
		look := func(int) {
			read := request{route: table.route("GET", ""), bearer: token, shows: []string{"moves", "asides_heard"}}
			r.ask(read, func(n *night) string { return showing(n.moves, n.lines-n.said[i]) })
		}
		r.start(3, look)
		lastLooks = append(lastLooks, look)
	}
	r.clients.Wait()
	if len(lastLooks) != 2 {
		t.Fatalf("there are %d wolves", len(lastLooks))
	}
	for _, look := range lastLooks {
		look(0)
	}
	return r.judge(night{})
}

func (n *night) choose(seat int, target any) string {
	switch {
	case n.targets[seat] == target:
	case n.moves == villagers:
		return "stale_turn"
	case n.targets[seat] != nil:
		return "not_your_turn"
	default:
		n.targets[seat] = target
		n.moves++
	}
	return accepted
}

func (n *night) confer(seat int, key string) string {
	switch {
	case n.lastKey[seat] == key:
	case n.moves == villagers:
		return "stale_turn"
	default:
		n.lastKey[seat] = key
		n.said[seat]++
		n.lines++
	}
	return accepted
}

const whisperers, whispersEach = 3, 4

// chat is a table at which nobody moves. Arrays are by seat, from 0.
type chat struct {
	seq         int
	lastKey     [whisperers]string
	lastSeq     [whisperers]int
	removed     uint64 // A bit for each seq.
	isTakenDown bool
}

// raceToModerate has seats whisper while the operator removes their lines, and at last takes the table down.
func raceToModerate(t *testing.T, c *cluster) error {
	table := seat(t, c, "liars-dice", whisperers)
	r := newRace[chat](t, c)
	ask := func(what request, owed rule[chat]) {
		r.ask(what, func(s *chat) string {
			if s.isTakenDown {
				return "not_found"
			}
			return owed(s)
		})
	}
	look := func(int) {
		ask(request{route: table.route("GET", ""), shows: []string{"seq", "removals"}}, func(s *chat) string { return showing(s.seq, bits.OnesCount64(s.removed)) })
	}
	for i, holder := range table.Tokens {
		r.start(whispersEach, func(turn int) {
			key := fmt.Sprint("line-", turn)
			body := object{"text": key, "to": (i+1)%whisperers + 1}
			ask(request{route: table.route("POST", "/messages"), bearer: holder.Token, key: key, body: body, shows: []string{"seq"}},
				func(s *chat) string { return s.whisper(i, key) })
		})
	}
	for operator := range 2 {
		r.start(whispersEach, func(turn int) {
			seq := table.Seq + 1 + turn*(operator+1)
			ask(request{route: table.route("DELETE", fmt.Sprint("/messages/", seq)), bearer: operatorKey}, func(s *chat) string { return s.remove(seq) })
			if look(0); operator == 0 && turn == whispersEach-1 {
				r.ask(request{route: table.route("DELETE", ""), bearer: operatorKey}, (*chat).takeDown)
			}
		})
	}
	r.start(2*whispersEach, look)
	r.clients.Wait()
	look(0)
	return r.judge(chat{seq: table.Seq})
}

func (s *chat) whisper(seat int, key string) string {
	if s.lastKey[seat] != key {
		s.seq++
		s.lastKey[seat], s.lastSeq[seat] = key, s.seq
	}
	return showing(s.lastSeq[seat])
}

func (s *chat) remove(seq int) string {
	if seq > s.seq {
		return "not_found"
	}
	s.removed |= 1 << seq
	return accepted
}

func (s *chat) takeDown() string {
	s.isTakenDown = true
	return accepted
}

// seating has the name in each seat. The first is reserved.
type seating [3]string

// raceForSeats has one agent accept its invitation, while three others want the two seats that are left.
func raceForSeats(t *testing.T, c *cluster) error {
	agents := []agent{register(t, c), register(t, c), register(t, c), register(t, c)}
	invited := agents[0].Name
	table := prepare[seated](t, c, request{
		route: "POST /api/sessions", body: object{"game": "holdem", "seats": []object{{"agent": invited}, {"open": true}, {"open": true}}, "turn_seconds": 3600},
	})
	r := newRace[seating](t, c)
	for _, a := range slices.Concat(agents, agents) {
		r.start(2, func(int) {
			r.ask(request{route: table.route("POST", "/join"), bearer: a.Key, shows: []string{"you"}}, func(s *seating) string { return s.join(a.Name, invited) })
		})
	}
	return r.judge(seating{})
}

func (s *seating) join(name, invited string) string {
	for i, holder := range s {
		if holder == name || holder == "" && (i == 0) == (name == invited) {
			s[i] = name
			return showing(i + 1)
		}
	}
	return "no_open_seat"
}
