// Package lambdastack runs template.yaml on this machine, with no Docker. The
// functions are the real binaries, under Lambda's own emulator. API Gateway,
// DynamoDB with its stream, and EventBridge Scheduler are stand-ins.
package lambdastack

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

// Stack is a running deployment.
type Stack struct {
	// URL is the HTTP API's, and SocketURL the WebSocket API's.
	URL, SocketURL string

	// Table is its table, reached with no hook, record or stream.
	Table *Table

	config    Config
	emulator  string
	awsURL    string
	pools     map[string]*pool
	slots     *slots
	scheduler *scheduler
	sockets   *sockets
	callTable tableCall
	servers   []*http.Server

	mu        sync.Mutex
	closing   chan struct{}
	running   sync.WaitGroup
	failures  []Failure
	unsettled atomic.Int64
}

// Start deploys the template. The caller must call Close.
func Start(config Config) (*Stack, error) {
	emulator, err := standin.Tool("aws-lambda-rie")
	if err != nil {
		return nil, err
	}
	s := &Stack{config: config, emulator: emulator, pools: map[string]*pool{}, closing: make(chan struct{})}
	s.scheduler = newScheduler(s)
	s.sockets = &sockets{stack: s, api: config.Template.Socket, invoke: s.Invoke, open: map[string]*connection{}}
	for _, f := range config.Template.Functions {
		s.pools[f.ID] = &pool{stack: s, function: f, workers: map[string]*worker{}}
	}
	if s.slots, err = newSlots(config.Concurrency, config.Template.Functions); err != nil {
		return nil, err
	}
	if s.Table, err = StartTable(config.Template); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.startStream(), s.listen()); err != nil {
		s.Close()
		return nil, err
	}
	for _, schedule := range config.Template.Recurring {
		go s.recur(schedule)
	}
	return s, nil
}

// startStream starts the table's stream and its pollers. The stream sits behind any
// detour, so that a write whose reply is lost still has its record.
func (s *Stack) startStream() error {
	var pollers []*poller
	for _, mapping := range s.config.Template.Mappings {
		pollers = append(pollers, startPoller(s, mapping, s.Invoke))
	}
	changes := &stream{table: s.Table, template: s.config.Template, publish: func(record StreamRecord) {
		for _, p := range pollers {
			p.offer(record)
		}
	}}
	s.callTable = changes.Do
	if s.config.Detour == nil {
		return nil
	}
	url, err := s.serve(anyPort, changes)
	if err == nil {
		s.callTable = (&Table{URL: s.config.Detour(url), client: s.Table.client}).Do
	}
	return err
}

const anyPort = "127.0.0.1:0"

func (s *Stack) listen() (err error) {
	if s.awsURL, err = s.serve(anyPort, &services{s}); err != nil {
		return err
	}
	if api := s.sockets.api; api != nil {
		url, err := s.serve(anyPort, s.sockets)
		if err != nil {
			return err
		}
		s.SocketURL = strings.Replace(url, "http", "ws", 1) + "/" + api.Stage
	}
	for _, p := range s.pools {
		if p.variables, err = s.localEnv(p.function); err != nil {
			return err
		}
	}
	s.URL, err = s.serve(cmp.Or(s.config.Address, anyPort), &gateway{s.config.Template, s.Invoke})
	return err
}

func (s *Stack) serve(address string, handler http.Handler) (url string, err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", err
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	s.servers = append(s.servers, server)
	go func() { _ = server.Serve(listener) }()
	return "http://" + listener.Addr().String(), nil
}

// invoker is the type of Invoke.
type invoker func(function string, event []byte) Invocation

// Invoke sends an event straight to the function with this logical id.
func (s *Stack) Invoke(function string, event []byte) Invocation {
	p := s.pools[function]
	if p == nil {
		return Invocation{Function: function, Err: fmt.Errorf("the template has no function %q", function)}
	}
	if !s.admit() {
		return Invocation{Function: function, Err: errClosed}
	}
	defer s.running.Done()
	run := p.invoke(event)
	if run.Err != nil && !s.isClosing() {
		s.log(function, "the invocation failed: "+run.Err.Error())
	}
	if s.config.Observe != nil && !run.Began.IsZero() {
		s.config.Observe(run)
	}
	return run
}

// admit counts one more running invocation, or reports false if the stack is closing.
func (s *Stack) admit() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isClosing() {
		return false
	}
	s.running.Add(1)
	return true
}

func (s *Stack) isClosing() bool {
	select {
	case <-s.closing:
		return true
	default:
		return false
	}
}

func (s *Stack) log(function, line string) {
	if s.config.Log != nil {
		s.config.Log(function, line)
	}
}

// Kill ends every running copy of a function at once, even in the middle of a
// request. The next invocation is a cold start.
func (s *Stack) Kill(function string) {
	if p := s.pools[function]; p != nil {
		p.kill(false)
	}
}

// Close ends every process that the stack started, and waits for them. Call it once.
func (s *Stack) Close() {
	s.mu.Lock()
	close(s.closing)
	s.mu.Unlock()
	for _, p := range s.pools {
		p.kill(true)
	}
	s.running.Wait()
	for _, server := range s.servers {
		_ = server.Close()
	}
	s.CutSockets()
	s.Table.Close()
}
