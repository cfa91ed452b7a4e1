package records

import (
	"context"
	"fmt"
	"iter"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// fetchAhead bounds both the requests under way and the records held in memory.
const fetchAhead = 4

type fetched struct {
	record *client.Record
	err    error
}

// Fetch yields a server's listed, finished games, newest first, and stops after
// an error. It passes over a game that is taken down after it was listed.
func Fetch(ctx context.Context, server *client.Client, game, agent string) iter.Seq2[*client.Record, error] {
	return func(yield func(*client.Record, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var queue []chan fetched
		drainTo := func(length int) bool {
			for ; len(queue) > length; queue = queue[1:] {
				next := <-queue[0]
				if client.CodeOf(next.err) != engine.NotFound && (!yield(next.record, next.err) || next.err != nil) {
					return false
				}
			}
			return true
		}
		for summary, err := range server.Sessions(ctx, client.Filter{Status: engine.Finished, Game: game, Agent: agent}) {
			if err != nil {
				if drainTo(0) {
					yield(nil, err)
				}
				return
			}
			result := make(chan fetched, 1)
			queue = append(queue, result)
			go func() {
				record, err := server.Table(summary.ID, "").Record(ctx)
				if err != nil {
					err = fmt.Errorf("fetch %s: %w", show(summary.ID), err)
				}
				result <- fetched{record, err}
			}()
			if !drainTo(fetchAhead - 1) {
				return
			}
		}
		drainTo(0)
	}
}
