package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/checkout"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

const (
	operatorKey  = "the-operator-key-of-these-tests"
	sweeper      = "TimeoutSweeperFunction"
	notifier     = "NotifierFunction"
	postToSocket = "execute-api:ManageConnections"

	// patience bounds whatever should happen soon, even on a loaded machine.
	patience = 90 * time.Second

	// duel has time to spare, and seat 2 acts first. hurried ends by three missed turns.
	duel    = `{"game":"lucky-hand","seats":[{"name":"Ada"},{"name":"Ben"}],"turn_seconds":600}`
	hurried = `{"game":"lucky-hand","seats":[{"name":"Ada"},{"bot":"caller"}],"turn_seconds":1,"options":{"hands":1}}`
)

var binaries lambdastack.Binaries

func TestMain(m *testing.M) {
	// The tests mostly sleep, so more can run at once than there are cores.
	_ = flag.Set("test.parallel", "4")
	template, err := lambdastack.Load(map[string]string{"Access": "open"})
	if err == nil {
		binaries, err = lambdastack.Build(template)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer binaries.Remove()
	m.Run()
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func load(t *testing.T, overrides map[string]string) *lambdastack.Template {
	t.Helper()
	checkout.DependOnSources()
	env := map[string]string{"PARLOR_OPERATOR_KEY": operatorKey, "PARLOR_ACCESS": "open", "PARLOR_WEBHOOKS": "any"}
	return must(lambdastack.Load(parameters(func(name string) string { return env[name] }, overrides)))(t)
}

// deployment is a stack that records its invocations, with a way into its table.
type deployment struct {
	*lambdastack.Stack
	lambdastack.Recorder
	store arena.Store
}

func deploy(t *testing.T, config lambdastack.Config) *deployment {
	t.Helper()
	d := &deployment{}
	if config.Template == nil {
		config.Template = load(t, nil)
	}
	config.Binaries, config.Observe = binaries, d.Observe
	config.Log = func(function, line string) {
		if !lambdasOwnLine.MatchString(line) && !strings.Contains(line, `"level":"INFO"`) && !strings.Contains(line, "CloudWatchMetrics") {
			t.Log(function, line)
		}
	}
	d.Stack = must(lambdastack.Start(config))(t)
	t.Cleanup(d.Close)
	d.store = dynamodb.New(standin.Config(d.Table.URL), d.Table.Name)
	return d
}

// settle takes the invocations, once whatever they set off has ended too.
func (d *deployment) settle(t *testing.T) []lambdastack.Invocation {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	must(0, d.Settle(ctx))(t)
	return d.Take()
}

func runsOf(function string, runs []lambdastack.Invocation) []lambdastack.Invocation {
	return slices.DeleteFunc(slices.Clone(runs), func(run lambdastack.Invocation) bool { return run.Function != function })
}

func (d *deployment) register(t *testing.T, name string) (key string) {
	t.Helper()
	return must(client.New(d.URL, "").Register(t.Context(), name))(t)
}

type answer struct {
	status            int
	contentType, body string
	err               error
}

func send(method, url, token, body string) answer {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return answer{err: err}
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{err: err}
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, response.Header.Get("Content-Type"), string(data), err}
}

func (a answer) want(t *testing.T, status int) answer {
	t.Helper()
	if a.err != nil || a.status != status {
		t.Fatalf("got %+v, want status %d", a, status)
	}
	return a
}

type session struct {
	ID     string
	Tokens []struct{ Token string }
	url    string
}

func (d *deployment) create(t *testing.T, spec string) (s session) {
	t.Helper()
	if err := json.Unmarshal([]byte(send("POST", d.URL+"/api/sessions", "", spec).want(t, 201).body), &s); err != nil {
		t.Fatal(err)
	}
	s.url = d.URL + "/api/sessions/" + s.ID
	return s
}

func (s session) get(seat int, rest string) answer {
	return send("GET", s.url+rest, s.Tokens[seat-1].Token, "")
}

func (s session) post(seat int, rest, body string) answer {
	return send("POST", s.url+rest, s.Tokens[seat-1].Token, body)
}

// isFinished looks in the table, since a request would itself enforce deadlines.
func (d *deployment) isFinished(t *testing.T, s session) bool {
	t.Helper()
	return must(d.store.Listing(t.Context(), s.ID))(t).Status == "finished"
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Since(began) > patience {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// countCalls counts the calls by action.
func countCalls(runs ...lambdastack.Invocation) map[string]int {
	counts := map[string]int{}
	for _, run := range runs {
		for _, call := range run.Calls {
			counts[call.Action]++
		}
	}
	return counts
}
