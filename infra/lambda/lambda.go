// Package lambda hands events to another Lambda function.
package lambda

import (
	"context"
	"encoding/json"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/lambda/types"
)

// Function is one function, to be invoked asynchronously.
type Function struct {
	client *lambda.Client
	arn    string
}

// invokeTimeout is short because whatever the caller has still to do waits behind it.
const invokeTimeout = 3 * time.Second

// New returns the function with this ARN. It does not call AWS.
func New(config aws.Config, arn string) Function {
	return Function{lambda.NewFromConfig(config), arn}
}

// Invoke returns once Lambda has queued the event, as JSON. The function then
// gets it at least once.
func (f Function) Invoke(ctx context.Context, event any) error {
	payload, err := json.Marshal(event)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, invokeTimeout)
	defer cancel()
	_, err = f.client.Invoke(ctx, &lambda.InvokeInput{FunctionName: &f.arn, InvocationType: types.InvocationTypeEvent, Payload: payload})
	return err
}
