package linearizable

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// game is one table being played. One guest too many wants a seat, and each
// guest is two clients that race each other.
type game struct {
	*cluster
	ctx   context.Context
	path  string
	began time.Time

	movedOn func()

	callsMu sync.Mutex
	calls   []call
}

const (
	clients = 2 * (seats + 1)

	// In one turn of so many, the player moves just as the deadline comes.
	turnsPerDeadline = 12
)

// play gives up on a table at which nobody has seen a new step for the length of its patience.
func (c *cluster) play(seed uint64, patience time.Duration) (history, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	stalled := time.AfterFunc(patience, cancel)
	defer stalled.Stop()
	g := &game{cluster: c, ctx: ctx, path: "/api/sessions", began: time.Now(), movedOn: func() { stalled.Reset(patience) }}
	var created reply
	spec := map[string]any{
		"game": "lucky-hand", "seats": slices.Repeat([]any{map[string]bool{"open": true}}, seats),
		"turn_seconds": turnTime.Seconds(), "options": map[string]int{"hands": 2}, "seed": fmt.Sprint(seed),
	}
	if err := g.insist("", spec, &created); err != nil {
		return history{}, err
	}
	g.path += "/" + created.ID

	var players sync.WaitGroup
	for i := range clients {
		p := &player{game: g, client: i, name: fmt.Sprint("guest-", i/2), random: rand.New(rand.NewPCG(seed, uint64(i)))}
		players.Go(p.play)
	}
	players.Wait()
	return g.finish()
}

// finish ends the history with a read of the last step, so that every step must be accounted for.
func (g *game) finish() (history, error) {
	var record struct{ Steps []step }
	last := call{Kind: "read", Answer: accepted, Reply: new(reply), Client: clients, Through: entrances[0], Began: time.Since(g.began)}
	err := errors.Join(g.insist("", nil, last.Reply), g.insist("/steps?limit=1000", nil, &record))
	if err == nil && last.Reply.Status != "finished" {
		err = fmt.Errorf("the game is still %s", last.Reply.Status)
	}
	last.Ended = time.Since(g.began)
	steps := record.Steps[:min(len(record.Steps), last.Reply.Seq)] // A killed Lambda's message may land between the two reads.
	return history{calls: append(g.calls, last), steps: steps}, err
}

func (g *game) insist(suffix string, body, into any) error {
	answer := unknown
	for answer == unknown && g.ctx.Err() == nil {
		answer = g.send(entrances[0], suffix, http.Header{}, body, into)
	}
	if answer != accepted {
		return fmt.Errorf("%s%s: %s", g.path, suffix, answer)
	}
	return nil
}

// send posts a body, or gets if there is none, and returns the answer.
func (g *game) send(through, suffix string, header http.Header, body, into any) string {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	return send(g.ctx, method, g.urls[through]+g.path+suffix, header, body, into)
}

type player struct {
	*game
	client, seat, sent int
	name               string
	random             *rand.Rand
}

func (p *player) token() string { return p.name + strings.Repeat("-", 32) }

func (p *player) play() {
	joined := call{Answer: unknown}
	for joined.Answer == unknown && p.ctx.Err() == nil {
		joined = p.do(call{Kind: "join", Mark: p.name}, "/join", map[string]any{"name": p.name, "token": p.token()})
	}
	if joined.Reply != nil {
		p.seat = joined.Reply.You
	}
	for newest := 0; p.ctx.Err() == nil; {
		read := p.do(call{Kind: "read"}, "", nil)
		if read.Answer == unknown {
			continue
		}
		if read.Reply == nil || read.Reply.Status == "finished" {
			return
		}
		if read.Reply.Seq > newest {
			newest = read.Reply.Seq
			p.movedOn()
		}
		p.react(read.Reply)
	}
}

func (p *player) react(view *reply) {
	legal := slices.DeleteFunc(slices.Clone(view.Legal), func(a action) bool { return a.Action == "fold" })
	switch luck := p.random.IntN(10); {
	case len(legal) > 0:
		if view.Turn%turnsPerDeadline == turnsPerDeadline/2 {
			time.Sleep(time.Until(view.Deadline) - time.Duration(p.random.IntN(20)-10)*time.Millisecond)
		}
		choice := legal[p.random.IntN(len(legal))]
		if p.move(choice, view.Turn).Answer == unknown || luck < 3 {
			p.move(choice, view.Turn)
		}
	case p.seat == 0 && luck < 3:
		p.sweep()
	case p.seat != 0 && luck < 2:
		// A guest's two clients often pick the same key.
		key := fmt.Sprint("key-", view.Seq)
		if p.say(key).Answer == unknown || luck == 0 {
			p.say(key)
		}
	case p.seat != 0 && luck == 2:
		p.move(action{Action: "check"}, view.Turn)
	default:
		time.Sleep(time.Duration(20+p.random.IntN(80)) * time.Millisecond)
	}
}

func (p *player) newMark() string {
	p.sent++
	return fmt.Sprintf("%d.%d", p.client, p.sent)
}

func (p *player) move(choice action, turn int) call {
	c := call{Kind: "move", Mark: p.newMark(), Action: choice, Turn: turn}
	return p.do(c, "/actions", map[string]any{"action": choice.Action, "die": choice.Die, "turn": turn, "note": c.Mark})
}

func (p *player) say(key string) call {
	text := key + " " + p.newMark()
	return p.do(call{Kind: "message", Mark: text}, "/messages", map[string]any{"text": text})
}

// do makes a call through any entrance, and adds it to the history.
func (p *player) do(c call, suffix string, body any) call {
	header, into := http.Header{}, new(reply)
	if p.seat != 0 {
		header.Set("Authorization", "Bearer "+p.token())
	}
	if c.Kind == "message" {
		header.Set("Idempotency-Key", keyOf(c.Mark))
	}
	c.Client, c.Seat, c.Through, c.Began = p.client, p.seat, entrances[p.random.IntN(len(entrances))], time.Since(p.began)
	if c.Answer = p.send(c.Through, suffix, header, body, into); c.Answer == accepted {
		c.Reply = into
	}
	c.Ended = time.Since(p.began)
	p.callsMu.Lock()
	defer p.callsMu.Unlock()
	p.calls = append(p.calls, c)
	return c
}
