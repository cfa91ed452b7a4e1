//go:build linux

package faults

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parlor/parlor/infra/standin"
)

// It runs alone, since a server will not start on a DynamoDB that the other tests have starved.
func TestAStoreThatLosesRepliesAndFailsInBurstsLosesAndDoublesNothing(t *testing.T) {
	proxy := standin.StartProxy(standin.DynamoDB(t))
	t.Cleanup(proxy.Close)
	server := serve(t, standin.Env(proxy.URL), "--store", "dynamodb:parlor", "--create-table")

	// An outage follows a write whose reply was lost, and outlasts the SDK's tries, so the server cannot know that it was stored.
	const sdkTries = 5
	var (
		random  = rand.New(rand.NewPCG(seed, 0))
		failing = map[string]int{}
	)
	proxy.Inject(func(call standin.Call) standin.Fault {
		switch request, isWrite := string(call.Request), call.Operation != "Query" && call.Operation != "GetItem"; {
		case failing[request] > 0:
			failing[request]--
			return standin.Outage
		case isWrite && random.IntN(6) == 0:
			if random.IntN(3) == 0 {
				failing[request] = sdkTries - 1
			}
			return standin.LoseReply
		case random.IntN(30) == 0:
			return standin.Throttle
		}
		return standin.NoFault
	})
	playing, careers := startLoad(t, len(specs), server.client(patience)), startCareers(t, 2, server)
	for range times(1, 40) {
		playing.await(40)
		proxy.TakeCalls() // It would keep them all.
	}
	played, lived := playing.stop(), careers.stop()
	proxy.Inject(nil)
	if !strings.Contains(server.log.String(), "DynamoDB") {
		t.Fatal("no fault outlasted the SDK's tries")
	}
	wantWhole(t, server.client(patience), played...)
	wantKept(t, lived...)
}
