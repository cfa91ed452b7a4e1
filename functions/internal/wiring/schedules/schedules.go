// Package schedules wires EventBridge Scheduler. It stands apart, so that only
// the functions that set alarms link its client.
package schedules

import (
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/eventbridge"
)

// Alarms returns nil where there is no schedule group, as under `sam local`.
func Alarms(config aws.Config) arena.Alarms {
	target := eventbridge.Target{
		Group:       os.Getenv("PARLOR_SCHEDULE_GROUP"),
		FunctionARN: os.Getenv("PARLOR_SWEEPER_ARN"),
		RoleARN:     os.Getenv("PARLOR_SCHEDULER_ROLE_ARN"),
	}
	if target.Group == "" {
		return nil
	}
	return eventbridge.New(config, target)
}
