// Package lambdastack runs template.yaml on this machine, with no Docker. The
// functions are the real binaries, under Lambda's own emulator. API Gateway,
// DynamoDB and EventBridge Scheduler are stand-ins.
package lambdastack

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

// Config is what a stack is made from. Template and Binaries are required. The
// hooks may be called from many goroutines at once.
type Config struct {
	Template *Template
	Binaries Binaries

	// Address is the gateway's. The default is a free port on loopback.
	Address string

	// LoseSchedules accepts one-time schedules, and never fires them.
	LoseSchedules bool

	// Refuse sees each call to AWS before it is served, and may delay it. If it
	// returns true, the call fails as in an outage.
	Refuse func(Call) bool

	// Detour is given the table's URL, and returns that of a proxy in front of it.
	Detour func(tableURL string) string

	// Observe sees each invocation as it ends, before its caller does.
	Observe func(Invocation)

	// Log is given each line of a function's log, Lambda's own lines included.
	Log func(function, line string)
}

// Stack is a running deployment.
type Stack struct {
	// URL is the API's.
	URL string

	// Table is its table, reached with no hook or record.
	Table *Table

	config    Config
	emulator  string
	awsURL    string
	pools     map[string]*pool
	scheduler *scheduler
	servers   []*http.Server

	mu      sync.Mutex
	closing chan struct{}
	running sync.WaitGroup
}

// Start deploys the template. The caller must call Close.
func Start(config Config) (*Stack, error) {
	emulator, err := standin.Tool("aws-lambda-rie")
	if err != nil {
		return nil, err
	}
	s := &Stack{config: config, emulator: emulator, pools: map[string]*pool{}, closing: make(chan struct{})}
	s.scheduler = newScheduler(s)
	for _, f := range config.Template.Functions {
		s.pools[f.ID] = &pool{stack: s, function: f, workers: map[string]*worker{}}
	}
	if s.Table, err = StartTable(config.Template); err != nil {
		return nil, err
	}
	if config.Detour != nil {
		s.Table.URL = config.Detour(s.Table.URL)
	}
	s.awsURL, err = s.serve("127.0.0.1:0", &services{s})
	if err == nil {
		s.URL, err = s.serve(cmp.Or(config.Address, "127.0.0.1:0"), &gateway{config.Template, s.Invoke})
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	for _, schedule := range config.Template.Recurring {
		go s.recur(schedule)
	}
	return s, nil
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
	s.Table.Close()
}

// Recorder keeps invocations. Its Observe method suits Config.Observe.
type Recorder struct {
	mu   sync.Mutex
	runs []Invocation
}

// Observe keeps one invocation.
func (r *Recorder) Observe(run Invocation) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.runs = append(r.runs, run)
}

// Take returns the invocations that have ended since it was last called.
func (r *Recorder) Take() (runs []Invocation) {
	r.mu.Lock()
	defer r.mu.Unlock()
	runs, r.runs = r.runs, nil
	return runs
}
