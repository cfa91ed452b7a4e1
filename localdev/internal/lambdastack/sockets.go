package lambdastack

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/aws/aws-lambda-go/events"
)

// SocketAPI is a WebSocket API whose one route, $default, leads to a function.
type SocketAPI struct{ ID, Stage, Function string }

func (a *SocketAPI) host() string { return a.ID + ".execute-api." + region + "." + urlSuffix }

func (t *Template) readSocketAPI(r *resolver) {
	eachResource(r, "AWS::Serverless::WebSocketApi", func(id string, api struct {
		StageName string
		Routes    map[string]struct{ FunctionArn, RouteResponseSelectionExpression string }
	}) {
		route := api.Routes[defaultRoute]
		f := t.functionAt(route.FunctionArn)
		if f == nil || len(api.Routes) > 1 || route.RouteResponseSelectionExpression != "" || api.StageName == "" || t.Socket != nil {
			r.fail("%s: the local stack needs one WebSocket API, with a StageName and a one-way $default route alone", id)
			return
		}
		t.Socket = &SocketAPI{r.text(r.lookUp(id)), api.StageName, f.ID}
	})
}

// sockets stands in for a WebSocket API.
type sockets struct {
	stack  *Stack
	api    *SocketAPI
	invoke invoker

	mu   sync.Mutex
	open map[string]*connection
	used SocketUsage // Its time is that of closed connections.
}

// SocketUsage is what a WebSocket API bills for. A message counts once for each 32 KB.
type SocketUsage struct {
	FromClients, ToClients int
	Connections            int
	ConnectionTime         time.Duration
}

// SocketUsage returns the usage so far, that of open connections included.
func (s *Stack) SocketUsage() SocketUsage {
	s.sockets.mu.Lock()
	defer s.sockets.mu.Unlock()
	used := s.sockets.used
	for _, c := range s.sockets.open {
		used.ConnectionTime += time.Since(c.opened)
	}
	return used
}

func (s *sockets) count(total *int, message []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*total += max(1, (len(message)+maxFrame-1)/maxFrame)
}

// CutSockets breaks every open connection with no closing handshake, as a
// network would, and returns how many there were.
func (s *Stack) CutSockets() int {
	s.sockets.mu.Lock()
	open := slices.Collect(maps.Values(s.sockets.open))
	s.sockets.mu.Unlock()
	for _, c := range open {
		s.sockets.forget(c)
		_ = c.socket.CloseNow()
	}
	return len(open)
}

func (s *sockets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/"+s.api.Stage && r.URL.Path != "/"+s.api.Stage+"/" {
		sendJSON(w, http.StatusForbidden, map[string]string{"message": "Forbidden"})
		return
	}
	c, err := accept(w, r, s.stack.config.SocketIdle, s.stack.config.SocketLifetime)
	if err != nil {
		return // The client has been told why.
	}
	s.mu.Lock()
	s.open[c.id] = c
	s.used.Connections++
	s.mu.Unlock()
	defer s.forget(c)
	defer c.end()

	for !s.stack.isClosing() {
		message, err := c.receive(context.WithoutCancel(r.Context()))
		if err != nil {
			return
		}
		s.count(&s.used.FromClients, message)
		// Nothing orders the messages of one connection.
		s.stack.inBackground(func() { s.route(c, r, message) })
	}
}

func (s *sockets) forget(c *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[c.id] != nil {
		delete(s.open, c.id)
		s.used.ConnectionTime += time.Since(c.opened)
	}
}

// route invokes the function. Its reply goes nowhere, but a failure is reported in a frame.
func (s *sockets) route(c *connection, handshake *http.Request, message []byte) {
	now, requestID := time.Now().UTC(), gatewayID()
	source, _, _ := net.SplitHostPort(handshake.RemoteAddr)
	event, _ := json.Marshal(object{"body": string(message), "isBase64Encoded": false, "requestContext": object{
		"routeKey": defaultRoute, "eventType": "MESSAGE", "messageDirection": "IN", "messageId": gatewayID(),
		"connectionId": c.id, "connectedAt": c.opened.UnixMilli(), "requestId": requestID, "extendedRequestId": requestID,
		"requestTime": now.Format(gatewayTime), "requestTimeEpoch": now.UnixMilli(),
		"apiId": s.api.ID, "stage": s.api.Stage, "domainName": handshake.Host, "identity": object{"sourceIp": source},
	}})
	run := s.invoke(s.api.Function, event)
	var reply events.APIGatewayProxyResponse
	complaint := "Internal server error"
	if errors.Is(run.Err, errThrottled) {
		complaint = "Too Many Requests"
	} else if run.Err == nil && json.Unmarshal(run.Reply, &reply) == nil && reply.StatusCode != 0 {
		return
	}
	frame, _ := json.Marshal(object{"message": complaint, "connectionId": c.id, "requestId": requestID})
	s.send(c.id, frame)
}

// send sends a message to a connection, and reports false if that has gone.
func (s *sockets) send(id string, message []byte) bool {
	s.mu.Lock()
	c := s.open[id]
	s.mu.Unlock()
	if c == nil {
		return false
	}
	drop := s.stack.config.DropFrame
	if (drop == nil || !drop(message)) && c.send(message) != nil {
		return false
	}
	s.count(&s.used.ToClients, message)
	return true
}

// gatewayID has the form of API Gateway's own, which ends in "=".
func gatewayID() string {
	id := make([]byte, 11)
	rand.Read(id)
	return base64.URLEncoding.EncodeToString(id)
}
