package host

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/push"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/infra/apigateway"
	invoker "github.com/parlor/parlor/infra/lambda"
)

// Socket runs the function that answers the frames that clients send.
func Socket(games []engine.Game) {
	f := load(games)
	gateway := f.gateway(f.arena(nil).Feed())
	lambda.Start(func(ctx context.Context, event events.APIGatewayWebsocketProxyRequest) (events.APIGatewayProxyResponse, error) {
		ctx = apigateway.From(ctx, event.RequestContext.Identity.SourceIP)
		return events.APIGatewayProxyResponse{StatusCode: http.StatusOK}, gateway.Answer(ctx, event.RequestContext.ConnectionID, []byte(event.Body))
	})
}

// Notifier runs the function that tells watchers of the commits in the table's stream.
func Notifier(games []engine.Game) {
	f := load(games)
	tables := f.arena(nil)
	feed := tables.Feed()
	listeners := []func(context.Context, arena.Notice) error{f.gateway(feed).Notify}
	if webhookMode() != webhook.Off {
		listeners = append(listeners, f.handOff(tables.Webhooks()))
	}
	if arn := os.Getenv("PARLOR_SWEEPER_ARN"); arn != "" {
		listeners = append(listeners, tables.Tournaments().WakeAtEnd(invoker.New(f.aws, arn).Invoke))
	}
	lambda.Start(push.Notifier{Feed: feed, Listeners: listeners, Log: slog.Default()}.Handle)
}

func (f function) gateway(feed arena.Feed) *push.Gateway {
	connections, err := apigateway.NewConnections(f.aws, os.Getenv("PARLOR_CONNECTIONS_URL"))
	if err != nil {
		exitOn(fmt.Errorf("PARLOR_CONNECTIONS_URL: %w", err))
	}
	return push.NewGateway(feed, f.store.Watches(), connections, slog.Default())
}
