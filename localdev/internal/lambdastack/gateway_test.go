package lambdastack

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"
	"github.com/google/go-cmp/cmp"
)

func openTemplate(t *testing.T) *Template {
	t.Helper()
	template, err := Load(map[string]string{"Access": "open"})
	if err != nil {
		t.Fatal(err)
	}
	return template
}

// pass sends a request through the gateway to a function that ends as given.
func pass(t *testing.T, r *http.Request, end Invocation) (reply *httptest.ResponseRecorder, function string, event events.APIGatewayV2HTTPRequest) {
	reply = httptest.NewRecorder()
	(&gateway{openTemplate(t), func(id string, data []byte) Invocation {
		function = id
		if err := json.Unmarshal(data, &event); err != nil {
			t.Error(err)
		}
		return end
	}}).ServeHTTP(reply, r)
	return reply, function, event
}

func TestAnEventHasADecodedPathJoinedHeadersAndAnEncodedBody(t *testing.T) {
	r := httptest.NewRequest("POST", "/api/sessions/100%25/messages?a=%41&a=2", strings.NewReader("{}"))
	r.Header["Idempotency-Key"] = []string{"a", "b"}
	r.Header.Set("Origin", "http://127.0.0.1")
	reply, function, event := pass(t, r, Invocation{Reply: []byte(
		`{"statusCode":201,"body":"aGk=","isBase64Encoded":true,"headers":{"Retry-After":"1"},"multiValueHeaders":{"Lost":["1"]}}`)})

	got := []any{function, event.RouteKey, event.RawPath, event.RawQueryString, event.Headers["idempotency-key"], event.Body, event.IsBase64Encoded}
	want := []any{"MessageFunction", "POST /api/sessions/{id}/messages", "/api/sessions/100%/messages", "a=%41&a=2", "a,b", "e30=", true}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	header := reply.Header()
	got = []any{reply.Code, reply.Body.String(), header.Get("Retry-After"), header.Get("Lost"), header.Get("Access-Control-Allow-Origin")}
	if diff := cmp.Diff([]any{201, "hi", "1", "", "*"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheGatewayAnswersForItselfWhenAFunctionCannot(t *testing.T) {
	for name, c := range map[string]struct {
		body   string
		end    Invocation
		status int
	}{
		"a failure":       {"", Invocation{Err: errors.New("crashed")}, 500},
		"a garbled reply": {"", Invocation{Reply: []byte(`{"statusCode":200,"body":"!","isBase64Encoded":true}`)}, 500},
		"a throttle":      {"", Invocation{Err: errThrottled}, 503},
		"a huge request":  {strings.Repeat("x", maxPayload), Invocation{}, 413},
	} {
		reply, _, _ := pass(t, httptest.NewRequest("POST", "/api/sessions", strings.NewReader(c.body)), c.end)
		if want := `{"message":"` + http.StatusText(c.status) + "\"}\n"; reply.Code != c.status || reply.Body.String() != want {
			t.Errorf("%s gave %d %s, want %d %s", name, reply.Code, reply.Body, c.status, want)
		}
	}
}
