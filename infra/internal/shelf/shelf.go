// Package shelf files listings so that a list reads only what it may return.
// A listing stands on a few shelves, each in order of creation, and a filter
// merges the ends of a few.
package shelf

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/engine/arena"
)

// Key names a shelf. The shelves with no Agent hold every listed session.
type Key struct {
	Agent, Game, Status string
	Listed              bool
}

// Holding returns the shelves on which a listing stands.
func Holding(listing arena.Listing) []Key {
	agents := slices.Clone(listing.Agents)
	if listing.Listed {
		agents = append(agents, "")
	}
	var keys []Key
	for _, agent := range distinct(agents) {
		keys = append(keys, Key{agent, listing.Game, listing.Status, listing.Listed})
	}
	return keys
}

// Matching returns the shelves that hold what a filter picks. No listing stands
// on two of them.
func Matching(filter arena.Filter) []Key {
	var keys []Key
	for _, game := range distinct(filter.Games) {
		for _, status := range distinct(filter.Statuses) {
			keys = append(keys, Key{filter.Agent, game, status, true})
			if filter.Agent != "" && filter.Unlisted {
				keys = append(keys, Key{filter.Agent, game, status, false})
			}
		}
	}
	return keys
}

// Compare orders positions, oldest first.
func Compare(a, b arena.Position) int {
	return cmp.Or(cmp.Compare(a.CreatedAt.UnixMilli(), b.CreatedAt.UnixMilli()), cmp.Compare(a.ID, b.ID))
}

// Newest reorders the positions taken from several shelves, and returns a page of them.
func Newest(positions []arena.Position, limit int) []arena.Position {
	slices.SortFunc(positions, func(a, b arena.Position) int { return Compare(b, a) })
	return positions[:min(max(limit, 0), len(positions))]
}

func distinct(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
