package push

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
)

const (
	sessionsAtOnce = 16

	// batchPatience bounds how long a call that hangs can hold up the stream.
	batchPatience = 10 * time.Second
)

// Notifier turns the table's stream into notices.
type Notifier struct {
	Feed arena.Feed
	Log  *slog.Logger

	// Listeners each get every notice, at least once and at the same time.
	Listeners []func(context.Context, arena.Notice) error
}

// run is one session's commits in a batch.
type run struct {
	firstRecord string
	commits     []arena.Commit
	err         error
}

// Handle gives one notice for each session in the batch, and reports those that
// failed, for Lambda to deliver again. One failure does not stop the others.
func (n Notifier) Handle(ctx context.Context, event events.DynamoDBEvent) (reply events.DynamoDBEventResponse, _ error) {
	ctx, cancel := context.WithTimeout(ctx, batchPatience)
	defer cancel()
	runs := runsOf(event.Records)
	var workers errgroup.Group
	workers.SetLimit(sessionsAtOnce)
	for _, run := range runs {
		if run.err == nil {
			workers.Go(func() error {
				run.err = catchPanic(func() error { return n.announce(ctx, run.commits) })
				return nil
			})
		}
	}
	_ = workers.Wait() // Each keeps its own error.
	for _, run := range runs {
		if run.err != nil {
			n.Log.ErrorContext(ctx, "a commit could not be announced", "record", run.firstRecord, "error", run.err)
			reply.BatchItemFailures = append(reply.BatchItemFailures, events.DynamoDBBatchItemFailure{ItemIdentifier: run.firstRecord})
		}
	}
	return reply, nil
}

func runsOf(records []events.DynamoDBEventRecord) (runs []*run) {
	for _, record := range records {
		commit, err := dynamodb.StreamedCommit(record)
		if commit == nil && err == nil {
			continue
		}
		at := slices.IndexFunc(runs, func(r *run) bool { return err == nil && r.err == nil && r.commits[0].SessionID == commit.SessionID })
		if at < 0 {
			at, runs = len(runs), append(runs, &run{firstRecord: record.Change.SequenceNumber, err: err})
		}
		if err == nil {
			runs[at].commits = append(runs[at].commits, *commit)
		}
	}
	return runs
}

func (n Notifier) announce(ctx context.Context, commits []arena.Commit) error {
	notice, err := n.Feed.Notice(ctx, commits...)
	if err != nil {
		return err
	}
	failures := make([]error, len(n.Listeners))
	var listeners errgroup.Group
	for i, listen := range n.Listeners {
		listeners.Go(func() error {
			failures[i] = catchPanic(func() error { return listen(ctx, notice) })
			return nil
		})
	}
	_ = listeners.Wait()
	return errors.Join(failures...)
}
