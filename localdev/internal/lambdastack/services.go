package lambdastack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strings"
	"time"
)

// Call is one request from a function to AWS.
type Call struct {
	Function string
	Action   string       // As IAM names it, such as "dynamodb:Query".
	Needs    []Permission // What IAM would ask of the function's role.
	Request  []byte
	Began    time.Time
	Ended    time.Time
}

// services is the one AWS endpoint that the functions know. It tells them
// apart by their access keys, and records their calls.
type services struct{ stack *Stack }

// An action carries out a call, and returns the reply that is to be sent afterwards.
type (
	action func() reply
	reply  func(http.ResponseWriter)
)

// awsError is a refusal in the form that the SDK reads.
type awsError struct {
	status        int
	kind, message string
}

func (e *awsError) send(w http.ResponseWriter) {
	w.Header().Set("X-Amzn-ErrorType", e.kind)
	sendJSON(w, e.status, map[string]string{"__type": e.kind, "Message": e.message})
}

func sendJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func accessKeyOf(r *http.Request) string {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), "Credential=")
	accessKey, _, _ := strings.Cut(credential, "/")
	return accessKey
}

func (s *services) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	accessKey := accessKeyOf(r)
	function, _, _ := strings.Cut(accessKey, ".")
	body, err := io.ReadAll(r.Body)
	p := s.stack.pools[function]
	if p == nil || err != nil {
		(&awsError{http.StatusForbidden, "UnrecognizedClientException", "This is not a whole request from a function."}).send(w)
		return
	}
	call := Call{Function: function, Request: body, Began: time.Now()}
	serve := s.route(r, &call)
	if refuse := s.stack.config.Refuse; refuse != nil && refuse(call) {
		serve = func() reply {
			return (&awsError{http.StatusInternalServerError, "InternalServerException", "The service is out."}).send
		}
	}
	// The call is on record before its reply can end the invocation.
	send := serve()
	call.Ended = time.Now()
	p.record(accessKey, call)
	send(w)
}

// route fills in the call's action and what it needs, and returns what will carry it out.
func (s *services) route(r *http.Request, call *Call) action {
	if api := s.stack.sockets.api; api != nil && r.Method == http.MethodPost && strings.HasPrefix(r.URL.Path, api.connectionsPath()) {
		return s.stack.sockets.post(r, call)
	}
	if r.Method == http.MethodPost && strings.HasPrefix(r.URL.Path, invokePath) {
		return s.stack.enqueue(r, call)
	}
	if operation, ok := strings.CutPrefix(r.Header.Get("X-Amz-Target"), dynamoTarget); ok {
		return s.stack.tableAction(operation, call)
	}
	if name, ok := strings.CutPrefix(r.URL.Path, "/schedules/"); ok && r.Method == http.MethodPost {
		return s.stack.scheduler.createAction(name, call)
	}
	call.Action = fmt.Sprintf("unknown:%s %s", r.Method, r.URL.Path)
	call.Needs = []Permission{{Action: call.Action}}
	return func() reply {
		return (&awsError{http.StatusBadRequest, "UnknownOperationException", "The local stack has no stand-in for this call."}).send
	}
}

// tableAction passes a call of DynamoDB's on to the table.
func (s *Stack) tableAction(operation string, call *Call) action {
	var names struct {
		TableName, IndexName string
		Key, Item            map[string]struct{ S string }
	}
	_ = json.Unmarshal(call.Request, &names) // The table itself refuses a bad body.
	resource := arn("dynamodb", "table/"+names.TableName)
	if names.IndexName != "" {
		resource += "/index/" + names.IndexName
	}
	call.Action = "dynamodb:" + operation
	partition := s.config.Template.partitionKey()
	call.Needs = []Permission{{Action: call.Action, Resource: resource, LeadingKey: cmp.Or(names.Key[partition].S, names.Item[partition].S)}}
	return func() reply { return forward(s.callTable, operation, call.Request) }
}

func forward(do tableCall, operation string, request []byte) reply {
	status, header, body, err := do(operation, request)
	if err != nil {
		return (&awsError{http.StatusServiceUnavailable, "ServiceUnavailable", err.Error()}).send
	}
	return func(w http.ResponseWriter) {
		maps.Copy(w.Header(), header)
		w.WriteHeader(status)
		_, _ = w.Write(body)
	}
}

func invalid(format string, args ...any) *awsError {
	return &awsError{http.StatusBadRequest, "ValidationException", fmt.Sprintf(format, args...)}
}
