// Package eventbridge invokes a function later, with one-time EventBridge schedules.
package eventbridge

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/scheduler"
	"github.com/aws/aws-sdk-go-v2/service/scheduler/types"
)

// Target says where schedules are kept, and what they invoke.
type Target struct {
	Group           string
	FunctionARN     string
	RoleARN         string // The role with which the Scheduler invokes the function.
	FailureQueueARN string // Where an input goes that could not be delivered. It may be empty.
}

// Scheduler sets one-time schedules for one function.
type Scheduler struct {
	client *scheduler.Client
	target Target
}

const (
	// setTimeout is short because a player may be waiting.
	setTimeout = 2 * time.Second

	// leastLead keeps a schedule's time in the future for the slowest call, even if our clock is behind.
	leastLead = setTimeout + 3*time.Second

	// deliveryAge replaces the Scheduler's own day of retries, so that a failure is soon seen.
	deliveryAge = 15 * time.Minute
	maxRetries  = 185 // The most that it allows, which leaves the age to decide.
)

// NewScheduler returns a scheduler for a target. It does not call AWS.
func NewScheduler(config aws.Config, target Target) *Scheduler {
	return &Scheduler{client: scheduler.NewFromConfig(config), target: target}
}

// Schedule has the function invoked with input, as JSON, at a time or up to a minute
// later. The name is 1 to 64 of [0-9a-zA-Z-_.], and one that is taken counts as set.
// The schedule deletes itself once it has fired.
func (s *Scheduler) Schedule(ctx context.Context, name string, at time.Time, input any) error {
	payload, err := json.Marshal(input)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, setTimeout)
	defer cancel()
	_, err = s.client.CreateSchedule(ctx, &scheduler.CreateScheduleInput{
		Name:                  &name,
		GroupName:             &s.target.Group,
		ScheduleExpression:    new(expression(at, time.Now())),
		ActionAfterCompletion: types.ActionAfterCompletionDelete,
		FlexibleTimeWindow:    &types.FlexibleTimeWindow{Mode: types.FlexibleTimeWindowModeOff},
		Target:                s.target.invokedWith(string(payload)),
	})
	if _, alreadySet := errors.AsType[*types.ConflictException](err); alreadySet {
		return nil
	}
	return err
}

func (t Target) invokedWith(input string) *types.Target {
	target := &types.Target{
		Arn: &t.FunctionARN, RoleArn: &t.RoleARN, Input: &input,
		RetryPolicy: &types.RetryPolicy{
			MaximumEventAgeInSeconds: new(int32(deliveryAge / time.Second)),
			MaximumRetryAttempts:     new(int32(maxRetries)),
		},
	}
	if t.FailureQueueARN != "" {
		target.DeadLetterConfig = &types.DeadLetterConfig{Arn: &t.FailureQueueARN}
	}
	return target
}

// expression returns the at() expression for a time, in UTC and no sooner than leastLead
// from now. It rounds up, since at() takes no fraction of a second.
func expression(at, now time.Time) string {
	if earliest := now.Add(leastLead); at.Before(earliest) {
		at = earliest
	}
	return at.Add(time.Second - 1).UTC().Format("at(2006-01-02T15:04:05)")
}
