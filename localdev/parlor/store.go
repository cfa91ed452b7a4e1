package main

import (
	"context"
	"errors"
	"fmt"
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

const storeForms = "sqlite:FILE, dynamodb:TABLE or memory"

type storeFlags struct {
	spec        string
	createTable bool
}

func (f *storeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spec, "store", "sqlite:parlor.db", "where games are kept: "+storeForms)
	cmd.Flags().BoolVar(&f.createTable, "create-table", false, "create the DynamoDB table if it does not exist")
}

// open returns the store, and the function that closes it.
func (f *storeFlags) open(ctx context.Context) (arena.Store, func() error, error) {
	switch kind, name, _ := strings.Cut(f.spec, ":"); {
	case f.createTable && kind != "dynamodb":
		return nil, nil, fmt.Errorf("--create-table needs --store dynamodb:TABLE, not %q", f.spec)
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
	}
	return nil, nil, fmt.Errorf("--store must be %s, not %q", storeForms, f.spec)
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
