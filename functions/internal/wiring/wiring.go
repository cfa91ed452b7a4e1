// Package wiring builds a Lambda function's parts from its environment, which
// template.yaml sets.
package wiring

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

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/infra/apigateway"
	"github.com/parlor/parlor/infra/dynamodb"
)

// Function is what every function has. Bad settings end the process, which
// Lambda reports as a failure to start.
type Function struct {
	AWS   aws.Config
	Table string
}

// Load reads the environment, and sends the default logger's lines out as JSON.
func Load() Function {
	slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, nil)))
	awsConfig, err := config.LoadDefaultConfig(context.Background())
	exitOn(err)
	table := os.Getenv("PARLOR_TABLE")
	if table == "" {
		exitOn(errors.New("PARLOR_TABLE must name the DynamoDB table"))
	}
	return Function{AWS: awsConfig, Table: table}
}

// Arena takes alarms only in the functions that open or wake sessions.
func (f Function) Arena(alarms arena.Alarms) *arena.Arena {
	access, err := arena.ParseAccess(os.Getenv("PARLOR_ACCESS"), os.Getenv("PARLOR_OPERATOR_KEY"))
	exitOn(err)
	return arena.New(arena.Config{Store: dynamodb.New(f.AWS, f.Table), Games: games.All(), Access: access, Alarms: alarms})
}

// Serve answers API Gateway's events for these routes, and does not return.
func Serve(a *arena.Arena, routes api.Routes) { ServeWithPages(a, routes, nil) }

// ServeWithPages is Serve for the function that has the pages too.
func ServeWithPages(a *arena.Arena, routes api.Routes, pages func(http.ResponseWriter, *http.Request) bool) {
	options := api.Options{OnlySeatsWait: true, Pages: pages}
	if text := os.Getenv("PARLOR_MAX_WAIT_SECONDS"); text != "" {
		seconds, err := strconv.ParseFloat(text, 64)
		if err != nil || seconds < 0 {
			exitOn(fmt.Errorf("PARLOR_MAX_WAIT_SECONDS must be a number from 0 up, not %q", text))
		}
		options.MaxWait = new(time.Duration(seconds * float64(time.Second)))
	}
	lambda.Start(apigateway.Adapt(api.NewHandler(a, options, routes)))
}

func exitOn(err error) {
	if err != nil {
		slog.Error("the function cannot start", "error", err)
		os.Exit(1)
	}
}
