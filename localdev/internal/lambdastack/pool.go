package lambdastack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/parlor/parlor/infra/standin"
)

var errClosed = errors.New("the stack is closed")

// Invocation is one run of a function.
type Invocation struct {
	Function     string // Its logical id.
	Event, Reply []byte
	Err          error
	Began, Ended time.Time // A cold start's initialization is inside these.
	Cold         bool
	PeakMemory   int // In bytes, after a cold start on Linux; otherwise 0.
	Calls        []Call
}

// pool runs one function. As Lambda does, it reuses an idle sandbox if there is
// one, and otherwise starts another.
type pool struct {
	stack     *Stack
	function  *Function
	variables []string // The template's, with local addresses.

	mu      sync.Mutex
	started int
	idle    []*worker
	workers map[string]*worker // By access key id.
	closed  bool
}

// worker is a sandbox with an access key of its own, by which its calls are known.
type worker struct {
	*sandbox
	key   string
	calls []Call // Guarded by the pool's lock.
}

func (p *pool) invoke(event []byte) Invocation {
	run := Invocation{Function: p.function.ID, Event: event}
	release := p.stack.slots.take(p.function)
	if release == nil {
		run.Err = errThrottled
		return run
	}
	defer release()
	w, cold, err := p.acquire()
	if err != nil {
		run.Err = err
		return run
	}
	run.Cold, run.Began = cold, time.Now()
	run.Reply, run.Err = w.invoke(event)
	run.Ended = time.Now()
	if cold {
		run.PeakMemory = w.peakMemory()
	}
	_, handled := errors.AsType[handlerError](run.Err)
	reusable := run.Err == nil || handled
	if !reusable {
		w.kill()
	}
	run.Calls = p.release(w, reusable)
	return run
}

func (p *pool) acquire() (w *worker, cold bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		w, p.idle = p.idle[last], p.idle[:last]
		return w, false, nil
	}
	p.started++
	w = &worker{key: fmt.Sprintf("%s.%d", p.function.ID, p.started)}

	p.mu.Unlock()
	w.sandbox, err = startSandbox(p.stack.emulator, p.stack.config.Binaries.Path(p.function), p.env(w.key),
		func(line string) { p.stack.log(p.function.ID, line) })
	p.mu.Lock()

	if err == nil && p.closed {
		w.kill()
		err = errClosed
	}
	if err != nil {
		return nil, false, err
	}
	p.workers[w.key] = w
	return w, true, nil
}

// env returns a sandbox's environment. It takes nothing from this process, so no real
// credential can reach a function.
func (p *pool) env(accessKey string) []string {
	endpoint := p.stack.awsURL
	return append(slices.Concat(p.variables, standin.Env(endpoint)),
		"AWS_ENDPOINT_URL_DYNAMODB="+endpoint, "AWS_ENDPOINT_URL_SCHEDULER="+endpoint,
		"AWS_ACCESS_KEY_ID="+accessKey,
		"AWS_LAMBDA_FUNCTION_NAME="+p.function.Name,
		"AWS_LAMBDA_FUNCTION_MEMORY_SIZE="+strconv.Itoa(p.function.MemoryMB),
		"AWS_LAMBDA_FUNCTION_TIMEOUT="+strconv.Itoa(p.function.TimeoutSeconds))
}

func (p *pool) release(w *worker, reusable bool) (calls []Call) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if reusable && p.workers[w.key] != nil {
		p.idle = append(p.idle, w)
	} else {
		delete(p.workers, w.key)
	}
	calls, w.calls = w.calls, nil
	return calls
}

func (p *pool) record(accessKey string, call Call) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w := p.workers[accessKey]; w != nil {
		w.calls = append(w.calls, call)
	}
}

// kill ends every sandbox, busy or idle. If final, none takes their place.
func (p *pool) kill(final bool) {
	p.mu.Lock()
	workers := slices.Collect(maps.Values(p.workers))
	p.idle, p.closed = nil, p.closed || final
	clear(p.workers)
	p.mu.Unlock()
	for _, w := range workers {
		w.kill()
	}
}
