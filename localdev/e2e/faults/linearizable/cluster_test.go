package linearizable

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
	"github.com/parlor/parlor/localdev/internal/server"
)

// cluster is two servers and the Lambda functions, which all reach one table
// through one proxy.
type cluster struct {
	stack *lambdastack.Stack
	proxy *standin.Proxy
	urls  map[string]string

	mu     sync.Mutex
	random *rand.Rand
	seen   map[string]int
}

var entrances = []string{"one server", "another server", "Lambda"}

const (
	operatorKey = "the-operator-key-of-the-cluster"

	// Only the Lambda functions have limits here.
	mostTables, mostCreates = 3, 8
)

func startCluster(t *testing.T, seed uint64) *cluster {
	c := &cluster{urls: map[string]string{}, random: rand.New(rand.NewPCG(seed, 0)), seen: map[string]int{}}
	access, err := arena.ParseAccess("open", operatorKey)
	if err != nil {
		t.Fatal(err)
	}
	template, err := lambdastack.Load(map[string]string{
		"Access": "open", "OperatorKey": operatorKey, "Webhooks": "any",
		"Limits": fmt.Sprintf("tables=%d,creates=%d/d,crowd=off", mostTables, mostCreates),
	})
	if err != nil {
		t.Fatal(err)
	}
	c.stack, err = lambdastack.Start(lambdastack.Config{
		Template: template, Binaries: binaries, Refuse: c.killMidWrite,
		Detour: func(table string) string {
			c.proxy = standin.StartProxy(table)
			t.Cleanup(c.proxy.Close)
			return c.proxy.URL
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.stack.Close)
	c.urls["Lambda"] = c.stack.URL
	for _, name := range entrances[:2] {
		s, err := server.Start(server.Config{
			Addr: "127.0.0.1:0", Games: games.All(), Log: slog.New(slog.DiscardHandler), Access: access, Webhooks: webhook.Any,
			Store: dynamodb.New(standin.Config(c.proxy.URL), c.stack.Table.Name),
		})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		c.urls[name] = s.URL
	}
	c.proxy.Inject(c.chooseFault)
	return c
}

func (c *cluster) count(event string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen[event]++
}

func (c *cluster) pick(n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.random.IntN(n)
}

func (c *cluster) oneIn(n int) bool { return c.pick(n) == 0 }

// writes reports whether a request puts or updates an item whose key begins like this.
func writes(request []byte, prefix string) bool {
	var write struct {
		Item, Key        struct{ PK struct{ S string } }
		UpdateExpression string
	}
	return json.Unmarshal(request, &write) == nil &&
		(strings.HasPrefix(write.Item.PK.S, prefix) || write.UpdateExpression != "" && strings.HasPrefix(write.Key.PK.S, prefix))
}

func isCommit(request []byte) bool { return writes(request, "c#") }
func isRecord(request []byte) bool { return writes(request, "r#") }
func isCount(request []byte) bool  { return writes(request, "q#") }

func (c *cluster) chooseFault(call standin.Call) standin.Fault {
	switch commit := isCommit(call.Request); {
	case c.oneIn(15):
		c.count("throttled call")
		return standin.Throttle
	case commit && c.oneIn(6):
		c.count("lost reply to a commit")
		return standin.LoseReply
	case isRecord(call.Request) && c.oneIn(6):
		c.count("lost reply to a record")
		return standin.LoseReply
	case isCount(call.Request) && c.oneIn(6):
		c.count("lost reply to a count")
		return standin.LoseReply
	case c.oneIn(40):
		c.count("reply cut short")
		return standin.CutReply
	}
	return standin.NoFault
}

// killMidWrite kills a function whose write is on its way, and lets the write go on.
func (c *cluster) killMidWrite(call lambdastack.Call) (refuse bool) {
	if (isCommit(call.Request) || isRecord(call.Request)) && c.oneIn(6) {
		c.count("killed Lambda")
		c.stack.Kill(call.Function)
	}
	return false
}

// sweep looks a little ahead, or the servers' timers would leave it nothing to wake.
func (c *cluster) sweep() {
	run := c.stack.Invoke("TimeoutSweeperFunction", []byte(`{"sweep":true,"grace_seconds":-1}`))
	if slices.ContainsFunc(run.Calls, func(call lambdastack.Call) bool { return call.Action == "dynamodb:UpdateItem" }) {
		c.count("sweep that woke a table")
	}
}

func (c *cluster) countLostRaces() {
	for _, call := range c.proxy.TakeCalls() {
		if bytes.Contains(call.Reply, []byte("ConditionalCheckFailed")) && isCommit(call.Request) {
			c.count("commit that lost a race")
		}
	}
}

// withoutCondition lets a commit, or a record of the registry, overwrite another.
func withoutCondition(call standin.Call) []byte {
	var request map[string]json.RawMessage
	if !isCommit(call.Request) && !isRecord(call.Request) || json.Unmarshal(call.Request, &request) != nil {
		return call.Request
	}
	delete(request, "ConditionExpression")
	delete(request, "ExpressionAttributeValues")
	edited, _ := json.Marshal(request) // It was decoded just now.
	return edited
}
