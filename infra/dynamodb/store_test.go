package dynamodb_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"testing"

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
