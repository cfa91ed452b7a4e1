package bargain

import (
	"fmt"

	"github.com/parlor/parlor/engine"
)

var kinds = [...]string{"apples", "books", "candles"}

// items has a number for each of the kinds: how many, or what one is worth.
type items [len(kinds)]int

// roll takes its numbers from labels such as "pool/apples".
func roll(table *engine.Table, prefix string, sides int) (rolled items) {
	for i, kind := range kinds {
		rolled[i] = table.Roll(prefix+"/"+kind, sides)
	}
	return rolled
}

func itemsOf(args engine.Args) (counts items) {
	for i, kind := range kinds {
		counts[i] = args[kind]
	}
	return counts
}

func (it items) args() engine.Args {
	args := engine.Args{}
	for i, kind := range kinds {
		args[kind] = it[i]
	}
	return args
}

func (it items) without(taken items) items {
	for i := range it {
		it[i] -= taken[i]
	}
	return it
}

func (it items) worth(values items) (coins int) {
	for i := range it {
		coins += it[i] * values[i]
	}
	return coins
}

func (it items) String() string {
	return fmt.Sprintf("apples %d, books %d, candles %d", it[0], it[1], it[2])
}
