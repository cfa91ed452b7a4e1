package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/infra/apigateway"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/eventbridge"
)

// function is what every Lambda function starts from: the games, and the store.
type function struct {
	games engine.Catalog
	aws   aws.Config
	table string
	store *dynamodb.Store
}

// load reads the environment that template.yaml sets, and sends the default
// logger's lines out as JSON.
func load(games engine.Catalog) function {
	slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	exitOn(games.Check())
	awsConfig, err := config.LoadDefaultConfig(context.Background())
	exitOn(err)
	table := os.Getenv("PARLOR_TABLE")
	if table == "" {
		exitOn(errors.New("PARLOR_TABLE must name the DynamoDB table"))
	}
	return function{games, awsConfig, table, dynamodb.New(awsConfig, table)}
}

// arena returns the arena, with the access and the limits that the environment sets. Only
// the functions that open or wake sessions pass alarms, so that the linker leaves the
// Scheduler's client out of the others.
func (f function) arena(alarms arena.Alarms) *arena.Arena {
	access, err := arena.ParseAccess(os.Getenv("PARLOR_ACCESS"), os.Getenv("PARLOR_OPERATOR_KEY"))
	exitOn(err)
	settings, err := limits.Parse(os.Getenv("PARLOR_LIMITS"), true)
	exitOn(err)
	return arena.New(arena.Config{Limiter: limits.New(settings, f.store.Counters(), time.Now), Store: f.store, Games: f.games, Access: access, Alarms: alarms})
}

// alarms returns the alarms, or nil where there is no schedule group, as under `sam local`.
func (f function) alarms() arena.Alarms {
	target := scheduleTarget(os.Getenv("PARLOR_SWEEPER_ARN"))
	if target.Group == "" {
		return nil
	}
	return eventbridge.New(f.aws, target)
}

// scheduleTarget is what a one-time schedule needs to invoke a function of this stack.
func scheduleTarget(functionARN string) eventbridge.Target {
	return eventbridge.Target{
		Group:           os.Getenv("PARLOR_SCHEDULE_GROUP"),
		FunctionARN:     functionARN,
		RoleARN:         os.Getenv("PARLOR_SCHEDULER_ROLE_ARN"),
		FailureQueueARN: os.Getenv("PARLOR_FAILURE_QUEUE_ARN"),
	}
}

// serve answers API Gateway's events for these routes. It adds the options that all functions share.
func serve(a *arena.Arena, routes api.Routes, options api.Options) {
	options.OnlySeatsWait, options.WebhooksOff = true, webhookMode() == webhook.Off
	options.MaxWait = maxWait()
	lambda.Start(apigateway.Adapt(api.NewHandler(a, options, routes)))
}

func maxWait() *time.Duration {
	text := os.Getenv("PARLOR_MAX_WAIT_SECONDS")
	if text == "" {
		return nil
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || seconds < 0 {
		exitOn(fmt.Errorf("PARLOR_MAX_WAIT_SECONDS must be a number from 0 up, not %q", text))
	}
	return new(time.Duration(seconds * float64(time.Second)))
}

// pushURL returns what gives the WebSocket API's URL, or nil where there is none, as under
// `sam local`.
func pushURL() func(*http.Request) string {
	url := os.Getenv("PARLOR_PUSH_URL")
	if url == "" {
		return nil
	}
	return func(*http.Request) string { return url }
}

// exitOn logs an error and ends the process, unless the error is nil.
func exitOn(err error) {
	if err != nil {
		slog.Error("the function cannot start", "error", err)
		os.Exit(1)
	}
}
