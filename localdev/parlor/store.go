package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/sqlite"
)

const storeForms = "sqlite:FILE or memory"

type storeFlags struct {
	spec string
}

func (f *storeFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spec, "store", "sqlite:parlor.db", "where games are kept: "+storeForms)
}

// open returns the store, and the function that closes it.
func (f *storeFlags) open(context.Context) (arena.Store, func() error, error) {
	switch kind, name, _ := strings.Cut(f.spec, ":"); {
	case f.spec == "memory":
		return memory.New(), func() error { return nil }, nil
	case kind == "sqlite" && name != "":
		store, err := sqlite.Open(name)
		if err != nil {
			return nil, nil, err
		}
		return store, store.Close, nil
	}
	return nil, nil, fmt.Errorf("--store must be %s, not %q", storeForms, f.spec)
}
