package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

const (
	bareID      = "Bare"
	startTarget = 1.25
)

// addBare puts the yardstick first, with the settings of a real function.
func addBare(t *lambdastack.Template) {
	bare := *t.Functions[0]
	bare.ID, bare.Name, bare.Package = bareID, "bare", "./localdev/bench/cost/bare"
	t.Functions = slices.Insert(t.Functions, 0, &bare)
}

// coldStart is one function's first invocation, taken apart.
type coldStart struct {
	// toFirstCall runs from the invocation to its first call's reply, which is
	// the same work for every function. toAnswer adds the function's own job.
	toFirstCall, toAnswer time.Duration
	memory, calls         int
}

// measureStarts takes the functions in turn, so that a busy moment slows them all alike.
func measureStarts(ctx context.Context, out io.Writer, config lambdastack.Config, rounds int) error {
	config.LoseSchedules = true
	stack, err := lambdastack.Start(config)
	if err != nil {
		return err
	}
	defer stack.Close()
	starts := map[string][]coldStart{}
	for range rounds {
		firstEvents, err := newEvents(ctx, stack.URL)
		if err != nil {
			return err
		}
		for _, f := range config.Template.Functions {
			start, err := startCold(stack, f.ID, firstEvents[f.ID])
			if err != nil {
				return err
			}
			starts[f.ID] = append(starts[f.ID], start)
		}
	}
	return printStarts(out, config, starts)
}

// newEvents starts sessions, and returns an ordinary event for each function.
func newEvents(ctx context.Context, url string) (map[string][]byte, error) {
	spec := engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Name: "Ben"}}}
	seating, err := client.New(url, "").Create(ctx, spec)
	if err != nil {
		return nil, err
	}
	open, err := client.New(url, "").Create(ctx, engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Name: "Ada"}, {Open: true}}})
	if err != nil {
		return nil, err
	}
	session, token := "/api/sessions/"+seating.ID, seating.Tokens[seating.ToAct[0]-1].Token
	event := func(method, path, token, body string) []byte {
		request := httptest.NewRequest(method, path, strings.NewReader(body))
		if token != "" {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		data, _ := lambdastack.Event(request, "", nil) // Reading a string cannot fail.
		return data
	}
	return map[string][]byte{
		bareID:                   event("GET", session, token, ""),
		"ReadFunction":           event("GET", session, token, ""),
		"ActFunction":            event("POST", session+"/actions", token, `{"action":"check"}`),
		"MessageFunction":        event("POST", session+"/messages", token, `{"text":"Good luck."}`),
		"CreateSessionFunction":  event("POST", "/api/sessions", "", `{"game":"lucky-hand","seats":[{"name":"Ada"},{"name":"Ben"}]}`),
		"LobbyFunction":          event("POST", "/api/sessions/"+open.ID+"/join", "", `{"name":"Ben"}`),
		"TimeoutSweeperFunction": fmt.Appendf(nil, `{"session_id":%q,"at":%q}`, seating.ID, seating.Deadline.UTC().Format(time.RFC3339Nano)),
	}, nil
}

func startCold(stack *lambdastack.Stack, function string, event []byte) (coldStart, error) {
	if event == nil {
		return coldStart{}, fmt.Errorf("newEvents has no event for %s", function)
	}
	stack.Kill(function)
	defer stack.Kill(function)
	run := stack.Invoke(function, event)
	var reply events.APIGatewayV2HTTPResponse
	_ = json.Unmarshal(run.Reply, &reply) // The sweeper's is not HTTP.
	if run.Err != nil {
		return coldStart{}, fmt.Errorf("%s: %w", function, run.Err)
	}
	if reply.StatusCode >= http.StatusMultipleChoices || len(run.Calls) == 0 {
		return coldStart{}, fmt.Errorf("%s did not do its job: %s", function, run.Reply)
	}
	return coldStart{run.Calls[0].Ended.Sub(run.Began), run.Ended.Sub(run.Began), run.PeakMemory, len(run.Calls)}, nil
}

func median[T cmp.Ordered](starts []coldStart, field func(coldStart) T) T {
	var values []T
	for _, start := range starts {
		values = append(values, field(start))
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func printStarts(out io.Writer, config lambdastack.Config, starts map[string][]coldStart) error {
	start := func(s coldStart) float64 { return s.toFirstCall.Seconds() * 1000 }
	answer := func(s coldStart) float64 { return s.toAnswer.Seconds() * 1000 }
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\nbinary\tsize\tmemory\tstart\tof bare (target %.2f)\tfirst answer\tcalls\n", startTarget)
	for _, f := range config.Template.Functions {
		file, err := os.Stat(config.Binaries.Path(f))
		if err != nil {
			return err
		}
		own := starts[f.ID]
		ratio := median(own, start) / median(starts[bareID], start)
		fmt.Fprintf(table, "%s\t%.1f MB\t%.1f MB\t%.1f ms\t%.2f %s\t%.1f ms\t%d\n", path.Base(f.Package),
			float64(file.Size())/(1<<20), median(own, func(s coldStart) float64 { return float64(s.memory) / (1 << 20) }),
			median(own, start), ratio, verdict(ratio <= startTarget), median(own, answer), median(own, func(s coldStart) int { return s.calls }))
	}
	return table.Flush()
}
