package eventbridge

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/parlor/parlor/engine/arena"
)

// Alarms implements arena.Alarms. Each schedule's input is its arena.Alarm, as JSON.
type Alarms struct{ scheduler *Scheduler }

// New returns alarms that invoke a target. It does not call AWS.
func New(config aws.Config, target Target) *Alarms {
	return &Alarms{NewScheduler(config, target)}
}

// Set schedules an alarm. Each gets a schedule of its own, since the session's last may
// not be deleted yet.
func (a *Alarms) Set(ctx context.Context, alarm arena.Alarm) error {
	return a.scheduler.Schedule(ctx, fmt.Sprintf("%s-%d", alarm.SessionID, alarm.At.UnixMilli()), alarm.At, alarm)
}
