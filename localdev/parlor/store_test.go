package main

import (
	"strings"
	"testing"

	"github.com/parlor/parlor/infra/standin"
)

func TestServeOnDynamoDBNeedsARegionAndATable(t *testing.T) {
	endpoint, stop, err := standin.StartDynamoDB()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	for _, setting := range append(standin.Env(endpoint), "AWS_ENDPOINT_URL_DYNAMODB="+endpoint, "AWS_PROFILE=", "PARLOR_ACCESS=open") {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	// The address is bad, so a server whose store has opened stops there.
	wantError := func(want string, args ...string) {
		t.Helper()
		if _, err := run(t, append([]string{"serve", "--addr", "127.0.0.1:-1"}, args...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("serve %v gave %v, want an error with %q", args, err, want)
		}
	}
	wantError("--store must be", "--store", "dynamodb:")
	wantError("--create-table needs --store dynamodb", "--store", "memory", "--create-table")
	wantError("no DynamoDB table games in us-east-1; --create-table", "--store", "dynamodb:games")
	wantError("cannot listen", "--store", "dynamodb:games", "--create-table")
	wantError("cannot listen", "--store", "dynamodb:games", "--create-table")
	wantError("cannot listen", "--store", "dynamodb:games")

	t.Setenv("AWS_REGION", "")
	t.Setenv("AWS_DEFAULT_REGION", "")
	wantError("set AWS_REGION", "--store", "dynamodb:games")
}
