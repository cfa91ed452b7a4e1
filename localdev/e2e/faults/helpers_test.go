//go:build linux

package faults

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/checkout"
)

// patience bounds whatever should happen soon, even on a loaded machine.
const patience = 90 * time.Second

const operatorKey = "the-operator-key-of-the-fault-tests"

var (
	soaking        = os.Getenv("PARLOR_SOAK") == "1"
	seed    uint64 = 1
	binary  string
)

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // Most of these tests spend their time waiting for a timeout.
	if lock := os.Getenv(lockVariable); lock != "" {
		holdLock(lock)
		return
	}
	if err := run(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(m *testing.M) (err error) {
	if text := os.Getenv("PARLOR_SEED"); text != "" {
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return fmt.Errorf("PARLOR_SEED must be a whole number, not %q", text)
		}
	} else if soaking {
		seed = uint64(rand.Uint32())
	}
	fmt.Printf("PARLOR_SEED=%d\n", seed)
	dir, err := os.MkdirTemp("", "parlor-faults-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if binary, err = checkout.BuildParlor(dir); err != nil {
		return err
	}
	m.Run()
	return nil
}

// times picks a count for a short run or a soak.
func times(short, long int) int {
	if soaking {
		return long
	}
	return short
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if t.Failed() || time.Now().After(giveUp) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// command is parlor, with any AWS calls sent to a port where nothing listens.
func command(args ...string) *exec.Cmd {
	checkout.DependOnSources()
	cmd := standin.Command(binary, args...)
	cmd.Env = append(append(os.Environ(), "PARLOR_ACCESS=open", "PARLOR_OPERATOR_KEY="+operatorKey, "PARLOR_WEBHOOKS=any"), standin.Env("http://127.0.0.1:1")...)
	cmd.Env = append(cmd.Env, "GOGC=") // With a setting, serve would not pace its own collector.
	return cmd
}

// wantFailure runs a command that must exit with 1 and give the reason.
func wantFailure(t *testing.T, reason string, args ...string) {
	t.Helper()
	cmd, out := command(args...), new(transcript)
	cmd.Stderr = out
	check(t, cmd.Start())
	defer time.AfterFunc(patience, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(out.String(), reason) {
		t.Fatalf("parlor %q ended with %v and said %q; want a failure that says %q", args, err, out, reason)
	}
}

type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *transcript) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// service is a parlor serve that can be restarted. Its clients follow it to each new port.
type service struct {
	t         *testing.T
	args, env []string
	cmd       *exec.Cmd
	log       *transcript
	host      atomic.Pointer[string]
	transport http.Transport
}

func newFile(t *testing.T) string { return filepath.Join(t.TempDir(), "parlor.db") }

func serveFile(t *testing.T, path string) *service { return serve(t, nil, "--store", "sqlite:"+path) }

func serve(t *testing.T, env []string, args ...string) *service {
	s := &service{t: t, env: env, args: append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)}
	s.transport.MaxIdleConnsPerHost = 64
	t.Cleanup(func() {
		s.stop(os.Kill)
		if log := s.log.String(); t.Failed() {
			t.Logf("the log ends:\n%s", log[max(0, len(log)-2000):])
		}
	})
	s.start()
	return s
}

var listening = regexp.MustCompile(`url=http://(127\.0\.0\.1:\d+) `)

func (s *service) start() {
	s.cmd, s.log = command(s.args...), new(transcript)
	s.cmd.Env, s.cmd.Stderr = append(s.cmd.Env, s.env...), s.log
	check(s.t, s.cmd.Start())
	eventually(s.t, "the server listens", func() bool {
		log := s.log.String()
		if strings.HasPrefix(log, "parlor:") {
			s.t.Fatal("the server did not start")
		}
		return listening.MatchString(log)
	})
	s.host.Store(&listening.FindStringSubmatch(s.log.String())[1])
}

func (s *service) stop(signal os.Signal) {
	if s.host.Store(nil); s.cmd.Process != nil && s.cmd.ProcessState == nil {
		_ = s.cmd.Process.Signal(signal)
		_ = s.cmd.Wait()
	}
}

func (s *service) RoundTrip(request *http.Request) (*http.Response, error) {
	host := s.host.Load()
	if host == nil {
		return nil, errors.New("the server is down")
	}
	request = request.Clone(request.Context())
	request.URL.Host = *host
	return s.transport.RoundTrip(request)
}

// client retries for as long as it is told. With 0 it hides no failure.
func (s *service) client(retryFor time.Duration) *client.Client { return s.clientAs("", retryFor) }

func (s *service) clientAs(key string, retryFor time.Duration) *client.Client {
	c := client.New("http://localhost", key)
	c.HTTP, c.Patience = &http.Client{Transport: s}, retryFor
	return c
}

// get reads a route that the client has no method for, and reports whether it could.
func (s *service) get(path string, into any) bool {
	response, err := s.client(0).HTTP.Get("http://localhost" + path)
	check(s.t, err)
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(into) == nil
}

func (s *service) health() int {
	response, err := s.client(0).HTTP.Get("http://localhost/healthz")
	check(s.t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// wantOutage holds a failure to its promise: a 503 that says when to come back,
// the cause in the log, and a health check that agrees.
func (s *service) wantOutage(err error, cause string) {
	s.t.Helper()
	wantUnavailable(s.t, err)
	eventually(s.t, "the log says "+cause, func() bool { return strings.Contains(s.log.String(), cause) })
	if status := s.health(); status != http.StatusServiceUnavailable {
		s.t.Fatalf("/healthz answers %d during the outage", status)
	}
}

func wantUnavailable(t *testing.T, err error) {
	t.Helper()
	if refusal, ok := errors.AsType[*client.Error](err); !ok || refusal.Status != http.StatusServiceUnavailable || refusal.RetryAfter <= 0 {
		t.Fatalf("got %v, want 503 with Retry-After", err)
	}
}

func (s *service) wantRecovery() {
	s.t.Helper()
	eventually(s.t, "/healthz answers 200", func() bool { return s.health() == http.StatusOK })
}
