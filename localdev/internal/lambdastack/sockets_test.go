package lambdastack

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/coder/websocket"

	"github.com/parlor/parlor/infra/standin"
)

// bareStack has no table and no processes.
func bareStack(t *testing.T, config Config) *Stack {
	s := &Stack{config: config, closing: make(chan struct{})}
	t.Cleanup(func() { close(s.closing) })
	return s
}

var succeeded = Invocation{Reply: []byte(`{"statusCode":200}`)}

// connect opens a connection to an API whose function is handle.
func connect(t *testing.T, config Config, handle func(events.APIGatewayWebsocketProxyRequest) Invocation) (*Stack, *websocket.Conn) {
	s := bareStack(t, config)
	s.sockets = &sockets{stack: s, api: &SocketAPI{ID: "api", Stage: "live"}, open: map[string]*connection{}, invoke: func(_ string, data []byte) Invocation {
		var event events.APIGatewayWebsocketProxyRequest
		if err := json.Unmarshal(data, &event); err != nil {
			t.Error(err)
		}
		return handle(event)
	}}
	server := httptest.NewServer(s.sockets)
	t.Cleanup(server.Close)
	conn, _, err := websocket.Dial(t.Context(), server.URL+"/live", nil) //nolint:bodyclose // Dial closes it.
	if err != nil {
		t.Fatal(err)
	}
	conn.SetReadLimit(-1)
	t.Cleanup(func() { _ = conn.CloseNow() })
	return s, conn
}

// say sends one message, in these frames. A failure shows in what is heard next.
func say(t *testing.T, conn *websocket.Conn, kind websocket.MessageType, frames ...string) {
	if w, err := conn.Writer(t.Context(), kind); err == nil {
		for _, frame := range frames {
			_, _ = w.Write([]byte(frame))
		}
		_ = w.Close()
	}
}

// hear returns the next message, or how the connection closed.
func hear(t *testing.T, conn *websocket.Conn) string {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, message, err := conn.Read(ctx)
	if err != nil {
		return fmt.Sprint("closed ", int(websocket.CloseStatus(err)))
	}
	return string(message)
}

func TestTheSocketKeepsToTheGatewaysLimits(t *testing.T) {
	full := strings.Repeat("x", maxFrame)
	for name, c := range map[string]struct {
		config Config
		kind   websocket.MessageType
		frames []string
		end    Invocation
		want   string
	}{
		"a failure":           {frames: []string{"hi"}, end: Invocation{Err: errors.New("crashed")}, want: `"message":"Internal server error"`},
		"no status":           {frames: []string{"hi"}, end: Invocation{Reply: []byte("null")}, want: `"message":"Internal server error"`},
		"the biggest message": {frames: []string{full, full, full, full}, end: Invocation{Err: errThrottled}, want: `"message":"Too Many Requests"`},
		"a bigger message":    {frames: []string{full, full, full, full, "x"}, want: "closed 1009"},
		"a big frame":         {frames: []string{full + "x"}, want: "closed 1009"},
		"a binary frame":      {kind: websocket.MessageBinary, frames: []string{"hi"}, want: "closed 1003"},
		"idleness":            {config: Config{SocketIdle: 50 * time.Millisecond}, frames: []string{"hi"}, end: succeeded, want: "closed 1001"},
		"old age":             {config: Config{SocketLifetime: 50 * time.Millisecond}, frames: []string{"hi"}, end: succeeded, want: "closed 1001"},
	} {
		_, conn := connect(t, c.config, func(events.APIGatewayWebsocketProxyRequest) Invocation { return c.end })
		say(t, conn, max(c.kind, websocket.MessageText), c.frames...)
		if got := hear(t, conn); !strings.Contains(got, c.want) {
			t.Errorf("%s gave %.100s, want %s", name, got, c.want)
		}
	}
}

// postTo signs one body, and sends another.
func postTo(t *testing.T, s *Stack, id, signed, sent string) (int, Call) {
	r := httptest.NewRequest("POST", "http://127.0.0.1/live/@connections/"+url.QueryEscape(id), strings.NewReader(sent))
	credentials, _ := standin.Config("").Credentials.Retrieve(t.Context())
	if err := v4.NewSigner().SignHTTP(t.Context(), credentials, r, fmt.Sprintf("%x", sha256.Sum256([]byte(signed))), "execute-api", region, time.Now()); err != nil {
		t.Fatal(err)
	}
	call, reply := Call{Request: []byte(sent)}, httptest.NewRecorder()
	(&services{s}).route(r, &call)()(reply)
	return reply.Code, call
}

func TestAFunctionPostsToAConnectionUntilItIsGone(t *testing.T) {
	arrived := make(chan string)
	s, conn := connect(t, Config{DropFrame: func(message []byte) bool { return string(message) == "lost" }},
		func(event events.APIGatewayWebsocketProxyRequest) Invocation {
			arrived <- event.RequestContext.ConnectionID
			<-t.Context().Done()
			return succeeded
		})
	say(t, conn, websocket.MessageText, "one")
	say(t, conn, websocket.MessageText, "two")
	id := <-arrived
	if again := <-arrived; again != id || !strings.HasSuffix(id, "=") {
		t.Errorf("two messages at once came from %q and %q", id, again)
	}

	biggest := strings.Repeat("x", maxMessage)
	heard := make(chan string)
	go func() { heard <- hear(t, conn) }()
	for _, c := range []struct {
		signed, sent string
		want         int
	}{{"lost", "lost", 200}, {"this", "that", 403}, {biggest + "x", biggest + "x", 413}, {biggest, biggest, 200}} {
		status, call := postTo(t, s, id, c.signed, c.sent)
		if want := arn("execute-api", "api/live/POST/@connections/"+id); status != c.want || call.Needs[0].Resource != want {
			t.Errorf("posting %.10s gave %d and needed %v, want %d and %s", c.sent, status, call.Needs, c.want, want)
		}
	}
	if got := <-heard; got != biggest {
		t.Errorf("the client heard %.50s first", got)
	}
	if cut := s.CutSockets(); cut != 1 || hear(t, conn) != "closed -1" {
		t.Errorf("%d connections were cut, want one with no closing handshake", cut)
	}
	if status, _ := postTo(t, s, id, "late", "late"); status != http.StatusGone {
		t.Errorf("a late post gave %d", status)
	}
	if used := s.SocketUsage(); used.FromClients != 2 || used.ToClients != 5 || used.Connections != 1 || used.ConnectionTime <= 0 {
		t.Errorf("the usage is %+v", used)
	}
}

func TestNoFunctionIsGivenAnAddressBeyondLoopback(t *testing.T) {
	api := &SocketAPI{ID: "api", Stage: "live"}
	s := bareStack(t, Config{Template: &Template{Socket: api}})
	s.SocketURL, s.awsURL = "ws://127.0.0.1:1/live", "http://127.0.0.1:2"
	for given, want := range map[string]string{
		"wss://" + api.host() + "/live":   s.SocketURL,
		"https://" + api.host() + "/live": s.awsURL + "/live",
		"wss://" + api.host() + "/other":  "neither the template's WebSocket API nor on loopback",
		"https://other.invalid/live":      "neither the template's WebSocket API nor on loopback",
	} {
		if got := fmt.Sprint(s.localEnv(&Function{Env: map[string]string{"PARLOR_PUSH_URL": given}})); !strings.Contains(got, want) {
			t.Errorf("%s became %s, want %s", given, got, want)
		}
	}
}
