package lambdastack

import (
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"
)

// Event returns the payload 2.0 event that API Gateway makes of a request.
func Event(r *http.Request, routeKey string, pathParams map[string]string) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, maxPayload+1))
	if err != nil {
		return nil, err
	}
	now := time.Now().UTC()
	source, _, _ := net.SplitHostPort(r.RemoteAddr)
	event := events.APIGatewayV2HTTPRequest{
		Version: "2.0", RouteKey: routeKey, RawPath: r.URL.Path, RawQueryString: r.URL.RawQuery,
		PathParameters: pathParams, QueryStringParameters: map[string]string{}, Body: string(body),
		Headers: map[string]string{},
		RequestContext: events.APIGatewayV2HTTPRequestContext{
			RouteKey: routeKey, AccountID: account, Stage: "$default", RequestID: rand.Text(), APIID: "local", DomainName: r.Host,
			Time: now.Format(gatewayTime), TimeEpoch: now.UnixMilli(),
			HTTP: events.APIGatewayV2HTTPRequestContextHTTPDescription{
				Method: r.Method, Path: r.URL.Path, Protocol: r.Proto, SourceIP: source, UserAgent: r.UserAgent(),
			},
		},
	}
	for name, values := range r.URL.Query() {
		event.QueryStringParameters[name] = strings.Join(values, ",")
	}
	for name, values := range r.Header {
		if name == "Cookie" {
			event.Cookies = strings.Split(strings.Join(values, "; "), "; ")
		} else {
			event.Headers[strings.ToLower(name)] = strings.Join(values, ",")
		}
	}
	event.Headers["host"], event.Headers["content-length"] = r.Host, strconv.Itoa(len(body))
	event.Headers["x-forwarded-for"], event.Headers["x-forwarded-proto"] = source, "http"
	if len(body) > 0 && !isText(r.Header.Get("Content-Type"), body) {
		event.Body, event.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
	}
	return json.Marshal(event)
}

func isText(contentType string, body []byte) bool {
	return utf8.Valid(body) && (strings.HasPrefix(contentType, "text/") || strings.HasPrefix(contentType, "application/json"))
}
