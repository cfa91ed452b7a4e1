package main

import (
	"strings"
	"testing"
	"time"
)

func TestEachPartMeasuresWhatItSays(t *testing.T) {
	config, err := build()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(config.Binaries.Remove)

	t.Run("a game counts every move and message as play, and the rest as waiting", func(t *testing.T) {
		t.Parallel()
		used, err := meterGames(t.Context(), config, time.Millisecond)
		if err != nil {
			t.Fatal(err)
		}
		const moves, commits = 48, 1 + 48 + 29
		for _, u := range used {
			if u.playing.requests != commits || u.playing.writes < commits || u.playing.schedules == 0 || u.storedBytes == 0 {
				t.Errorf("by %s, play was counted as %+v, with %d bytes stored", u.name, u.playing, u.storedBytes)
			}
			if u.waiting.reads == 0 || u.waiting.gbSeconds == 0 || u.waiting.invocations <= u.waiting.requests {
				t.Errorf("by %s, waiting was counted as %+v", u.name, u.waiting)
			}
		}
		if push := used[0]; push.sockets.Connections < 3 || push.sockets.ToClients == 0 || push.waiting.writes < 3 {
			t.Errorf("push used %+v and %+v", push.sockets, push.waiting)
		}
		if wait := used[1]; wait.sockets.Connections > 0 || wait.held < moves {
			t.Errorf("?wait used %+v and %+v, and held %d requests", wait.sockets, wait.waiting, wait.held)
		}
	})

	t.Run("every function does its job from cold", func(t *testing.T) {
		t.Parallel()
		var out strings.Builder
		if err := measureStarts(t.Context(), &out, config, 2); err != nil {
			t.Fatal(err)
		}
		if rows := strings.Count(out.String(), "\n| `"); rows != len(config.Template.Functions) {
			t.Errorf("got %d rows:\n%s", rows, &out)
		}
	})
}

func TestEachBillIsSummedAndHeldToItsOwnTarget(t *testing.T) {
	push, wait := &usage{way: ways[0]}, &usage{way: ways[1]}
	push.playing.requests, wait.playing.requests = 100, 100
	push.sockets.FromClients, push.sockets.ToClients, push.sockets.ConnectionTime = 100, 300, 20*time.Minute
	wait.waiting.reads = 4000
	var out strings.Builder
	printBills(&out, []*usage{push, wait}, true)
	for _, want := range []string{
		"| Waiting: WebSocket messages | $1 a million | 400 | $0.400 | 0 | $0.000 |",
		"| target $0.30: met | **$0.100** | target $0.30: met | **$0.100** |",
		"| target $0.45: MISSED | **$0.505** | target $2.00: met | **$0.600** |",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}
