package cli

import (
	"context"
	"errors"
	"iter"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/standin"
)

func TestServeOnDynamoDBNeedsARegionAndATable(t *testing.T) {
	endpoint := standin.DynamoDB(t)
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

// outsideStore stops the server once that has swept it.
type outsideStore struct {
	arena.Store
	stop   func()
	closed bool
}

func (s *outsideStore) Due(ctx context.Context, now time.Time) iter.Seq2[arena.Alarm, error] {
	s.stop()
	return s.Store.Due(ctx, now)
}

func (s *outsideStore) Close() error {
	s.closed = true
	return nil
}

func TestServeUsesAndClosesAStoreFromOutside(t *testing.T) {
	t.Setenv("PARLOR_ACCESS", "open")
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	store := &outsideStore{Store: memory.New(), stop: stop}
	config := Config{Games: builtIn.Games, Stores: addedStores{
		"vault": func(_ context.Context, rest string) (arena.Store, error) {
			if rest != "//me:hunter2@cellar" {
				return nil, errors.New("no such cellar")
			}
			return store, nil
		},
	}}
	var log strings.Builder
	root := command(t, config)
	root.SetErr(&log)
	root.SetArgs([]string{"serve", "--addr", "127.0.0.1:0", "--store", "vault://me:hunter2@cellar"})
	must(t, root.ExecuteContext(ctx))
	if !errors.Is(ctx.Err(), context.Canceled) || !store.closed {
		t.Errorf("the server ended by %v, and its store is closed: %v", ctx.Err(), store.closed)
	}
	if !strings.Contains(log.String(), "store=vault:...") || strings.Contains(log.String(), "hunter2") {
		t.Errorf("the log should name the scheme alone:\n%s", &log)
	}

	const forms = "sqlite:FILE, dynamodb:TABLE, vault:... or memory"
	if help, _ := runWith(t, config, "serve", "--help"); !strings.Contains(help, forms) {
		t.Errorf("the help lacks %q:\n%s", forms, help)
	}
	for spec, want := range map[string]string{
		"valt://me:hunter2@cellar": "--store must be " + forms + `, not "valt:..."`,
		"vault:attic":              "open the vault store: no such cellar",
	} {
		if _, err := runWith(t, config, "serve", "--store", spec); err == nil || err.Error() != want {
			t.Errorf("--store %s gave %v, want %q", spec, err, want)
		}
	}
}

func TestABadConfigIsRefusedWithItsCause(t *testing.T) {
	open := func(context.Context, string) (arena.Store, error) { return memory.New(), nil }
	for want, config := range map[string]Config{
		"empty":       {},
		"twice":       {Games: append(games.All(), games.All()[0])},
		"built in":    {Games: builtIn.Games, Stores: addedStores{"sqlite": open}},
		"no colon":    {Games: builtIn.Games, Stores: addedStores{"vault:": open}},
		"no function": {Games: builtIn.Games, Stores: addedStores{"vault": nil}},
	} {
		if _, err := rootCommand(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
