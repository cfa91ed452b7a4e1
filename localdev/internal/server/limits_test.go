package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/push"
)

func TestFiftySixLongGamesAtOnceAreHalfRefusedWhilePlayersGoOn(t *testing.T) {
	v := serveLimited(t, "on")
	replies := make([]outcome, 56)
	atOnce(t, len(replies), func(i int) error { replies[i] = v.create(longGame(`{"bot":"caller"}`)); return nil })
	steps := 0
	for _, reply := range replies {
		if reply.status == http.StatusCreated {
			table, _ := reply.table()
			steps += table.Seq
		} else {
			reply.wantLimit(limits.Steps)
		}
	}
	if steps < 80_000 || steps > 130_000 {
		t.Errorf("bots played %d steps, want about the 100,000 that are allowed", steps)
	}
	v.create(longGame(`{"name":"Ada"}`)).want(201)
	v.elsewhere().create(shortBots).want(201)
	v.bearing(theOperator).create(shortBots).want(201)
}

func TestWorkCostsAsMuchInShortGamesButAPlayersShortGameIsFree(t *testing.T) {
	v := serveLimited(t, "steps=100/d")
	for steps := 0; steps < 100; {
		table, _ := v.create(shortBots).table()
		steps += table.Seq
	}
	v.create(shortBots).wantLimit(limits.Steps)

	abandoned := strings.Replace(longGame(`{"name":"Ada"}`), "200", "14", 1) // Under 300 steps.
	v.create(abandoned).want(201)
	v.create(abandoned).wantLimit(limits.Steps)
	v.create(slowDuel).want(201)
}

func TestATableThatAnotherLimitRefusesIsNotRehearsed(t *testing.T) {
	v := serveLimited(t, "tables=1,steps=1/d") // One rehearsal would use up the steps.
	v.create(slowDuel).want(201)
	for range 3 {
		v.create(longGame(`{"open":true}`)).wantLimit(limits.Tables)
	}
}

func TestWorkThatIsPutOffIsChargedAtCreation(t *testing.T) {
	v := serveLimited(t, "steps=1000/d")
	v.registered("cy")
	for i, spec := range []string{
		longGame(`{"open":true}`), longGame(`{"name":"Ada"}`), longGame(`{"agent":"cy"}`),
		strings.Replace(slowDuel, "{", `{"options":{"hands":200,"chips":10000},`, 1), // No bot, but both may go away.
	} {
		v.address = fmt.Sprint("192.0.2.", i)
		v.create(spec).want(201, `"ended_at":null`)
		v.create(spec).wantLimit(limits.Steps)
	}
}

func TestOf990RegistrationsOnlyTheFirstHundredsSucceedWhateverTheyBear(t *testing.T) {
	v := serveLimited(t, "on")
	const first = `{"name":"first","key":"a-key-that-its-agent-chose-itself"}`
	v.send("POST", "/api/agents", first).want(201)
	bearers, accepted := []string{"", "a-key-that-its-agent-chose-itself", "made-up"}, 1
	for i := range 989 {
		if reply := v.bearing(bearers[i%3]).send("POST", "/api/agents", fmt.Sprintf(`{"name":"a%d"}`, i)); reply.status == 201 {
			accepted++
		} else {
			reply.wantLimit(limits.Register)
		}
	}
	if accepted < 300 || accepted > 310 {
		t.Errorf("%d were accepted, want 300", accepted)
	}
	v.send("POST", "/api/agents", first).want(201) // A retry stores nothing.
	v.elsewhere().send("POST", "/api/agents", `{"name":"other"}`).want(201)
	v.bearing(theOperator).send("POST", "/api/agents", `{"name":"invited"}`).want(201)
}

func TestATableCountsUntilItEnds(t *testing.T) {
	v := serveLimited(t, "tables=2")
	table, path := v.create(strings.Replace(slowDuel, "{", `{"options":{"hands":1},`, 1)).table()
	v.create(slowDuel).want(201)
	v.create(slowDuel).wantLimit(limits.Tables)
	v.create(shortBots).want(201)
	v.registered("ada").create(slowDuel).want(201)

	v.bearing(table.Tokens[1].Token).send("POST", path+"/actions", `{"action":"bet"}`).want(200)
	v.bearing(table.Tokens[0].Token).send("POST", path+"/actions", `{"action":"fold"}`).want(200, `"finished"`)
	soon(201, func() outcome { return v.create(slowDuel) })
	v.create(slowDuel).wantLimit(limits.Tables)
}

func TestOneCallerCannotBuryAnAgentInInvitations(t *testing.T) {
	v := serveLimited(t, "invitations=1")
	ada, _ := v.registered("ada"), v.registered("bo")
	inviting := func(name string) string {
		return `{"game":"lucky-hand","seats":[{"agent":"` + name + `"},{"open":true}]}`
	}
	_, path := v.create(inviting("ada")).table()
	v.create(inviting("ADA")).wantLimit(limits.Invitations)
	v.registered("throw-away").create(inviting("ada")).wantLimit(limits.Invitations)
	v.create(inviting("bo")).want(201)
	v.elsewhere().create(inviting("ada")).want(201)
	event := `{"title":"Cup","game":"lucky-hand","agents":["ada","bo"],"rounds":1}`
	v.bearing(theOperator).send("POST", "/api/tournaments", event).want(201) // Its tables are not counted.
	ada.send("POST", path+"/join", "").want(200)
	soon(201, func() outcome { return v.create(inviting("ada")) })
}

func TestAWaitOverTheLimitIsRefusedButAMoveIsAnsweredAtOnce(t *testing.T) {
	v := serveLimited(t, "waits=2")
	table, path := v.create(slowDuel).table()
	holding, letGo := context.WithCancel(t.Context())
	defer letGo()
	replies := make(chan outcome, 3)
	for range cap(replies) {
		go func() { replies <- v.sendIn(holding, "GET", path+"?wait=25&after=99", "") }()
	}
	if !(<-replies).wantLimit(limits.Waits).closes {
		t.Error("the refused wait kept its connection")
	}
	first, second := v.bearing(table.Tokens[1].Token), v.bearing(table.Tokens[0].Token)
	second.send("GET", path+"?wait=25", "").wantLimit(limits.Waits)
	first.send("GET", path+"?wait=25", "").want(200) // It is to act, so nothing is held.
	first.send("POST", path+"/actions?wait=25", `{"action":"check"}`).want(200, `"to_act":[1]`)
	first.send("POST", path+"/messages", `{"text":"Still here."}`).want(201)
	v.callTool("wait_for_turn", `{"seat":"`+first.key+`","session_id":"`+table.ID+`"}`).want(200, "rate_limited", "Try again in")
	if len(replies) > 0 {
		t.Error("the move was held until the other waits had run out")
	}
	for _, other := range []visitor{v.elsewhere(), v.registered("ada"), v.bearing(theOperator)} {
		other.send("GET", path+"?wait=0.01&after=99", "").want(200)
	}
	letGo()
	soon(200, func() outcome { return v.send("GET", path+"?wait=0.01&after=99", "") })
}

func TestTheWaitsOfAllTheAgentsAtOneAddressCountTogether(t *testing.T) {
	v := serveLimited(t, "address-waits=2")
	_, path := v.create(slowDuel).table()
	holding, letGo := context.WithCancel(t.Context())
	defer letGo()
	ada, replies := v.registered("ada"), make(chan outcome, 3)
	for _, caller := range []visitor{v, ada, v.registered("bo")} {
		go func() { replies <- caller.sendIn(holding, "GET", path+"?wait=25&after=99", "") }()
	}
	(<-replies).wantLimit(limits.AddressWaits)
	ada.elsewhere().send("GET", path+"?wait=0.01&after=99", "").want(200)
	letGo()
	soon(200, func() outcome { return ada.send("GET", path+"?wait=0.01&after=99", "") })
}

// dial returns the handshake's status, and the socket if there is one.
func (v visitor) dial(headers ...string) (rawSocket, outcome) {
	options := &websocket.DialOptions{HTTPClient: &http.Client{Transport: v}, HTTPHeader: http.Header{}}
	for i := 0; i < len(headers); i += 2 {
		options.HTTPHeader.Set(headers[i], headers[i+1])
	}
	conn, reply, err := websocket.Dial(v.t.Context(), v.url+push.Path, options) //nolint:bodyclose // Dial closes it.
	if err == nil {
		v.t.Cleanup(func() { _ = conn.CloseNow() })
	} else if reply == nil {
		return rawSocket{}, outcome{t: v.t, body: err.Error()}
	}
	return rawSocket{v.t, conn}, outcome{t: v.t, status: reply.StatusCode, header: reply.Header}
}

func TestSocketsAndWatchesCountUntilTheyClose(t *testing.T) {
	v := serveLimited(t, "sockets=2,watches=1")
	table, _ := v.create(slowDuel).table()
	watch := func(socket rawSocket, token string) outcome {
		frame := socket.watch(table.ID, token, false).until(func(pushed) bool { return true })
		return outcome{t: t, status: map[engine.Code]int{"": 200, engine.RateLimited: 429}[frame.Code]}
	}
	first, _ := v.dial()
	second, _ := v.dial()
	v.send("GET", push.Path, "").wantLimit(limits.Sockets)
	v.registered("bo").send("GET", push.Path, "").wantLimit(limits.Sockets)
	other, _ := v.elsewhere().dial()

	watch(first, "").want(200)
	watch(first, "").want(200)
	watch(second, "").want(429)
	watch(second, table.Tokens[0].Token).want(429)
	watch(second, v.registered("ada").key).want(200)
	watch(second, theOperator).want(200)
	watch(other, "").want(200)

	_ = first.CloseNow()
	soon(101, func() outcome { _, handshake := v.dial(); return handshake })
	soon(200, func() outcome { return watch(second, "") })
}

func TestCostlyWorkCannotBeRepeatedWithoutEnd(t *testing.T) {
	v := serveLimited(t, "reviews=5/d,keys=1/d,challenges=1/d,creates=1/d")
	_, path := v.create(shortBots).table()
	v.create(shortBots).wantLimit(limits.Creates)
	v.callTool("start_table", `{"game":"lucky-hand","name":"Vera"}`).want(200, "rate_limited", "creates")
	v.elsewhere().callTool("start_table", `{"game":"lucky-hand","name":"Vera"}`).want(200, "It is your turn")
	v.send("GET", path+"/review", "").want(200)
	v.send("GET", path+"/review", "").wantLimit(limits.Reviews)
	v.bearing(theOperator).send("GET", path+"/review", "").want(200)

	ada := v.registered("ada")
	hook, house := `{"url":"`+v.url+`/nothing"}`, `{"game":"lucky-hand","opponents":"house"}`
	ada.send("PUT", "/api/agents/ada/webhook", hook).want(422)
	ada.send("PUT", "/api/agents/ada/webhook", hook).wantLimit(limits.Challenges)
	ada.send("POST", "/api/queue", house).want(200)
	ada.send("POST", "/api/queue", house).wantLimit(limits.Creates)

	const newKey = "the-second-key-of-the-agent-named-ada"
	for range 2 { // The second is a retry.
		ada.send("POST", "/api/agents/ada/key", `{"key":"`+newKey+`"}`).want(200)
	}
	ada.bearing(newKey).send("POST", "/api/agents/ada/key", "").wantLimit(limits.Keys)
	v.bearing(theOperator).send("POST", "/api/agents/ada/key", "").want(200)
}

func TestAGameGoesOnWithNoErrorWhileAnotherCallerFloodsEveryLimitedRoute(t *testing.T) {
	v := serveLimited(t, "register=5/d,keys=5/d,challenges=5/d,creates=20/d,steps=500/d,reviews=50/d,tables=5,invitations=2,queue=2,waits=3,sockets=3")
	host := v.elsewhere()
	ada := host.registered("ada")
	mallory, rekeyed := v.registered("mallory"), v.registered("rekeyed")
	_, finished := v.create(shortBots).table()
	_, slow := v.create(slowDuel).table()
	v.create(longGame(`{"name":"Ada"}`)).want(201)

	flooding, stop := context.WithCancel(t.Context())
	var floods, refused sync.WaitGroup
	defer floods.Wait()
	defer stop()
	var names atomic.Int32
	wait := func() outcome { return v.sendIn(flooding, "GET", slow+"?wait=25&after=99", "") }
	for range 3 {
		floods.Go(func() {
			for flooding.Err() == nil {
				wait()
			}
		})
	}
	for _, flood := range []func() outcome{
		func() outcome { return v.send("POST", "/api/agents", fmt.Sprintf(`{"name":"a%d"}`, names.Add(1))) },
		func() outcome { return v.create(longGame(`{"bot":"caller"}`)) },
		func() outcome { return v.create(slowDuel) },
		func() outcome { return v.create(`{"game":"lucky-hand","seats":[{"agent":"ada"},{"open":true}]}`) },
		func() outcome { return v.send("GET", finished+"/review", "") },
		func() outcome { return v.send("GET", slow+"?wait=0.01&after=99", "") },
		func() outcome { _, handshake := v.dial(); return handshake },
		func() outcome { return mallory.send("POST", "/api/queue", `{"game":"lucky-hand","opponents":"house"}`) },
		func() outcome { return mallory.send("PUT", "/api/agents/mallory/webhook", `{"url":"`+v.url+`/"}`) },
		func() outcome {
			key := fmt.Sprintf("%040d", names.Add(1))
			reply := rekeyed.send("POST", "/api/agents/rekeyed/key", `{"key":"`+key+`"}`)
			if reply.status == 200 {
				rekeyed.key = key
			}
			return reply
		},
	} {
		refused.Add(1)
		floods.Go(func() {
			wasRefused := sync.OnceFunc(refused.Done)
			for flooding.Err() == nil {
				if flood().status == http.StatusTooManyRequests {
					wasRefused()
				}
			}
		})
	}
	refused.Wait()

	// An agent is invited, and plays by its socket. A guest plays by held waits.
	table, _ := host.create(`{"game":"lucky-hand","seats":[{"agent":"ada"},{"name":"Bo"}],"options":{"hands":2}}`).table()
	must(ada.client().Join(t.Context(), table.ID, ""))
	atOnce(t, 2, func(i int) error {
		parlor, token := ada.client(), ""
		if i == 1 {
			parlor, token = host.client(), table.Tokens[0].Token
			parlor.NoPush = true
		}
		_, err := parlor.Table(table.ID, token).Play(t.Context(), func(_ context.Context, view *engine.View) (engine.Move, error) {
			return engine.Move{Action: view.DefaultAction.Action, Say: "Still here."}, nil
		})
		return err
	})
	host.send("GET", "/api/sessions/"+table.ID+"/review", "").want(200)
	host.send("GET", "/healthz", "").want(200)
}
