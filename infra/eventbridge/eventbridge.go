// Package eventbridge sets an arena's alarms as one-time EventBridge schedules.
package eventbridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/scheduler/types"

	"github.com/parlor/parlor/engine/arena"
)

// Target says where schedules are kept, and what they invoke.
type Target struct {
	Group       string
	FunctionARN string
	RoleARN     string // The role with which the Scheduler invokes the function.
}

// Alarms implements arena.Alarms. Each schedule's input is its arena.Alarm, as JSON.
type Alarms struct {
	client *scheduler.Client
	target Target
}

const (
	// leastLead keeps a schedule's time in the future while the call is on its way.
	leastLead = time.Second

	// setTimeout is short because a player may be waiting, and the sweep mends a lost alarm.
	setTimeout = 2 * time.Second
)

// New makes no call.
func New(config aws.Config, target Target) *Alarms {
	return &Alarms{client: scheduler.NewFromConfig(config), target: target}
}

// Set creates a schedule that deletes itself once it has fired.
func (a *Alarms) Set(ctx context.Context, alarm arena.Alarm) error {
	input, err := json.Marshal(alarm)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, setTimeout)
	defer cancel()
	_, err = a.client.CreateSchedule(ctx, &scheduler.CreateScheduleInput{
		// A name of its own for each wake-up, since the last may not be deleted yet.
		Name:                  new(fmt.Sprintf("%s-%d", alarm.SessionID, alarm.At.UnixMilli())),
		GroupName:             &a.target.Group,
		ScheduleExpression:    new(expression(alarm.At, time.Now())),
		ActionAfterCompletion: types.ActionAfterCompletionDelete,
		FlexibleTimeWindow:    &types.FlexibleTimeWindow{Mode: types.FlexibleTimeWindowModeOff},
		Target:                &types.Target{Arn: &a.target.FunctionARN, RoleArn: &a.target.RoleARN, Input: new(string(input))},
	})
	if _, alreadySet := errors.AsType[*types.ConflictException](err); alreadySet {
		return nil
	}
	return err
}

// expression rounds up, since at() takes no fraction, and no zone either.
func expression(at, now time.Time) string {
	if earliest := now.Add(leastLead); at.Before(earliest) {
		at = earliest
	}
	return at.Add(time.Second - 1).UTC().Format("at(2006-01-02T15:04:05)")
}
