//go:build linux

package faults

import (
	"testing"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/infra/standin"
)

// The client gives up on a request after 35 seconds, which it would report in place of a 503.
func TestAStoreThatHangsIsAPromptOutageEvenForAQueueOfWriters(t *testing.T) {
	t.Parallel()
	proxy := standin.StartProxy(standin.DynamoDB(t))
	t.Cleanup(proxy.Close)
	server := serve(t, standin.Env(proxy.URL), "--store", "dynamodb:parlor", "--create-table")
	once := server.client(0)
	g := newGame(t, once)
	check(t, g.turn(t.Context(), once))

	proxy.Inject(func(call standin.Call) standin.Fault {
		if call.Operation == "PutItem" {
			return standin.Silence
		}
		return standin.NoFault
	})
	refusals := make(chan error, 20)
	for range cap(refusals) {
		go func() { refusals <- g.say(t.Context(), once, 1, engine.Message{Text: "Is anyone there?"}) }()
	}
	for range cap(refusals) {
		wantUnavailable(t, <-refusals)
	}

	proxy.Inject(func(standin.Call) standin.Fault { return standin.Silence })
	server.wantOutage(g.turn(t.Context(), once), "DynamoDB")
	proxy.Inject(nil)
	server.wantRecovery()
	wantWhole(t, server.client(patience), g)
}
