package lambdastack

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTheSchedulerRefusesWhatAWSWould(t *testing.T) {
	template := openTemplate(t)
	s := newScheduler(&Stack{config: Config{Template: template, LoseSchedules: true}})
	env := template.Function("CreateSessionFunction").Env
	const invalid = "ValidationException"
	for i, c := range []struct {
		name   string
		change func(*scheduleRequest)
		want   string
	}{
		{"first", func(*scheduleRequest) {}, ""},
		{"first", func(*scheduleRequest) {}, ""},
		{"first", func(r *scheduleRequest) { r.ClientToken = "another" }, "ConflictException"},
		{"a:b", func(*scheduleRequest) {}, invalid},
		{strings.Repeat("a", 65), func(*scheduleRequest) {}, invalid},
		{"next", func(r *scheduleRequest) { r.ScheduleExpression = "at(2030-01-02T15:04:05Z)" }, invalid},
		{"next", func(r *scheduleRequest) { r.ScheduleExpression = "at(2030-01-02T15:04:05.5)" }, invalid},
		{"next", func(r *scheduleRequest) { r.GroupName = "another" }, "ResourceNotFoundException"},
		{"next", func(r *scheduleRequest) { r.FlexibleTimeWindow.Mode = "" }, invalid},
		{"next", func(r *scheduleRequest) { r.Target.Arn += "-another" }, invalid},
		{"next", func(r *scheduleRequest) { r.Target.RoleArn += "-another" }, invalid},
	} {
		request := scheduleRequest{GroupName: env["PARLOR_SCHEDULE_GROUP"], ClientToken: "one", ScheduleExpression: "at(2030-01-02T15:04:05)"}
		request.FlexibleTimeWindow.Mode, request.Target.Arn, request.Target.RoleArn = "OFF", env["PARLOR_SWEEPER_ARN"], env["PARLOR_SCHEDULER_ROLE_ARN"]
		c.change(&request)
		body, _ := json.Marshal(request)
		var got awsError
		if refusal := s.create(c.name, body); refusal != nil {
			got = *refusal
		}
		if got.kind != c.want {
			t.Errorf("request %d, %s %s, gave %v, want %q", i, c.name, body, got, c.want)
		}
	}
}
