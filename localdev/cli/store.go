package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/sqlite"
)

// addedStores is Config.Stores.
type addedStores = map[string]func(ctx context.Context, rest string) (arena.Store, error)

var builtInSchemes = []string{"sqlite", "dynamodb", "memory"}

func checkSchemes(added addedStores) error {
	for scheme, open := range added {
		switch {
		case slices.Contains(builtInSchemes, scheme):
			return fmt.Errorf("the store %q is built in, so give yours another scheme", scheme)
		case scheme == "" || strings.Contains(scheme, ":"):
			return fmt.Errorf("a store's scheme is a word with no colon, not %q", scheme)
		case open == nil:
			return fmt.Errorf("the store %q has no function to open it", scheme)
		}
	}
	return nil
}

type storeFlags struct {
	added       addedStores
	spec        string
	createTable bool
}

func (f *storeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spec, "store", "sqlite:parlor.db", "where games are kept: "+f.forms())
	cmd.Flags().BoolVar(&f.createTable, "create-table", false, "create the DynamoDB table if it does not exist")
}

func (f *storeFlags) forms() string {
	forms := "sqlite:FILE, dynamodb:TABLE"
	for _, scheme := range slices.Sorted(maps.Keys(f.added)) {
		forms += ", " + scheme + ":..."
	}
	return forms + " or memory"
}

// redacted is the store as logs and errors name it. The address of one that is
// not built in may hold a password.
func (f *storeFlags) redacted() string {
	if scheme, rest, _ := strings.Cut(f.spec, ":"); rest != "" && !slices.Contains(builtInSchemes, scheme) {
		return scheme + ":..."
	}
	return f.spec
}

// open returns the store, and the function that closes it.
func (f *storeFlags) open(ctx context.Context) (arena.Store, func() error, error) {
	switch kind, name, _ := strings.Cut(f.spec, ":"); {
	case f.createTable && kind != "dynamodb":
		return nil, nil, fmt.Errorf("--create-table needs --store dynamodb:TABLE, not %q", f.redacted())
	case f.spec == "memory":
		return memory.New(), nothingToClose, nil
	case kind == "dynamodb" && name != "":
		store, err := f.openDynamoDB(ctx, name)
		return store, nothingToClose, err
	case kind == "sqlite" && name != "":
		store, err := sqlite.Open(name)
		if err != nil {
			return nil, nil, err
		}
		return store, store.Close, nil
	case f.added[kind] != nil:
		store, err := f.added[kind](ctx, name)
		if err != nil {
			return nil, nil, fmt.Errorf("open the %s store: %w", kind, err)
		}
		if closer, ok := store.(io.Closer); ok {
			return store, closer.Close, nil
		}
		return store, nothingToClose, nil
	}
	return nil, nil, fmt.Errorf("--store must be %s, not %q", f.forms(), f.redacted())
}

func nothingToClose() error { return nil }

func (f *storeFlags) openDynamoDB(ctx context.Context, table string) (arena.Store, error) {
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the AWS settings: %w", err)
	}
	if settings.Region == "" {
		return nil, errors.New("--store dynamodb needs a region: set AWS_REGION, or name one in your AWS profile")
	}
	store := dynamodb.New(settings, table)
	if f.createTable {
		if err := store.CreateTable(ctx); err != nil {
			return nil, err
		}
	}
	// Asking what was due in 1970 reads nothing, but proves the table and the credentials.
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	for _, err := range store.Due(ctx, time.Unix(0, 0)) {
		if _, missing := errors.AsType[*types.ResourceNotFoundException](err); missing {
			return nil, fmt.Errorf("there is no DynamoDB table %s in %s; --create-table creates it", table, settings.Region)
		}
		if err != nil {
			return nil, err
		}
	}
	return store, nil
}
