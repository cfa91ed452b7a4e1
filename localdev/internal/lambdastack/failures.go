package lambdastack

import "slices"

// destinations is a DestinationConfig.
type destinations struct {
	OnFailure struct{ Type, Destination string }
}

func (d destinations) needs() []Permission {
	if d.OnFailure.Destination == "" {
		return nil
	}
	return []Permission{{Action: "sqs:SendMessage", Resource: d.OnFailure.Destination}}
}

// Failure is an event that Lambda gave up on, and sent to a queue.
type Failure struct {
	Queue, Function string // An ARN, and a logical id.
	Condition       string // In Lambda's words, such as "RetryAttemptsExhausted".
	Attempts        int
	Event           []byte // For a stream, AWS would queue only the records' positions.
}

// Failures returns what has reached a failure destination so far.
func (s *Stack) Failures() []Failure {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.failures)
}

// giveUp logs an event that Lambda has stopped retrying, and keeps it if it has a failure queue.
func (s *Stack) giveUp(failure Failure) {
	if s.isClosing() {
		return
	}
	s.log(failure.Function, "Lambda gave up on an event: "+failure.Condition)
	s.mu.Lock()
	defer s.mu.Unlock()
	if failure.Queue != "" {
		s.failures = append(s.failures, failure)
	}
}
