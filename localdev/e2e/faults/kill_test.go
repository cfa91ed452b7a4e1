//go:build linux

package faults

import (
	"math/rand/v2"
	"os"
	"testing"
	"time"
)

func TestKillsUnderLoadLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	server := serveFile(t, newFile(t))
	random := rand.New(rand.NewPCG(seed, 0))
	playing, kills := startLoad(t, 16, server.client(patience)), times(10, 300)
	careers := startCareers(t, 2, server)
	for range kills {
		playing.await(20 + random.IntN(times(60, 400)))
		server.stop(os.Kill)
		if random.IntN(3) == 0 { // This one dies while it starts, perhaps as it recovers the log.
			starting := command(server.args...)
			check(t, starting.Start())
			time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
			check(t, starting.Process.Kill())
			_ = starting.Wait()
		}
		server.start()
	}
	played, lived := playing.stop(), careers.stop()
	wantWhole(t, server.client(0), played...)
	wantKept(t, lived...)
	t.Logf("%d kills, %d turns, %d games, %d careers", kills, playing.turns.Load(), len(played), len(lived))
}
