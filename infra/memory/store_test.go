package memory_test

import (
	"testing"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/infra/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(*testing.T) arena.Store { return memory.New() })
}
