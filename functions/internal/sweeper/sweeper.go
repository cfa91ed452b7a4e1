// Package sweeper answers EventBridge's schedules.
package sweeper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

// Event is one session's alarm, or else the recurring sweep.
type Event struct {
	arena.Alarm
	Sweep bool `json:"sweep"`

	// GraceSeconds leaves the alarms that are merely late to their own schedules.
	GraceSeconds float64 `json:"grace_seconds"`
}

// Sweeper handles the events of one table.
type Sweeper struct {
	Arena   *arena.Arena
	Table   string
	Metrics io.Writer
}

// windDown is kept back from the invocation's deadline, for the writes under
// way to finish and for the metric to be written.
const windDown = 5 * time.Second

// Handle wakes one session, or sweeps for those that are overdue. It returns any failure,
// so that Lambda retries and then queues the event.
func (s Sweeper) Handle(ctx context.Context, event Event) error {
	if event.SessionID != "" {
		return s.Arena.Wake(ctx, event.Alarm)
	}
	if !event.Sweep {
		return errors.New(`the event needs a "session_id", or "sweep": true`)
	}
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-windDown))
		defer cancel()
	}
	overdue, err := s.Arena.Sweep(ctx, time.Duration(event.GraceSeconds*float64(time.Second)))
	_, metricErr := fmt.Fprintf(s.Metrics, overdueMetric, time.Now().UnixMilli(), s.Table, overdue)
	return errors.Join(err, metricErr)
}

// overdueMetric is in CloudWatch's embedded format: a log line, so it takes no call.
const overdueMetric = `{"_aws":{"Timestamp":%d,"CloudWatchMetrics":[{"Namespace":"Parlor","Dimensions":[["Table"]],` +
	`"Metrics":[{"Name":"OverdueSessions","Unit":"Count"}]}]},"Table":%q,"OverdueSessions":%d}` + "\n"
