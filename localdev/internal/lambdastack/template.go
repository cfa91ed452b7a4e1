package lambdastack

import (
	"slices"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

const (
	functionType = "AWS::Serverless::Function"
	tableType    = "AWS::DynamoDB::Table"
	groupType    = "AWS::Scheduler::ScheduleGroup"
	roleType     = "AWS::IAM::Role"
)

// Template is what template.yaml would deploy. It may be changed until Start.
type Template struct {
	Root      string // The folder from which the functions are built.
	Functions []*Function
	Routes    []Route
	Recurring []Recurring
	Socket    *SocketAPI // Nil if there is none.
	Mappings  []*Mapping
	Table     *dynamodb.CreateTableInput
	AccessLog string // The format of a line.

	streamView string // Empty if the table has no stream.
	cors       *corsRules
	groups     []string
	roles      map[string][]Permission // By ARN.
}

// Function is one Lambda function.
type Function struct {
	ID, Name, Package string
	Env               map[string]string
	TimeoutSeconds    int
	MemoryMB          int
	Concurrency       *int // Nil for no cap.
	Async             AsyncRules
	Grants            []Permission
	LambdaNeeds       []Permission // What Lambda itself does with the role, for a stream and for failures.
}

// Route leads from a key, such as "POST /api/sessions" or "$default", to a function.
type Route struct{ Key, Function string }

// Recurring is a schedule with a rate.
type Recurring struct {
	Every           time.Duration
	Function, Input string
}

// Function returns the function with this logical id, or nil.
func (t *Template) Function(id string) *Function {
	return t.find(func(f *Function) bool { return f.ID == id })
}

func (t *Template) functionAt(target string) *Function {
	return t.find(func(f *Function) bool { return arn("lambda", "function:"+f.Name) == target })
}

func (t *Template) find(matches func(*Function) bool) *Function {
	if i := slices.IndexFunc(t.Functions, matches); i >= 0 {
		return t.Functions[i]
	}
	return nil
}
