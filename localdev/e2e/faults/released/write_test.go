package released

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

var write = flag.String("write", "", "add a folder of this name to testdata")

func TestWriteAFixture(t *testing.T) {
	if *write == "" {
		t.Skip("-write names the fixture to add")
	}
	folder, files := filepath.Join("testdata", *write), map[string][]byte{}
	for _, d := range durables {
		store, dump := d.open(t, nil)
		s := &stage{host: newHost(t, store, time.Date(2026, time.December, 1, 12, 0, 0, 0, time.UTC))}
		s.setUp()
		data, err := json.Marshal(s.manifest)
		check(t, err)
		files[d.name+".json"] = []byte(strings.NewReplacer(`{"Path"`, "\n"+`{"Path"`, `{"Method"`, "\n"+`{"Method"`).Replace(string(data)) + "\n")
		files[d.file] = dump()
	}
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatalf("a released fixture is never written again: %v", err)
	}
	for name, data := range files {
		check(t, os.WriteFile(filepath.Join(folder, name), data, 0o644))
	}
}

// stage fills a store with one of everything, and notes how to look at it.
type stage struct {
	*host
	manifest
}

func secret(name string) string { return "fixture-" + name + strings.Repeat("-", 24) }

func (s *stage) show(bearer string, paths ...string) {
	for _, path := range paths {
		s.Shown = append(s.Shown, exchange{Path: path, Bearer: bearer})
	}
}

func (s *stage) showTable(at table, bearers ...string) {
	for _, bearer := range append([]string{""}, bearers...) {
		s.show(bearer, at.path(), at.path()+"/steps?limit=1000", at.path()+"/messages")
	}
}

// repeatable sends a request that a later release must know for a retry.
func (s *stage) repeatable(e exchange) engine.View {
	s.Retries = append(s.Retries, e)
	return ask[engine.View](s.host, e)
}

func (s *stage) setUp() {
	for _, name := range []string{"Ada", "Bo", "Cy", "Mal"} {
		ask[any](s.host, post("/api/agents", "", fmt.Sprintf(`{"name":%q,"key":%q}`, name, secret(name))))
		s.show("", "/api/agents/"+name, "/api/sessions?agent="+name)
		s.show(secret(name), "/api/me/sessions")
	}
	s.repeatable(post("/api/agents", "", fmt.Sprintf(`{"name":"Ada","key":%q}`, secret("Ada"))))
	s.repeatable(post("/api/agents/Bo/key", secret("Bo"), fmt.Sprintf(`{"key":%q}`, secret("Bo-again"))))
	s.show(secret("Bo-again"), "/api/me/sessions")

	s.finishGames()
	s.sendASeatAway()
	for _, game := range engine.Catalog(games.All()).IDs() {
		s.leaveMidHand(game)
		s.show("", "/api/leaderboard?game="+game, "/api/sessions?game="+game)
	}
	s.leaveWaiting()
	s.show("", "/api/sessions?status=waiting", "/api/sessions?status=active", "/api/sessions?status=finished", "/api/sessions?status=cancelled")
	s.show("", "/api/sessions?limit=3&cursor="+ask[page](s.host, exchange{Path: "/api/sessions?limit=3"}).NextCursor)

	s.Now = s.now
	for _, exchanges := range [][]exchange{s.Shown, s.Retries} {
		for i := range exchanges {
			exchanges[i] = s.send(exchanges[i])
		}
	}
}

func (s *stage) create(spec string) (at table) {
	s.now = s.now.Add(time.Millisecond)
	created := ask[engine.Seating](s.host, post("/api/sessions", "", spec))
	for _, token := range created.Tokens {
		at.Bearers = append(at.Bearers, token.Token)
	}
	at.ID = created.ID
	return at
}

func (s *stage) queue(game string, agents ...string) (at table) {
	s.now = s.now.Add(time.Millisecond)
	for _, agent := range agents {
		at.Bearers = append(at.Bearers, secret(agent))
		at.ID = ask[engine.View](s.host, post("/api/queue", secret(agent), fmt.Sprintf(`{"game":%q}`, game))).ID
	}
	return at
}

func (s *stage) finishGames() {
	withBot := s.queue("d12-poker", "Ada", "Bo-again")
	s.sweepAfter(20 * time.Second)
	fixed := s.create(`{"game":"lucky-hand","seats":[{"name":"Nova"},{"bot":"odds"}],"options":{"hands":2},"seed":"fixed","dice":{"h1/s1/d1":6}}`)
	for _, at := range []table{withBot, fixed, s.queue("lucky-hand", "Ada", "Bo-again", "Mal")} {
		s.move(at, engine.Move{Say: "Good luck.", Note: "Shown once it is over."}, "call")
		s.playOut(at)
		s.Finished = append(s.Finished, at.ID)
		s.showTable(at)
		s.show("", at.path()+"/steps?after=65&limit=5")
	}
	removed := s.create(`{"game":"lucky-hand","seats":[{"name":"Spam"},{"name":"Eggs"}]}`)
	ask[any](s.host, exchange{Method: http.MethodDelete, Path: removed.path(), Bearer: operatorKey})
	s.showTable(removed, removed.Bearers[0])
	s.showTable(s.create(`{"game":"lucky-hand","seats":[{"open":true},{"open":true}],"join_seconds":1}`))
	s.showTable(s.create(`{"game":"d12-poker","seats":[{"bot":"odds"},{"bot":"random"}],"options":{"hands":1},"listed":false,"reveal_seed":false}`))
	s.sweepAfter(time.Hour)
	ask[any](s.host, exchange{Method: http.MethodDelete, Path: "/api/agents/Mal", Bearer: operatorKey})
}

func (s *stage) sendASeatAway() {
	s.Away = s.create(`{"game":"lucky-hand","seats":[{"name":"Nova"},{"name":"Vera"},{"name":"Gone"}],"options":{"hands":4}}`)
	for view := s.view(s.Away, ""); !view.Seats[2].Away; view = s.view(s.Away, "") {
		if view.ToAct[0] == 3 {
			s.sweepAfter(time.Minute)
		} else {
			s.move(s.Away, engine.Move{})
		}
	}
	s.Unfinished = append(s.Unfinished, s.Away)
	s.showTable(s.Away, s.Away.Bearers[:2]...)
}

func (s *stage) leaveMidHand(game string) {
	guests := s.create(fmt.Sprintf(`{"game":%q,"seats":[{"name":"Nova"},{"name":"Véra"},{"name":"Wen"}],"talk":"whispers","options":{"hands":3}}`, game))
	for _, at := range []table{guests, s.queue(game, "Ada", "Bo-again", "Cy")} {
		for range 3 {
			s.move(at, engine.Move{Say: "I am in. 🎲"}, "call", "bet")
		}
		// In D12 Poker this pick is a secret until the other seats have made theirs.
		s.Retries = append(s.Retries, s.move(at, engine.Move{Note: "Hidden until the end.", Fallback: true}, "reveal", "reroll"))
		if game == "d12-poker" && len(s.view(at, "").ToAct) != 2 {
			s.t.Fatal("no secret pick is pending")
		}
		s.Unfinished = append(s.Unfinished, at)
		s.showTable(at, at.Bearers...)
	}
	whisper := post(guests.path()+"/messages", guests.Bearers[0], `{"text":"Between us: <b>fold</b>.","to":2}`)
	whisper.Key = "whisper-1"
	s.Retries = append(s.Retries, whisper)
	ask[any](s.host, whisper)
}

func (s *stage) leaveWaiting() {
	s.Waiting = s.create(`{"game":"lucky-hand","seats":[{"open":true},{"open":true},{"open":true}],"options":{"hands":2}}`)
	s.Waiting.Bearers = []string{secret("guest"), secret("Cy")}
	s.repeatable(post(s.Waiting.path()+"/join", "", fmt.Sprintf(`{"name":"Vera","token":%q}`, secret("guest"))))
	s.repeatable(post(s.Waiting.path()+"/join", secret("Cy"), ""))
	s.showTable(s.Waiting, s.Waiting.Bearers...)

	// Ada's table has filled, so only her key leads back to it. Cy's is still filling.
	ticket := post("/api/queue", secret("Ada"), `{"game":"lucky-hand"}`)
	ticket.Key = "game-1"
	s.repeatable(ticket)
	filled := s.queue("lucky-hand", "Ada", "Bo-again", "Cy")
	s.Unfinished = append(s.Unfinished, filled)
	s.repeatable(post("/api/queue", secret("Cy"), `{"game":"d12-poker"}`))
}
