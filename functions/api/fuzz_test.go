package api

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

const fuzzSeed = "a-seed-that-must-stay-hidden"

// fuzzed is the API over one table, with the token of the seat that is to act.
type fuzzed struct {
	store     arena.Store
	id, token string
	log       bytes.Buffer
}

func newFuzzed(tb testing.TB) *fuzzed {
	z := &fuzzed{store: memory.New()}
	reply := z.send(http.MethodPost, "/api/sessions", "", "", `{"game":"d12-poker","seats":[{"name":"Ada"},{"name":"Bo"}],"talk":"whispers",
		"seed":"`+fuzzSeed+`","reveal_seed":false}`)
	var created engine.Seating
	if err := json.Unmarshal(reply.Body.Bytes(), &created); err != nil || len(created.ToAct) == 0 {
		tb.Fatalf("%v: %s", err, reply.Body)
	}
	z.id, z.token = created.ID, created.Tokens[created.ToAct[0]-1].Token
	return z
}

func (z *fuzzed) send(method, path, query, authorization, body string) *httptest.ResponseRecorder {
	log := slog.New(slog.NewTextHandler(&z.log, nil))
	tables := arena.New(arena.Config{Store: z.store, Games: games.All(), Log: log, Now: func() time.Time { return time.Unix(1e9, 0) }})
	request, reply := httptest.NewRequest(method, "/", strings.NewReader(body)), httptest.NewRecorder()
	request.URL = &url.URL{Path: path, RawQuery: query}
	request.Header.Set("Authorization", authorization)
	NewHandler(tables, Options{Log: log, MaxWait: new(time.Duration)}, All()).ServeHTTP(reply, request)
	return reply
}

func (z *fuzzed) snapshot(tb testing.TB) []byte {
	data, err := z.store.Load(tb.Context(), z.id, 0)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func wantJSONOrProblem(t *testing.T, reply *httptest.ResponseRecorder) {
	t.Helper()
	var refusal problem
	if reply.Code < 300 && json.Valid(reply.Body.Bytes()) {
		return
	}
	if json.Unmarshal(reply.Body.Bytes(), &refusal) != nil || refusal.Status != reply.Code || refusal.Code == "" || refusal.Detail == "" {
		t.Fatalf("the reply is %d %s", reply.Code, reply.Body)
	}
}

func FuzzNoRequestIsAFaultAndARefusalStoresNothing(f *testing.F) {
	routes := All()
	for i, route := range routes {
		f.Add(uint8(i), "ID", "", "Bearer TOKEN", route.example)
		f.Add(uint8(i), "ID", "wait=1e9&after=9223372036854775807&limit=99999999999999999999&rules_version=1", "", route.example)
		f.Add(uint8(i), "ID", "after=1&limit=2&status=active&game=d12-poker&agent=ada&cursor=MS5h", "bearer  TOKEN", `{"action":"bet","amount":"3","say":"x","to":1}`)
		f.Add(uint8(i), "\x00", "wait=NaN&%zz", "Basic TOKEN", "{")
	}
	f.Fuzz(func(t *testing.T, which uint8, name, query, authorization, body string) {
		z, route := newFuzzed(t), routes[int(which)%len(routes)]
		before, fill := z.snapshot(t), strings.NewReplacer("ID", z.id, "TOKEN", z.token).Replace
		path := strings.NewReplacer("{id}", fill(name), "{name}", name).Replace(route.path)
		reply := z.send(route.method, path, query, fill(authorization), body)
		wantJSONOrProblem(t, reply)
		switch changed := !bytes.Equal(before, z.snapshot(t)); {
		case reply.Code >= 500:
			t.Fatalf("%s: %s\n%s", route.pattern(), reply.Body, &z.log)
		case changed && (reply.Code >= 300 || !strings.Contains(authorization, "TOKEN")):
			t.Fatalf("%s gave %d, and changed the session", route.pattern(), reply.Code)
		case strings.Contains(z.log.String(), z.token):
			t.Fatalf("the log has the token: %s", &z.log)
		}
	})
}

func FuzzDamagedDataFailsOnlyItsOwnRequests(f *testing.F) {
	sound := newFuzzed(f)
	const id = "abcdefghijklmnopqrstuvwxyz"
	snapshot := strings.Replace(string(sound.snapshot(f)), sound.id, id, 1)
	step := `{"v":1,"seq":1,"at":"2001-09-09T01:46:40.000Z","kind":"hand","facts":{"hand":1}}`
	f.Add(snapshot, step)
	f.Add(strings.Replace(snapshot, `"state"`, `"lost"`, 1), strings.Replace(step, `{"hand":1}`, `[1]`, 1))
	f.Add(strings.Replace(snapshot, `"seats"`, `"lost"`, 1), "")
	f.Add(snapshot[:len(snapshot)/2], `{"v":2}`)
	f.Fuzz(func(t *testing.T, snapshot, step string) {
		count := 1
		if session, err := engine.DecodeSession(games.All(), []byte(snapshot)); err == nil {
			if count = session.Seq(); count < 1 || count > 100 || session.ID() != id {
				t.Skip("a write would lose its race until the arena's patience ran out")
			}
		}
		z := newFuzzed(t)
		commit := arena.Commit{SessionID: id, FirstSeq: 1, Snapshot: []byte(snapshot), Steps: slices.Repeat([][]byte{[]byte(step)}, count)}
		if err := z.store.Append(t.Context(), commit); err != nil {
			t.Fatal(err)
		}
		for _, suffix := range []string{"", "/steps"} {
			reply := z.send(http.MethodGet, "/api/sessions/"+id+suffix, "", "", "")
			if wantJSONOrProblem(t, reply); reply.Code >= 300 && strings.Contains(reply.Body.String()+z.log.String(), fuzzSeed) {
				t.Fatalf("the failure tells the seed: %s\n%s", reply.Body, &z.log)
			}
		}
		if reply := z.send(http.MethodGet, "/api/sessions/"+z.id, "", "", ""); reply.Code != http.StatusOK {
			t.Fatalf("another session gives %s", reply.Body)
		}
	})
}
