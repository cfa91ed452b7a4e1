package lambdastack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

var (
	scheduleName = regexp.MustCompile(`^[0-9a-zA-Z_.-]{1,64}$`)
	oneTime      = regexp.MustCompile(`^at\((\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)\)$`)
)

// scheduler stands in for EventBridge Scheduler's one-time schedules. It fires
// on the second, where the real one may be a minute late.
type scheduler struct {
	stack    *Stack
	template *Template

	mu        sync.Mutex
	schedules map[string]schedule // By group and name.
}

type schedule struct {
	clientToken string
	timer       *time.Timer // Nil if it is lost.
	fire        func()
}

func newScheduler(s *Stack) *scheduler {
	return &scheduler{stack: s, template: s.config.Template, schedules: map[string]schedule{}}
}

type scheduleRequest struct {
	GroupName, ClientToken, ActionAfterCompletion  string
	ScheduleExpression, ScheduleExpressionTimezone string
	FlexibleTimeWindow                             struct{ Mode string }
	Target                                         struct {
		Arn, RoleArn, Input string
		DeadLetterConfig    struct{ Arn string }
	}
}

// createAction stands in for the Scheduler's CreateSchedule.
func (s *scheduler) createAction(name string, call *Call) action {
	var request scheduleRequest
	_ = json.Unmarshal(call.Request, &request) // create refuses a bad body.
	resource := arn("scheduler", "schedule/"+cmp.Or(request.GroupName, "default")+"/"+name)
	call.Action = "scheduler:CreateSchedule"
	call.Needs = []Permission{
		{Action: call.Action, Resource: resource},
		{Action: "iam:PassRole", Resource: request.Target.RoleArn, PassedTo: "scheduler.amazonaws.com"},
	}
	return func() reply {
		if refusal := s.create(name, call.Request); refusal != nil {
			return refusal.send
		}
		return func(w http.ResponseWriter) { sendJSON(w, http.StatusOK, map[string]string{"ScheduleArn": resource}) }
	}
}

func (s *scheduler) create(name string, body []byte) *awsError {
	var request scheduleRequest
	if err := json.Unmarshal(body, &request); err != nil {
		return invalid("The body cannot be read: %v.", err)
	}
	request.GroupName = cmp.Or(request.GroupName, "default")
	at, err := request.time()
	if err != nil {
		return invalid("Invalid Schedule Expression %s: %v.", request.ScheduleExpression, err)
	}
	if refusal := s.validate(name, request); refusal != nil {
		return refusal
	}

	key := request.GroupName + "/" + name
	s.mu.Lock()
	defer s.mu.Unlock()
	if old, exists := s.schedules[key]; exists && old.clientToken != "" && old.clientToken == request.ClientToken {
		return nil
	} else if exists {
		return &awsError{http.StatusConflict, "ConflictException", "Schedule " + name + " already exists."}
	}
	created := schedule{clientToken: request.ClientToken, fire: func() { s.fire(key, request) }}
	if !s.stack.config.LoseSchedules {
		created.timer = time.AfterFunc(time.Until(at), created.fire)
	}
	s.schedules[key] = created
	return nil
}

func (s *scheduler) fire(key string, request scheduleRequest) {
	if request.ActionAfterCompletion == "DELETE" {
		s.mu.Lock()
		delete(s.schedules, key)
		s.mu.Unlock()
	}
	s.stack.invokeOnSchedule(s.template.functionAt(request.Target.Arn), request.Target.Input)
}

// FirePending fires the one-time schedules now, ahead of their time, and waits for them.
func (s *Stack) FirePending() {
	s.scheduler.mu.Lock()
	pending := slices.Collect(maps.Values(s.scheduler.schedules))
	s.scheduler.mu.Unlock()
	for _, schedule := range pending {
		if schedule.timer != nil && schedule.timer.Stop() {
			schedule.fire()
		}
	}
}

func (r scheduleRequest) time() (time.Time, error) {
	match := oneTime.FindStringSubmatch(r.ScheduleExpression)
	if match == nil {
		return time.Time{}, errors.New("want at(yyyy-mm-ddThh:mm:ss)")
	}
	zone, err := time.LoadLocation(r.ScheduleExpressionTimezone)
	if err != nil {
		return time.Time{}, err
	}
	return time.ParseInLocation("2006-01-02T15:04:05", match[1], zone)
}

// validate refuses what AWS would, and also a target that AWS would accept and then fail to invoke.
func (s *scheduler) validate(name string, r scheduleRequest) *awsError {
	switch {
	case !scheduleName.MatchString(name):
		return invalid("The name %q must match %s.", name, scheduleName)
	case r.GroupName != "default" && !slices.Contains(s.template.groups, r.GroupName):
		return &awsError{http.StatusNotFound, "ResourceNotFoundException", "Schedule group " + r.GroupName + " does not exist."}
	case r.FlexibleTimeWindow.Mode != "OFF" && r.FlexibleTimeWindow.Mode != "FLEXIBLE":
		return invalid("FlexibleTimeWindow.Mode must be OFF or FLEXIBLE.")
	case !slices.Contains([]string{"", "NONE", "DELETE"}, r.ActionAfterCompletion):
		return invalid("ActionAfterCompletion must be NONE or DELETE.")
	case !json.Valid([]byte(cmp.Or(r.Target.Input, "{}"))):
		return invalid("A Lambda function's input must be JSON.")
	case s.template.functionAt(r.Target.Arn) == nil:
		return invalid("The template has no function %q.", r.Target.Arn)
	case !s.template.mayInvoke(r):
		return invalid("The role %q may not invoke %s, or reach the dead-letter queue.", r.Target.RoleArn, r.Target.Arn)
	}
	return nil
}

func (s *Stack) invokeOnSchedule(f *Function, input string) {
	s.unsettled.Add(1)
	defer s.unsettled.Add(-1)
	s.invokeAsync(f, []byte(cmp.Or(input, "{}")), s.Invoke)
}

func (s *Stack) recur(schedule Recurring) {
	for ticks := time.Tick(schedule.Every); ; {
		select {
		case <-s.closing:
			return
		case <-ticks:
			s.invokeOnSchedule(s.config.Template.Function(schedule.Function), schedule.Input)
		}
	}
}

var rateUnits = map[string]time.Duration{"minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour}

func (t *Template) readSchedules(r *resolver) {
	eachResource(r, groupType, func(id string, _ object) { t.groups = append(t.groups, fmt.Sprint(r.lookUp(id))) })
	eachResource(r, "AWS::Scheduler::Schedule", func(id string, s scheduleRequest) {
		var count time.Duration
		var unit string
		_, _ = fmt.Sscanf(s.ScheduleExpression, "rate(%d %s", &count, &unit) // A failure leaves a zero.
		every, target := count*rateUnits[strings.TrimRight(unit, "s)")], t.functionAt(s.Target.Arn)
		if every <= 0 || target == nil || !t.mayInvoke(s) {
			r.fail("%s: the local stack needs a rate(), and a function that the schedule's role may invoke", id)
			return
		}
		t.Recurring = append(t.Recurring, Recurring{every, target.ID, s.Target.Input})
	})
}

func (t *Template) mayInvoke(s scheduleRequest) bool {
	grants, queue := t.roles[s.Target.RoleArn], s.Target.DeadLetterConfig.Arn
	return allows(grants, Permission{Action: "lambda:InvokeFunction", Resource: s.Target.Arn}) &&
		(queue == "" || allows(grants, Permission{Action: "sqs:SendMessage", Resource: queue}))
}
