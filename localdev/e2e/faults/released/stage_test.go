package released

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/tournament"
)

// stage fills a store with one of everything, and notes how to look at it.
type stage struct {
	*host
	manifest
}

func (s *stage) show(bearer string, paths ...string) {
	for _, path := range paths {
		s.Shown = append(s.Shown, exchange{Path: path, Bearer: bearer})
	}
}

func (s *stage) showTable(at table, bearers ...string) {
	for _, bearer := range append([]string{""}, bearers...) {
		s.show(bearer, at.path(), at.path()+"/steps?limit=1000")
	}
}

// repeatable sends a request that a later release must know for a retry.
func (s *stage) repeatable(e exchange) engine.View {
	s.Retries = append(s.Retries, e)
	return ask[engine.View](s.host, e)
}

// setUp does first whatever takes hours, so that no deadline passes at the tables that it leaves open.
func (s *stage) setUp() {
	for _, name := range []string{"Ada", "Bo", "Cy", "Di", "Mal"} {
		ask[any](s.host, post("/api/agents", "", fmt.Sprintf(`{"name":%q,"key":%q}`, name, secret(name))))
		s.show("", "/api/agents/"+name)
		s.show(secret(name), "/api/me/sessions")
	}
	s.setWebhooks()
	s.repeatable(post("/api/agents/Bo/key", secret("Bo"), fmt.Sprintf(`{"key":%q}`, secret("Bo-again"))))
	s.finishRatedGames()
	s.finishAndModerate()
	s.beginATournament()
	s.sendASeatAway()
	s.leaveMidTurn()
	s.setTheClockBack()
	s.leaveWaiting()
	s.reachLimits()
	s.show("", "/api/sessions", "/api/sessions?agent=Ada", "/api/sessions?game=werewolf&status=finished")

	s.Now = s.now
	for _, exchanges := range [][]exchange{s.Shown, s.Retries, s.OverLimit} {
		for i := range exchanges {
			exchanges[i] = s.send(exchanges[i])
		}
	}
}

// setWebhooks leaves Ada's working, Bo's set by a key that is about to be replaced, Cy's paused and Di's removed.
func (s *stage) setWebhooks() {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }))
	defer echo.Close()
	for name, status := range map[string]int{"Ada": http.StatusOK, "Bo": http.StatusBadGateway, "Cy": http.StatusGone, "Di": http.StatusOK} {
		path := "/api/agents/" + name + "/webhook"
		set := ask[struct{ Secret string }](s.host, exchange{Method: http.MethodPut, Path: path, Bearer: secret(name), Body: fmt.Sprintf(`{"url":%q}`, echo.URL)})
		if name == "Ada" {
			s.Secrets = map[string]string{name: set.Secret}
		}
		receiver, err := s.arena.Webhooks().Receiver(s.t.Context(), name)
		check(s.t, err)
		check(s.t, receiver.Report(s.t.Context(), arena.Delivery{Type: "turn", OK: status == http.StatusOK, Status: status}))
		s.show(operatorKey, path)
	}
	ask[any](s.host, remove("/api/agents/Di/webhook", secret("Di")))
}

func (s *stage) create(spec string) (at table) {
	s.now = s.now.Add(time.Millisecond)
	created := ask[engine.Seating](s.host, post("/api/sessions", operatorKey, spec))
	for _, token := range created.Tokens {
		at.Bearers = append(at.Bearers, token.Token)
	}
	at.ID = created.ID
	return at
}

// playTheHouse seats an agent at a rated table of bots.
func (s *stage) playTheHouse(game, agent, key string) (table, exchange) {
	s.now = s.now.Add(time.Millisecond)
	ticket := post("/api/queue", secret(agent), fmt.Sprintf(`{"game":%q,"opponents":"house"}`, game))
	ticket.Key = key
	view := ask[engine.View](s.host, ticket)
	return table{ID: view.ID, Bearers: slices.Repeat([]string{secret(agent)}, len(view.Seats))}, ticket
}

// finishRatedGames has Ada play one, Di leave hers, and Mal barred after his.
func (s *stage) finishRatedGames() {
	for _, agent := range []string{"Ada", "Mal"} {
		at, _ := s.playTheHouse("werewolf", agent, "")
		s.playOut(at)
	}
	left, _ := s.playTheHouse("lucky-hand", "Di", "")
	for found := 1; found > 0; {
		found = s.sweepAfter(time.Hour)
	}
	if !slices.ContainsFunc(s.view(left, "").Seats, func(seat engine.Seat) bool { return seat.Left }) {
		s.t.Fatal("nobody left")
	}
	s.Finished = append(s.Finished, left.ID)
	s.show("", left.path(), "/api/leaderboard?game=werewolf", "/api/leaderboard?game=lucky-hand")
	ask[any](s.host, remove("/api/agents/Mal", operatorKey))
}

const (
	holdem    = `{"game":"holdem","title":"Véra's table","seats":[{"name":"Nova"},{"name":"Véra"},{"name":"Wen"}],"talk":"whispers","options":{"hands":2}}`
	liarsDice = `{"game":"liars-dice","seats":[{"name":"Nova"},{"name":"Véra"}],"talk":"whispers","options":{"dice":2}}`
	werewolf  = `{"game":"werewolf","seats":[{"name":"A"},{"name":"B"},{"name":"C"},{"name":"D"},{"name":"E"},{"name":"F"},{"name":"G"}],` +
		`"talk":"whispers","options":{"days":1,"talk_rounds":1}}`
)

// talk has a seat speak, and returns the seat that heard it. In Werewolf's first night, a wolf tells its mate.
func (s *stage) talk(at table, key string) (hearer string) {
	message, to := post(at.path()+"/messages", at.Bearers[0], `{"text":"Between us: <b>fold</b>.","to":2}`), 2
	for _, bearer := range at.Bearers {
		if heardBy := s.view(at, bearer).Voice.HeardBy; len(heardBy) > 0 {
			message, to = post(at.path()+"/messages", bearer, `{"text":"Which one? 🐺"}`), heardBy[0]
		}
	}
	message.Key = key
	if ask[any](s.host, message); key != "" {
		s.Retries = append(s.Retries, message)
	}
	return at.Bearers[to-1]
}

func (s *stage) finishAndModerate() {
	for _, spec := range []string{holdem, liarsDice, werewolf} {
		at := s.create(spec)
		s.talk(at, "")
		s.talk(at, "")
		s.move(at, engine.Move{Note: "Shown once it is over."}, "call")
		s.playOut(at)
		s.removeALine(at)
		s.Finished = append(s.Finished, at.ID)
		s.showTable(at)
		s.show("", at.path()+"/messages")
	}
	takenDown := s.create(liarsDice)
	ask[any](s.host, remove(takenDown.path(), operatorKey))
	s.showTable(takenDown, takenDown.Bearers[0])
	s.sweepAfter(time.Hour)
}

// removeALine removes the first that a spectator can read.
func (s *stage) removeALine(at table) {
	lines := ask[struct{ Messages []engine.Step }](s.host, exchange{Path: at.path() + "/messages"}).Messages
	first := lines[slices.IndexFunc(lines, hasWords)]
	path := fmt.Sprint(at.path(), "/messages/", first.Seq)
	if first.Audience != nil {
		path += "?aside=1"
	}
	ask[any](s.host, remove(path, operatorKey))
}

func (s *stage) sendASeatAway() {
	s.Away = s.create(`{"game":"liars-dice","seats":[{"name":"Nova"},{"name":"Vera"},{"name":"Gone"}],"options":{"dice":4}}`)
	for view := s.view(s.Away, ""); !view.Seats[2].Away; view = s.view(s.Away, "") {
		if view.ToAct[0] == 3 {
			s.sweepAfter(time.Minute)
		} else {
			s.move(s.Away, engine.Move{})
		}
	}
	if s.view(s.Away, "").Status != engine.Active {
		s.t.Fatal("the game ended as its seat went away")
	}
	s.Unfinished = append(s.Unfinished, s.Away)
	s.show("", s.Away.path())
}

// beginATournament leaves one table of its first round counted, one under way, and one waiting.
func (s *stage) beginATournament() {
	plan := post("/api/tournaments", operatorKey,
		`{"title":"Friday night","game":"liars-dice","agents":["Ada","Cy"],"bots":["odds"],"table_size":2,"rounds":2,`+
			`"turn_seconds":600,"join_seconds":3600,"options":{"dice":1}}`)
	plan.Key = "friday"
	s.Retries = append(s.Retries, plan)
	s.Tournament = ask[tournament.Tournament](s.host, plan).ID
	s.sweepAfter(time.Second)
	path := "/api/tournaments/" + s.Tournament
	tables := ask[page](s.host, exchange{Path: path + "/sessions"}).Sessions
	s.playOut(s.accept(tables[0]))
	s.sweepAfter(10 * time.Minute)
	s.accept(tables[1])
	if now := s.tournament(s.Tournament); now.Round != 1 || now.Games == 0 {
		s.t.Fatalf("the tournament is at %+v", now)
	}
	s.show("", "/api/tournaments", path, path+"/sessions")
}

// leaveMidTurn stops Werewolf in its first night, when some seats have chosen and a wolf's line has yet to join a step.
func (s *stage) leaveMidTurn() {
	for _, spec := range []string{holdem, liarsDice, werewolf} {
		at := s.create(spec)
		s.talk(at, "")
		if s.move(at, engine.Move{Say: "I am in. 🎲"}, "call"); spec != werewolf {
			s.removeALine(at)
		}
		s.Retries = append(s.Retries, s.move(at, engine.Move{Note: "Hidden until the end.", Fallback: true}, "call", "bid"))
		s.Unfinished = append(s.Unfinished, at)
		s.showTable(at, s.talk(at, "line-1"))
	}

	uncounted, _ := s.playTheHouse("werewolf", "Ada", "")
	s.playOut(uncounted)
	s.Uncounted = append(s.Uncounted, uncounted.ID)
	rated, ticket := s.playTheHouse("liars-dice", "Ada", "game-1")
	s.Unfinished, s.Retries = append(s.Unfinished, rated), append(s.Retries, ticket)
}

func (s *stage) setTheClockBack() {
	s.now = s.now.Add(time.Hour)
	at := s.create(liarsDice)
	s.now = s.now.Add(-time.Hour)
	s.move(at, engine.Move{})
	s.Unfinished = append(s.Unfinished, at)
	s.showTable(at)
}

func (s *stage) leaveWaiting() {
	s.Waiting = s.create(`{"game":"liars-dice","seats":[{"agent":"Cy"},{"open":true}],"options":{"dice":1}}`)
	s.Waiting.Bearers = []string{secret("Cy")}
	s.repeatable(post(s.Waiting.path()+"/join", secret("Cy"), ""))
	s.showTable(s.create(`{"game":"holdem","seats":[{"agent":"Di"},{"bot":"odds"}]}`), secret("Di"))

	ticket := post("/api/queue", secret("Cy"), `{"game":"werewolf"}`)
	ticket.Key = "game-1"
	s.repeatable(ticket)
}

// reachLimits uses up a rate and a limit on what is held. Bo has replaced his key once already.
func (s *stage) reachLimits() {
	if s.Limits == "" {
		return
	}
	create := post("/api/sessions", secret("Di"), `{"game":"liars-dice","seats":[{"open":true},{"open":true}]}`)
	ask[any](s.host, create)
	s.OverLimit = []exchange{create, post("/api/agents/Bo/key", secret("Bo-again"), "")}
}
