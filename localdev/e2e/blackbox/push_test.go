package blackbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"
)

func TestASeatIsPushedItsOwnViewAtOnceAtItsTurnsAndAtTheEnd(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	sockets := map[int]*socket{1: tb.watch(1, false), 2: tb.watch(2, false)}
	wantEqual(t, "the first frame", viewIn(sockets[1].heard[0]), decode[any](tb.view(1)))

	tb.say(1, "No frame is owed for this.")
	for last := tb.play(2, check); last.session().Status == "active"; {
		seat := last.session().ToAct[0]
		if seat != int(decode[object](last)["you"].(float64)) {
			wantEqual(t, "a turn's frame", viewIn(sockets[seat].untilSeq(last)), decode[any](tb.view(seat)))
		}
		last = tb.play(seat, encode(passively(tb.view(seat).session())))
	}
	for seat, s := range sockets {
		s.until(`{"session":{"status":"finished","you":%d}}`, seat)
		for _, frame := range s.heard[1:] {
			if view := decode[pushed](frame).Session; view.Status == "active" && !slices.Contains(view.ToAct, seat) {
				t.Errorf("seat %d was sent a frame out of its turn\n%v", seat, frame)
			}
		}
	}
}

func TestSpectatorsAndSeatsThatAskForEveryCommitHearChatUntilAfterTheEnd(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand, whispers)
	sockets := map[int]*socket{spectator: tb.watch(spectator, false), 1: tb.watch(1, true)}
	wantEachToHear := func(last reply) {
		t.Helper()
		for seat, s := range sockets {
			wantEqual(t, "the frame", viewIn(s.untilSeq(last)), decode[any](tb.view(seat)))
		}
	}
	wantEachToHear(tb.say(2, "Good luck, <b>Ada</b>."))
	wantEachToHear(tb.message(2, `{"text":"Between us.","to":1}`).want(201))
	wantEachToHear(tb.play(2, `{"action":"check","note":"A private thought."}`))
	for _, frame := range sockets[spectator].heard {
		frame.hides("Between us.", "private thought", tb.tokens[1], tb.tokens[2]).has(`{"session":{"you":null,"seed":null}}`)
	}
	wantEachToHear(tb.playOut(passively))
	wantEachToHear(tb.say(2, "Good game."))
}

func TestNightTalkIsPushedToTheWolvesAndToNobodyElse(t *testing.T) {
	t.Parallel()
	tb := village(t, 5, 1, 2, 3, 4, 6, 7)
	outsiders := []*socket{tb.watch(spectator, true), tb.watch(1, true), tb.watch(4, false)}
	mate := tb.watch(3, true)
	for heard := 1; heard <= 3; heard++ {
		tb.say(2, fmt.Sprint("Howl ", heard))
		mate.until(`{"session":{"seq":2,"asides_heard":%d}}`, heard)
	}
	moved := tb.play(5, targeting(1, ""))
	for _, s := range outsiders {
		// On Lambda the notice of the start may come after a watch, and repeat its first view.
		if s.untilSeq(moved).hides("Howl"); len(s.heard) > 3 {
			t.Errorf("an outsider was sent %d frames while the wolves talked", len(s.heard)-2)
		}
	}
}

func TestOneSocketHoldsManyWatchesAndCanDropOne(t *testing.T) {
	t.Parallel()
	kept, dropped := duel(t), duel(t)
	s := kept.watch(1, true)
	frame := func(kind string, tb *table, seat int) string {
		return encode(object{"type": kind, "session": tb.id, "token": tb.tokens[seat], "every": true})
	}
	s.send(frame("watch", kept, 2)).until(`{"session":{"id":%q,"you":2}}`, kept.id)
	s.send(frame("watch", dropped, 1)).until(`{"session":{"id":%q}}`, dropped.id)
	s.send(frame("unwatch", dropped, 1))

	// An unwatch has no reply, and on Lambda nothing orders it before the next commit.
	witness := dropped.watch(spectator, true)
	round := 0
	eventually(t, "the watch is dropped", func() bool {
		round++
		before := len(s.heard)
		witness.untilSeq(dropped.say(1+round%2, "Anyone?"))
		said := kept.say(1+round%2, "Here.")
		seats := decode[pushed](s.untilSeq(said)).Session.You + decode[pushed](s.untilSeq(said)).Session.You
		wantEqual(t, "the sum of the seats that heard", seats, 3)
		return len(s.heard) == before+2
	})
}

func TestAKeyWatchesAllItsTablesPresentAndFutureAndItsInvitations(t *testing.T) {
	t.Parallel()
	nova := register(t)
	withNova := func(seat object, changes ...string) *table {
		tb := duel(t, append(changes, oneHand, `{"listed":false}`, encode(object{"seats": []object{seat, {"name": "Ben"}}}))...)
		tb.tokens[1] = nova.Key
		return tb
	}
	present := withNova(object{"open": true})
	post(t, present.path+"/join", nova.Key, "").want(200)
	s := connect(t).send(encode(object{"type": "watch", "token": nova.Key}))
	s.next().has(`{"session":{"id":%q,"you":1}}`, present.id)

	invited := withNova(object{"agent": nova.Name})
	s.until(`{"session":{"id":%q,"status":"waiting","you":null,"seats":[{"open":true,"reserved":%q},{}]}}`, invited.id, nova.Name)
	post(t, invited.path+"/join", nova.Key, "").want(200)
	s.until(`{"session":{"id":%q,"status":"active","you":1}}`, invited.id)
	for _, tb := range []*table{present, invited} {
		tb.play(2, bet)
		s.until(`{"session":{"id":%q,"you":1,"to_act":[1]}}`, tb.id)
		tb.play(1, fold)
		s.until(`{"session":{"id":%q,"status":"finished"}}`, tb.id)
	}

	ignored := withNova(object{"agent": nova.Name}, `{"join_seconds":1}`)
	eventually(t, "the table is cancelled", func() bool { return ignored.view(spectator).session().Status == "cancelled" })
	s.until(`{"session":{"id":%q,"status":"cancelled"}}`, ignored.id)
}

func TestAReplacedOrBarredKeyIsPushedNoMore(t *testing.T) {
	t.Parallel()
	for name, revoke := range map[string]func(*testing.T, agent){
		"replaced": func(t *testing.T, a agent) { post(t, "/api/agents/"+a.Name+"/key", a.Key, "").want(200) },
		"barred":   func(t *testing.T, a agent) { remove(t, "/api/agents/"+a.Name, operatorKey).want(204) },
	} {
		t.Run(name, func(t *testing.T) {
			nova := register(t)
			tb := duel(t, `{"seats":[{"open":true},{"name":"Ben"}]}`)
			tb.tokens[1] = nova.Key
			post(t, tb.path+"/join", nova.Key, "").want(200)
			s := tb.watch(1, true)
			s.send(encode(object{"type": "watch", "token": nova.Key})).next()
			s.send(encode(object{"type": "watch", "session": tb.id})).next()

			revoke(t, nova)
			before, moved := len(s.heard), tb.play(2, check).session().Seq
			s.until(`{"session":{"you":null,"seq":%d}}`, moved)
			s.until(`{"session":{"you":null,"seq":%d}}`, tb.say(2, "Still there?").session().Seq)
			for _, frame := range s.heard[before:] {
				// On Lambda, a frame that was sent before the key ended may still be on its way.
				if decode[struct{ Session struct{ Seq int } }](frame).Session.Seq >= moved {
					frame.has(`{"session":{"you":null}}`)
				}
			}
			s.send(encode(object{"type": "watch", "token": nova.Key})).until(`{"type":"error","code":"unauthorized"}`)
		})
	}
}

func TestWatchersOfARecordThatIsTakenDownAreToldThatItIsGone(t *testing.T) {
	t.Parallel()
	tb := duel(t)
	s := tb.watch(1, false)
	remove(t, tb.path, operatorKey).want(204)
	s.next().has(`{"type":"error","code":"not_found","session_id":%q,"session":"<none>"}`, tb.id)
}

func TestWatchingEnforcesADeadlineAndBringsAnAwaySeatBack(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"turn_seconds":1,"options":{"hands":50}}`)
	eventually(t, "Ben is away", func() bool { return tb.view(1).session().Seats[1].Away })
	tb.watch(2, false).heard[0].has(`{"session":{"seats":[{},{"away":false}]}}`)
}

func TestAFrameIsReadLooselyOrRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	tb, other := duel(t), duel(t)
	s := connect(t)
	for _, c := range []struct{ frame, code, cause string }{
		{`watch`, "bad_json", "JSON"},
		{`[]`, "bad_json", "object"},
		{`{}`, "invalid", "type"},
		{`{"type":"move"}`, "invalid", "ping"},
		{`{"type":"watch"}`, "invalid", "session"},
		{`{"type":"watch","session":"nosuchtable"}`, "not_found", "nosuchtable"},
		{`{"type":"watch","session":"../\u0000"}`, "not_found", "no session"},
		{`{"type":"watch","session":"` + tb.id + `","key":"x"}`, "invalid", "token"},
		{`{"type":"watch","session":"` + tb.id + `","every":"often"}`, "invalid", "every"},
		{encode(object{"type": "watch", "session": tb.id, "token": other.tokens[1]}), "unauthorized", "token"},
		{encode(object{"type": "watch", "token": tb.tokens[1]}), "unauthorized", "agent"},
	} {
		refusal := s.send(c.frame).next().has(`{"type":"error","code":%q}`, c.code).hides(tb.tokens[1], other.tokens[1])
		wantMentions(t, decode[struct{ Detail string }](refusal).Detail, c.cause)
	}
	s.send(`{"type":"ping","id":7}`).next().has(`{"type":"pong"}`)
	s.send(fmt.Sprintf(`{"Type":" WATCH","session":" %s ","token":%q,"every":"true"}`, tb.id, tb.tokens[2])).next().has(`{"session":{"you":2}}`)
}

func TestABinaryOrOversizeFrameClosesTheSocket(t *testing.T) {
	t.Parallel()
	for kind, data := range map[websocket.MessageType]string{websocket.MessageBinary: `{"type":"ping"}`, websocket.MessageText: strings.Repeat(" ", 200<<10)} {
		s := connect(t)
		_ = s.conn.Write(t.Context(), kind, []byte(data)) // The server may close before the end of it.
		if _, frame, err := s.conn.Read(t.Context()); err == nil {
			t.Errorf("%v got %s, want the socket closed", kind, frame)
		}
	}
}
