package lambdastack

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"
)

const (
	invokePath    = "/2015-03-31/functions/"
	maxAsyncEvent = 1 << 20
)

// AsyncRules is a function's EventInvokeConfig.
type AsyncRules struct {
	MaximumRetryAttempts, MaximumEventAgeInSeconds int
	DestinationConfig                              destinations
}

// enqueue stands in for Lambda's Invoke, of the type Event.
func (s *Stack) enqueue(r *http.Request, call *Call) action {
	target := strings.TrimSuffix(strings.TrimPrefix(r.URL.Path, invokePath), "/invocations")
	if !strings.HasPrefix(target, "arn:") {
		target = arn("lambda", "function:"+target)
	}
	call.Action = "lambda:InvokeFunction"
	call.Needs = []Permission{{Action: call.Action, Resource: target}}
	f, event := s.config.Template.functionAt(target), call.Request
	return func() reply {
		switch {
		case f == nil:
			return (&awsError{http.StatusNotFound, "ResourceNotFoundException", "Function not found: " + target}).send
		case r.Header.Get("X-Amz-Invocation-Type") != "Event":
			return invalid("The local stack invokes only asynchronously.").send
		case len(event) > maxAsyncEvent:
			return (&awsError{http.StatusRequestEntityTooLarge, "RequestTooLargeException", "The event is over 1 MB."}).send
		case !json.Valid(event):
			return (&awsError{http.StatusBadRequest, "InvalidRequestContentException", "The event is not JSON."}).send
		}
		s.inBackground(func() { s.invokeAsync(f, event, s.Invoke) })
		return func(w http.ResponseWriter) { w.WriteHeader(http.StatusAccepted) }
	}
}

// invokeAsync does what Lambda's queue does with an event. A throttle uses up
// no attempt. Failed attempts are seconds apart, where Lambda's are minutes.
func (s *Stack) invokeAsync(f *Function, event []byte, invoke invoker) {
	expiry := time.Now().Add(time.Duration(f.Async.MaximumEventAgeInSeconds) * time.Second)
	failure := Failure{Queue: f.Async.DestinationConfig.OnFailure.Destination, Function: f.ID, Event: event}
	for delay, throttles := time.Duration(0), 0; failure.Condition == "" && s.pause(delay); {
		if time.Now().After(expiry) {
			failure.Condition = "EventAgeExceeded"
		} else if err := invoke(f.ID, event).Err; err == nil {
			return
		} else if errors.Is(err, errThrottled) {
			delay = min(time.Second<<min(throttles, 9), 5*time.Minute)
			throttles++
		} else if failure.Attempts++; failure.Attempts > f.Async.MaximumRetryAttempts {
			failure.Condition = "RetriesExhausted"
		} else {
			delay = time.Duration(failure.Attempts) * time.Second
		}
	}
	s.giveUp(failure)
}
