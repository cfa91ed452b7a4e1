package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func isCounting(call lambdastack.Call) bool { return strings.Contains(string(call.Request), `"q#`) }

func (a answer) wantLimit(t *testing.T, limit limits.Name) {
	t.Helper()
	if !strings.Contains(a.want(t, http.StatusTooManyRequests).body, `\"`+string(limit)+`\"`) {
		t.Errorf("got %s, want the limit %s", a.body, limit)
	}
}

func TestLimitsHoldAcrossInstancesAndNoHeaderMakesANewCaller(t *testing.T) {
	t.Parallel()
	var isDown atomic.Bool
	d := deploy(t, lambdastack.Config{
		Template: load(t, map[string]string{"Limits": "register=2/d,tables=1,watches=1"}),
		Refuse:   func(call lambdastack.Call) bool { return isDown.Load() && isCounting(call) },
	})
	register := func(bearer string, i int) answer {
		return send("POST", d.URL+"/api/agents", bearer, fmt.Sprintf(`{"name":"a%d"}`, i))
	}
	for i := range 2 {
		register("", i).want(t, 201)
		d.Kill("LobbyFunction")
	}
	d.Take()
	for range 5 {
		register("made-up", 2).wantLimit(t, limits.Register)
	}
	runs := runsOf("LobbyFunction", d.Take())
	if calls := countCalls(runs...); calls["dynamodb:UpdateItem"]+calls["dynamodb:PutItem"] > 0 || !runs[0].Cold {
		t.Errorf("refusals made the calls %v, on a new instance: %t", calls, runs[0].Cold)
	}
	forged := strings.Replace(string(runs[0].Event), `"x-forwarded-for":"127.0.0.1"`, `"x-forwarded-for":"192.0.2.1"`, 1)
	elsewhere := strings.Replace(string(runs[0].Event), `"sourceIp":"127.0.0.1"`, `"sourceIp":"192.0.2.1"`, 1)
	for _, c := range []struct{ event, want string }{{forged, `"statusCode":429`}, {elsewhere, `"statusCode":201`}} {
		if reply := string(d.Invoke("LobbyFunction", []byte(c.event)).Reply); !strings.Contains(reply, c.want) || c.event == string(runs[0].Event) {
			t.Errorf("the event %s got %s, want %s", c.event, reply, c.want)
		}
	}

	// Other functions count in the same accounts, with what their roles grant.
	s := d.create(t, duel)
	tool := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"start_table","arguments":{"game":"lucky-hand","name":"Vera"}}}`
	if body := send("POST", d.URL+"/mcp", "", tool).want(t, 200).body; !strings.Contains(body, "rate_limited") {
		t.Errorf("a second table by /mcp got %s", body)
	}
	socket := d.watch(t, s, "")
	socket.ask(t, "watch", s, s.Tokens[0].Token)
	kind, frame, err := socket.Read(t.Context())
	for err == nil && strings.Contains(string(frame), `"you":null`) { // Push may repeat the first watch's frame.
		kind, frame, err = socket.Read(t.Context())
	}
	if err != nil || kind != websocket.MessageText || !strings.Contains(string(frame), "rate_limited") {
		t.Errorf("a second watch got %s, %v", frame, err)
	}

	for _, finding := range lambdastack.Audit(load(t, nil), d.Take()) {
		if strings.Contains(finding, "is not granted") {
			t.Error(finding)
		}
	}

	isDown.Store(true)
	register("", 3).want(t, 503)
	register(operatorKey, 3).want(t, 201)
	s.post(2, "/actions?wait=0.1", `{"action":"check"}`).want(t, 200)
}

func TestLimitsAddNoCallToAMoveOrAMessage(t *testing.T) {
	t.Parallel()
	d := deploy(t, lambdastack.Config{Template: load(t, map[string]string{"Limits": "waits=1"})})
	s := d.create(t, duel)
	go s.get(2, "?wait=25&after=99")
	go s.get(2, "?wait=25&after=99")
	eventually(t, "one of two waits is refused", func() bool {
		return slices.ContainsFunc(d.Take(), func(run lambdastack.Invocation) bool { return strings.Contains(string(run.Reply), "rate_limited") })
	})

	s.post(2, "/actions?wait=0.001", `{"action":"check","turn":1}`).want(t, 200)
	s.post(2, "/messages", `{"text":"Your turn."}`).want(t, 201)
	s.post(1, "/actions", `{"action":"check"}`).want(t, 200)
	runs := d.Take()
	for _, run := range slices.Concat(runsOf("ActFunction", runs), runsOf("MessageFunction", runs)) {
		calls := countCalls(run)
		delete(calls, "dynamodb:Query") // A wait polls.
		if diff := cmp.Diff(map[string]int{"dynamodb:PutItem": 1}, calls); diff != "" || slices.ContainsFunc(run.Calls, isCounting) {
			t.Errorf("%s made the calls %v", run.Function, countCalls(run))
		}
	}

	// A repeated move could hold any number of instances, so it is counted.
	began := time.Now()
	s.post(2, "/actions?wait=25&after=99", `{"action":"check","turn":1}`).want(t, 200)
	if held := time.Since(began); held > 20*time.Second {
		t.Errorf("a repeat over the limit was held for %v", held)
	}
	d.Kill("ReadFunction")
}

func TestTheTemplateTakesOnlyLimitsThatItsFunctionsCanRead(t *testing.T) {
	for text, isTaken := range map[string]bool{
		"on": true, "off": true, "steps=5/10m,address-waits=500": true, "steps=5/7m": false, "register=100/h,waits=500": true, "pause=90s,crowd=off,tournament-tables=9/d,watches=5000": true,
		"keys=1/s,challenges=1/m,creates=1/h,steps=1/d,reviews=off,tournaments=1/d,tables=1,invitations=1,queue=1,pause=99h": true,
		"": false, "yes": false, "waits=0": false, "waits=5/h": false, "register=5": false, "pause=999h": false, "watches=5001": false,
	} {
		_, err := lambdastack.Load(map[string]string{"Access": "open", "Limits": text})
		if _, parseErr := limits.Parse(text, true); (err == nil) != isTaken || (isTaken && parseErr != nil) {
			t.Errorf("%q gave %v in the template, and %v in a function", text, err, parseErr)
		}
	}
}
