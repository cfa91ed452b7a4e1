package standin

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
)

// Fault is what a Proxy does to one call.
type Fault int

// The faults. Only with the first three does the call reach the server.
const (
	NoFault   Fault = iota
	LoseReply       // The connection closes in place of the reply.
	CutReply        // The connection closes halfway through the reply.
	Throttle        // The table is over its throughput.
	Outage          // The service answers 500.
	Silence         // Nothing comes back until the caller gives up.
	EmptyPage       // A Query gets no items, and a key from which to go on.
)

// Call is one HTTP request to DynamoDB. Each of the SDK's attempts is a call.
type Call struct {
	Operation string // Such as "PutItem".
	Request   []byte
	Reply     []byte // The server's, even if it was then lost.
}

// Proxy stands on a loopback port in front of a DynamoDB stand-in, where it
// records calls and injects faults.
type Proxy struct {
	URL string

	target string
	server *httptest.Server

	mu     sync.Mutex
	choose func(Call) Fault
	edit   func(Call) []byte
	calls  []Call
}

// StartProxy passes every call on to target, until Inject says otherwise.
func StartProxy(target string) *Proxy {
	p := &Proxy{target: target}
	p.server = httptest.NewUnstartedServer(http.HandlerFunc(p.serve))
	p.server.Start() // Only now, since serve reads p.server.
	p.URL = p.server.URL
	return p
}

// Close stops the proxy.
func (p *Proxy) Close() {
	p.server.CloseClientConnections()
	p.server.Close()
}

// Inject has choose pick the fault for each later call, one call at a time. Nil
// ends the faults.
func (p *Proxy) Inject(choose func(Call) Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.choose = choose
}

// Rewrite has edit give the request that the server sees in place of each later
// call's own. Nil ends that.
func (p *Proxy) Rewrite(edit func(Call) []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.edit = edit
}

// TakeCalls returns the calls that reached the server since it was last asked.
func (p *Proxy) TakeCalls() (calls []Call) {
	p.mu.Lock()
	defer p.mu.Unlock()
	calls, p.calls = p.calls, nil
	return calls
}

func (p *Proxy) faultFor(call Call) Fault {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.choose == nil {
		return NoFault
	}
	return p.choose(call)
}

func (p *Proxy) rewritten(call Call) []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.edit == nil {
		return call.Request
	}
	return p.edit(call)
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	_, operation, _ := strings.Cut(r.Header.Get("X-Amz-Target"), ".")
	call := Call{Operation: operation, Request: body}
	w.Header().Set("Content-Type", "application/x-amz-json-1.0")
	switch fault := p.faultFor(call); fault {
	case Throttle:
		refuse(w, http.StatusBadRequest, "ProvisionedThroughputExceededException")
	case Outage:
		refuse(w, http.StatusInternalServerError, "InternalServerError")
	case Silence:
		<-r.Context().Done()
	case EmptyPage:
		page := struct{ ExclusiveStartKey json.RawMessage }{json.RawMessage(startOfRange)}
		_ = json.Unmarshal(body, &page) // A first page has no key of its own.
		_ = json.NewEncoder(w).Encode(map[string]any{"Items": []any{}, "LastEvaluatedKey": page.ExclusiveStartKey})
	default:
		p.forward(w, r.Header, call, fault)
	}
}

// startOfRange is the key that follows an empty first page. The server never sees it.
const startOfRange = `{"start":{"S":"start"}}`

func refuse(w http.ResponseWriter, status int, kind string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"__type": "com.amazonaws.dynamodb.v20120810#" + kind, "message": "injected"})
}

func (p *Proxy) forward(w http.ResponseWriter, header http.Header, call Call, fault Fault) {
	body := bytes.Replace(p.rewritten(call), []byte(startOfRange), []byte("null"), 1)
	request, err := http.NewRequest(http.MethodPost, p.target, bytes.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Header = header.Clone()
	response, err := p.server.Client().Do(request)
	if err == nil {
		defer response.Body.Close()
		call.Reply, err = io.ReadAll(response.Body)
	}
	p.mu.Lock()
	p.calls = append(p.calls, call)
	p.mu.Unlock()
	if err != nil || fault == LoseReply {
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), response.Header)
	w.WriteHeader(response.StatusCode)
	if fault == CutReply {
		_, _ = w.Write(call.Reply[:len(call.Reply)/2])
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
	_, _ = w.Write(call.Reply)
}
