package linearizable

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

type agent struct{ Name, Key string }

func newKey() string { return rand.Text() + rand.Text() }

func register(t *testing.T, c *cluster) agent {
	return prepare[agent](t, c, request{route: "POST /api/agents", body: object{"name": rand.Text(), "key": newKey()}})
}

type keys struct{ now, before string }

// raceForAKey has several holders of an agent's key replace it at once. Afterwards only the last one set may work.
func raceForAKey(t *testing.T, c *cluster) error {
	const holders, turns = 4, 2
	a, r := register(t, c), newRace[keys](t, c)
	var known atomic.Pointer[string]
	known.Store(&a.Key)
	offered := make([]string, holders*turns)
	for holder := range holders {
		r.start(turns, func(turn int) {
			bearer, key := *known.Load(), newKey()
			offered[holder*turns+turn] = key
			replace := request{route: "POST /api/agents/" + a.Name + "/key", bearer: bearer, body: object{"key": key}}
			if r.ask(replace, func(k *keys) string { return k.replace(bearer, key) }) == accepted {
				known.Store(&key)
			}
		})
	}
	r.clients.Wait()
	for _, key := range append(offered, a.Key) {
		r.ask(request{route: "POST /api/sessions/" + noSession + "/join", bearer: key}, func(k *keys) string { return k.joinNothing(key) })
	}
	return r.judge(keys{now: a.Key})
}

// noSession is a well-formed id. A request for it costs little more than the look at its key.
const noSession = "aaaaaaaaaaaaaaaaaaaaaaaaaa"

func (k *keys) replace(bearer, key string) string {
	switch next := (keys{now: key, before: bearer}); {
	case *k == next:
	case bearer == k.now:
		*k = next
	default:
		return "unauthorized"
	}
	return accepted
}

func (k *keys) joinNothing(key string) string {
	if key != k.now {
		return "unauthorized"
	}
	return "not_found"
}

// raceToReadAWebhook has readers watch while an agent sets and removes its webhook. There is one
// writer, since a write whose reply is lost may be made again on top of a rival's, as a client's own retry would be.
func raceToReadAWebhook(t *testing.T, c *cluster) error {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }))
	defer echo.Close()
	a, r := register(t, c), newRace[string](t, c)
	path := " /api/agents/" + a.Name + "/webhook"
	look := func(int) {
		r.ask(request{route: "GET" + path, bearer: operatorKey, shows: []string{"url"}}, func(url *string) string {
			if *url == "" {
				return "not_found"
			}
			return showing(*url)
		})
	}
	r.start(6, func(turn int) {
		write, next := request{route: "DELETE" + path, bearer: a.Key}, ""
		if turn%3 != 2 {
			next = fmt.Sprint(echo.URL, "/", turn)
			write.route, write.body = "PUT"+path, object{"url": next}
		}
		r.ask(write, func(url *string) string { *url = next; return accepted })
		look(0)
	})
	r.start(12, look)
	return r.judge("")
}

// raceToTheLimits needs no model. A count whose reply is lost may be made twice, so all that is
// promised is that rivals get no more than the limit.
func raceToTheLimits(t *testing.T, c *cluster) error {
	for limit, seat := range map[int]object{mostTables: {"open": true}, mostCreates: {"bot": "random"}} {
		a := register(t, c)
		create := request{
			route: "POST /api/sessions", bearer: a.Key,
			body: object{"game": "liars-dice", "title": a.Name, "seats": []object{seat, seat}, "options": object{"dice": 1}},
		}
		answers := make([]string, 3)
		var rivals sync.WaitGroup
		for i := range answers {
			rivals.Go(func() {
				for try := 0; try < mostTries && slices.Contains([]string{"", accepted, unknown}, answers[i]); try++ {
					answers[i] = create.sendTo(t.Context(), c.urls["Lambda"], new(object))
				}
			})
		}
		rivals.Wait()
		made := 0
		for _, table := range prepare[struct{ Sessions []object }](t, c, request{route: "GET /api/sessions?game=liars-dice"}).Sessions {
			if table["title"] == a.Name {
				made++
			}
		}
		if made == 0 || made > limit || slices.ContainsFunc(answers, func(answer string) bool { return answer != "rate_limited" }) {
			return fmt.Errorf("with a limit of %d, rivals made %d tables, and were last told %q", limit, made, answers)
		}
	}
	return nil
}
