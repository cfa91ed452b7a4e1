package released

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/sqlite"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

// A durable store opens on a copy of some data, or on none. Dump ends its use.
type durable struct {
	name, file string
	open       func(t *testing.T, data []byte) (store arena.Store, dump func() []byte)
}

var durables = []durable{{"sqlite", "parlor.sqlite", openSQLite}, {"dynamodb", "items.jsonl", openDynamoDB}}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

func openSQLite(t *testing.T, data []byte) (arena.Store, func() []byte) {
	path := filepath.Join(t.TempDir(), "parlor.db")
	if data != nil {
		check(t, os.WriteFile(path, data, 0o600))
	}
	store, err := sqlite.Open(path)
	check(t, err)
	closed := false
	t.Cleanup(func() {
		if !closed {
			check(t, store.Close())
		}
	})
	return store, func() []byte {
		closed = true
		check(t, store.Close()) // This folds the write-ahead log into the file.
		return readFile(t, path)
	}
}

// openDynamoDB puts the items in the table that today's template deploys.
func openDynamoDB(t *testing.T, items []byte) (arena.Store, func() []byte) {
	template, err := lambdastack.Load(map[string]string{"Access": "open"})
	check(t, err)
	table, err := lambdastack.StartTable(template)
	check(t, err)
	t.Cleanup(table.Close)
	do := func(operation, field string, value []byte) []byte {
		status, _, reply, err := table.Do(operation, fmt.Appendf(nil, `{"TableName":%q,%q:%s}`, table.Name, field, value))
		if err != nil || status != http.StatusOK {
			t.Fatalf("%s: %v %s", operation, err, reply)
		}
		return reply
	}
	for item := range bytes.Lines(items) {
		do("PutItem", "Item", item)
	}
	return dynamodb.New(standin.Config(table.URL), table.Name), func() (dump []byte) {
		for from := []byte("null"); from != nil; {
			var page struct {
				Items            []json.RawMessage
				LastEvaluatedKey json.RawMessage
			}
			check(t, json.Unmarshal(do("Scan", "ExclusiveStartKey", from), &page))
			for _, item := range page.Items {
				dump = append(append(dump, item...), '\n')
			}
			from = page.LastEvaluatedKey
		}
		return dump
	}
}
