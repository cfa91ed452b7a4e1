package dynamodb

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/internal/shelf"
)

// listShards is small because each game and status has shards of its own, and a
// page queries them all.
const listShards = 2

func listKey(game, status string, shard uint32) string {
	return fmt.Sprintf("%s#%s#%d", game, status, shard)
}

func positionOf(listing arena.Listing) arena.Position {
	return arena.Position{CreatedAt: listing.CreatedAt, ID: listing.ID}
}

// positionKey sorts as shelf.Compare does.
func positionKey(position arena.Position) string {
	return fmt.Sprintf("%013d#%s", position.CreatedAt.UnixMilli(), position.ID)
}

// pageEnd returns the key below which a page lies.
func pageEnd(before arena.Position) string {
	if before.CreatedAt.IsZero() {
		return "~" // It sorts after every digit.
	}
	return positionKey(before)
}

// List implements arena.Index. An agent's list is consistent; everyone's may lag.
func (s *Store) List(ctx context.Context, filter arena.Filter) ([]arena.Listing, error) {
	if filter.Limit <= 0 {
		return nil, nil
	}
	if filter.Agent != "" {
		return s.listAgents(ctx, filter)
	}
	var keys []string
	for _, key := range shelf.Matching(filter) {
		for shard := range uint32(listShards) {
			keys = append(keys, listKey(key.Game, key.Status, shard))
		}
	}
	listings, err := inParallel(ctx, keys, func(ctx context.Context, key string) ([]arena.Listing, error) {
		return s.readList(ctx, key, filter)
	})
	// The index may show a listing under its old status as well as its new one.
	slices.SortFunc(listings, func(a, b arena.Listing) int {
		return cmp.Or(shelf.Compare(positionOf(b), positionOf(a)), cmp.Compare(b.Seq, a.Seq))
	})
	listings = slices.CompactFunc(listings, func(a, b arena.Listing) bool { return a.ID == b.ID })
	return listings[:min(filter.Limit, len(listings))], err
}

func (s *Store) readList(ctx context.Context, key string, filter arena.Filter) (listings []arena.Listing, _ error) {
	items, err := s.lastItems(ctx, filter.Limit, dynamodb.QueryInput{
		IndexName:                 new(listsIndex),
		KeyConditionExpression:    new("#list = :list AND list_at < :end"),
		ExpressionAttributeNames:  map[string]string{"#list": "list"},
		ExpressionAttributeValues: item{":list": text(key), ":end": text(pageEnd(filter.Before))},
	})
	for _, it := range items {
		stored, err := s.decodeListing(it)
		if err != nil {
			return nil, err
		}
		listings = append(listings, stored.Listing)
	}
	return listings, err
}
