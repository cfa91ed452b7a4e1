package lambdastack

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
)

const (
	defaultRoute   = "$default"
	gatewayTimeout = 30 * time.Second
	gatewayTime    = "02/Jan/2006:15:04:05 -0700"
)

// gateway stands in for an HTTP API on its $default stage.
type gateway struct {
	template *Template
	invoke   invoker
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route, params := g.match(r)
	if route == nil {
		g.refuse(w, r, http.StatusNotFound)
		return
	}
	event, err := Event(r, route.Key, params)
	if err != nil {
		g.refuse(w, r, http.StatusBadRequest)
		return
	}
	if len(event) > maxPayload {
		g.refuse(w, r, http.StatusRequestEntityTooLarge)
		return
	}
	// An invocation runs on after the gateway, or the caller, has given up.
	done := make(chan Invocation, 1)
	go func() { done <- g.invoke(route.Function, event) }()
	select {
	case run := <-done:
		g.answer(w, r, run)
	case <-time.After(gatewayTimeout):
		g.refuse(w, r, http.StatusServiceUnavailable)
	}
}

// match picks the route with the fewest variables, and $default last of all.
func (g *gateway) match(r *http.Request) (best *Route, bestParams map[string]string) {
	var fallback *Route
	for _, route := range g.template.Routes {
		if route.Key == defaultRoute {
			fallback = &route
		} else if params, ok := matchKey(route.Key, r); ok && (best == nil || len(params) < len(bestParams)) {
			best, bestParams = &route, params
		}
	}
	return cmp.Or(best, fallback), bestParams
}

func matchKey(key string, r *http.Request) (map[string]string, bool) {
	method, pattern, _ := strings.Cut(key, " ")
	want, got := strings.Split(pattern, "/"), strings.Split(r.URL.Path, "/")
	if (method != r.Method && method != "ANY") || len(want) != len(got) {
		return nil, false
	}
	params := map[string]string{}
	for i, part := range want {
		if strings.HasPrefix(part, "{") && got[i] != "" {
			params[strings.Trim(part, "{}")] = got[i]
		} else if part != got[i] {
			return nil, false
		}
	}
	return params, true
}

func (g *gateway) answer(w http.ResponseWriter, r *http.Request, run Invocation) {
	if errors.Is(run.Err, errThrottled) {
		g.refuse(w, r, http.StatusServiceUnavailable)
		return
	}
	var reply events.APIGatewayV2HTTPResponse
	err := cmp.Or(run.Err, json.Unmarshal(run.Reply, &reply))
	body := []byte(reply.Body)
	if err == nil && reply.IsBase64Encoded {
		body, err = base64.StdEncoding.DecodeString(reply.Body)
	}
	if err != nil || reply.StatusCode < 200 || reply.StatusCode > 599 {
		g.refuse(w, r, http.StatusInternalServerError)
		return
	}
	// Payload 2.0 has no multiValueHeaders, so any are dropped.
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	for name, value := range reply.Headers {
		w.Header().Set(name, value)
	}
	w.Header()["Set-Cookie"] = reply.Cookies
	g.template.cors.apply(w.Header(), r)
	w.WriteHeader(reply.StatusCode)
	_, _ = w.Write(body)
}

// refuse answers as the gateway does for itself, which is not with a problem.
func (g *gateway) refuse(w http.ResponseWriter, r *http.Request, status int) {
	g.template.cors.apply(w.Header(), r)
	sendJSON(w, status, map[string]string{"message": http.StatusText(status)})
}

func (t *Template) readAPI(r *resolver) {
	eachResource(r, "AWS::Serverless::HttpApi", func(_ string, api struct {
		CorsConfiguration *corsRules
		AccessLogSettings struct{ Format string }
	}) {
		t.cors, t.AccessLog = api.CorsConfiguration, api.AccessLogSettings.Format
	})
}
