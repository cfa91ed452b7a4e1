// Package apigateway serves an http.Handler to API Gateway's HTTP API, payload 2.0,
// and posts to the clients of its WebSocket API.
package apigateway

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/core"

	"github.com/parlor/parlor/engine/limits"
)

// Handler is a Lambda handler.
type Handler func(context.Context, events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error)

// Adapt hands each event to handler as the request that the client made. It
// wraps aws-lambda-go-api-proxy, which is archived, and steers round its faults.
func Adapt(handler http.Handler) Handler {
	return func(ctx context.Context, event events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		request, err := requestOf(From(ctx, event.RequestContext.HTTP.SourceIP), event)
		if err != nil {
			return events.APIGatewayV2HTTPResponse{}, err
		}
		reply := core.NewProxyResponseWriterV2()
		// The proxy fails the invocation if the handler writes nothing.
		reply.WriteHeader(http.StatusOK)
		handler.ServeHTTP(reply, request)
		return reply.GetProxyResponse()
	}
}

// From returns a context that has an event's sourceIp as the caller's address, for the
// limits. No header is trusted for that.
func From(ctx context.Context, sourceIP string) context.Context {
	address, _ := netip.ParseAddr(sourceIP) // Events that have none count as one caller's.
	return limits.WithAddress(ctx, address)
}

// requestOf turns an event into a request. It sets the URL and the headers itself, since
// the proxy would parse the path, which arrives decoded, a second time, and split headers
// at their commas.
func requestOf(ctx context.Context, event events.APIGatewayV2HTTPRequest) (*http.Request, error) {
	bare := event
	bare.RawPath, bare.RawQueryString, bare.QueryStringParameters, bare.Headers = "/", "", nil, nil
	request, err := new(core.RequestAccessorV2).EventToRequestWithContext(ctx, bare)
	if err != nil {
		return nil, err
	}
	request.URL = &url.URL{Scheme: request.URL.Scheme, Host: request.URL.Host, Path: event.RawPath, RawQuery: event.RawQueryString}
	request.RequestURI = request.URL.RequestURI()
	for name, value := range event.Headers {
		request.Header.Set(name, value)
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	return request, nil
}
