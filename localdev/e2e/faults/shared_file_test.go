//go:build linux

package faults

import (
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/records"
)

var rawCheck = map[string]json.RawMessage{"action": []byte(`"check"`)}

func twoOnOneFile(t *testing.T) []*client.Client {
	path := newFile(t)
	return []*client.Client{serveFile(t, path).client(0), serveFile(t, path).client(0)}
}

func TestTwoServersOnOneFilePlayARacedMoveOnceAndLoseNoChat(t *testing.T) {
	t.Parallel()
	servers := twoOnOneFile(t)
	for number := range times(len(specs), 200) {
		g, err := createGame(t.Context(), servers[number%2], uint64(number))
		check(t, err)
		for turn := 0; ; turn++ {
			seat, move, err := g.next(t.Context(), servers[turn%2])
			if check(t, err); g.over {
				break
			}
			var racers sync.WaitGroup
			errs := make([]error, 4)
			for i, server := range servers {
				message := engine.Message{Text: g.freshWords()}
				racers.Go(func() { errs[i] = g.act(t.Context(), server, seat, move) })
				racers.Go(func() { errs[2+i] = g.say(t.Context(), server, 1+i, message) })
			}
			racers.Wait()
			check(t, errors.Join(errs...))
		}
		want := slices.Compact(slices.Sorted(slices.Values(g.words()))) // Both servers acknowledged each move.
		if stored := slices.Sorted(slices.Values(g.finish(t, servers[0]))); !slices.Equal(stored, want) {
			t.Fatalf("%s holds\n%q\nwant\n%q", g.ID, stored, want)
		}
	}
}

func TestAWaitOnOneServerIsWokenByAMoveOnTheOther(t *testing.T) {
	t.Parallel()
	servers := twoOnOneFile(t)
	for _, noPush := range []bool{false, true} {
		here, there := *servers[0], *servers[1]
		here.NoPush, there.NoPush = noPush, noPush
		wakeAcross(t, &here, &there)
	}
}

func wakeAcross(t *testing.T, servers ...*client.Client) {
	g := newGame(t, servers[0])
	seat, move, err := g.next(t.Context(), servers[0])
	check(t, err)

	// This move is stored before its wait begins, so the other seat's turn shows that the wait is held.
	woken := make(chan error, 1)
	var view *engine.View
	began := time.Now()
	go func() {
		var err error
		view, err = g.seat(servers[0], seat).ActRaw(t.Context(), *move.Turn, rawCheck)
		woken <- err
	}()
	other := g.seat(servers[1], 3-seat)
	offered, err := other.Wait(t.Context())
	check(t, err)
	_, err = other.Act(t.Context(), engine.Move{Action: engine.Action{Name: "bet"}, Turn: &offered.Turn})
	check(t, errors.Join(err, <-woken))
	if ranOut := time.Since(began) >= 25*time.Second; ranOut || view.Moves != 2 {
		t.Fatalf("the wait saw %d moves (ran out: %t, NoPush: %t), want it woken by the second", view.Moves, ranOut, servers[0].NoPush)
	}
}

func TestTwoServersOnOneFilePlayEachDeadlineOnce(t *testing.T) {
	t.Parallel()
	servers, tables := twoOnOneFile(t), times(6, 100)
	for i := range tables {
		_, err := servers[i%2].Create(t.Context(), twoSeats(1))
		check(t, err)
	}
	// A list enforces no deadline, so only the two servers' timers end these games.
	var finished []*client.Record
	eventually(t, "every game has timed out", func() bool {
		time.Sleep(250 * time.Millisecond)
		finished = nil
		for record, err := range records.Fetch(t.Context(), servers[0], "", "") {
			check(t, err)
			finished = append(finished, record)
		}
		return len(finished) == tables
	})
	for _, record := range finished {
		check(t, records.Verify(games.All(), record))
		// Each of the first misses has a whole turn before it, unless a deadline was played twice.
		moves := slices.DeleteFunc(record.Steps, func(step engine.Step) bool { return step.Kind != "move" })
		for i := 1; i < 4; i++ {
			if gap := moves[i].At.Sub(moves[i-1].At.Time); !moves[i].Timeout || gap < time.Second {
				t.Errorf("move %d of %s came after %s, with timeout %t", i+1, record.Session.ID, gap, moves[i].Timeout)
			}
		}
	}
}
