package dynamodb_test

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/infra/storetest"
)

// endpoint is the dynalite that all the tests share, each with its own table.
var endpoint string

func TestMain(m *testing.M) {
	url, stop, err := standin.StartDynamoDB()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer stop()
	endpoint = url
	m.Run()
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTable(t testing.TB) string {
	t.Helper()
	name := rand.Text()
	ok(t, dynamodb.New(standin.Config(endpoint), name).CreateTable(t.Context()))
	return name
}

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) arena.Store { return dynamodb.New(standin.Config(endpoint), newTable(t)) })
}

func TestConformanceWhenEveryFirstPageIsEmpty(t *testing.T) {
	storetest.Run(t, func(t *testing.T) arena.Store {
		r := newRig(t)
		r.proxy.Inject(func(call standin.Call) standin.Fault {
			if call.Operation == "Query" && !strings.Contains(string(call.Request), "ExclusiveStartKey") {
				return standin.EmptyPage
			}
			return standin.NoFault
		})
		return r.store
	})
}

func TestAMissingTableIsNamed(t *testing.T) {
	_, err := dynamodb.New(standin.Config(endpoint), "absent").Load(t.Context(), "a", 0)
	wantFailure(t, err, "table absent does not exist in us-east-1")
}

// rig is a table, with one store that reaches it through a proxy and one that does not.
type rig struct {
	table         string
	proxy         *standin.Proxy
	store, direct *dynamodb.Store
}

func newRig(t *testing.T) rig {
	t.Helper()
	table, proxy := newTable(t), standin.StartProxy(endpoint)
	t.Cleanup(proxy.Close)
	return rig{table, proxy, dynamodb.New(standin.Config(proxy.URL), table), dynamodb.New(standin.Config(endpoint), table)}
}

// spoilOnce injects a fault into the next call of an operation, and runs
// meanwhile just before the attempt that follows it.
func (r rig) spoilOnce(operation string, fault standin.Fault, meanwhile func()) {
	attempts := 0
	r.proxy.Inject(func(call standin.Call) standin.Fault {
		if call.Operation != operation {
			return standin.NoFault
		}
		if attempts++; attempts == 1 {
			return fault
		}
		if attempts == 2 {
			meanwhile()
		}
		return standin.NoFault
	})
}

// itemsRead returns how many items the queries since the last count have read.
func (r rig) itemsRead(t *testing.T) (items int) {
	t.Helper()
	for _, call := range r.proxy.TakeCalls() {
		var reply struct{ ScannedCount int }
		ok(t, json.Unmarshal(call.Reply, &reply))
		items += reply.ScannedCount
	}
	return items
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%.2000s", what, diff)
	}
}

// wantFailure wants an error that is no answer, and so becomes a 503.
func wantFailure(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || errors.Is(err, arena.ErrConflict) || errors.Is(err, arena.ErrNotFound) || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want a failure with %q", err, words)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(second int) time.Time { return time.Unix(1_900_000_000+int64(second), 0).UTC() }

func listing(id string, seq int, status string, agents ...string) arena.Listing {
	return arena.Listing{
		ID: id, Game: "chess", Status: status, CreatedAt: at(0), Seq: seq, Listed: true, Agents: agents,
		Summary: fmt.Appendf(nil, "%s at %d", id, seq),
	}
}

func commit(first, length int) arena.Commit {
	c := arena.Commit{SessionID: "a", FirstSeq: first, Snapshot: fmt.Append(nil, "at ", first+length-1)}
	for i := range length {
		c.Steps = append(c.Steps, fmt.Append(nil, "step ", first+i))
	}
	return c
}
