package dynamodb

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
)

const (
	listingPrefix  = "l#"
	listingSortKey = "l"
)

// storedListing is a listing as it is stored.
type storedListing struct {
	arena.Listing
	rearmedBy []byte // The write id of the last Rearm.
}

func listingKey(sessionID string) item {
	return item{"pk": text(listingPrefix + sessionID), "sk": text(listingSortKey)}
}

// encodeListing returns a listing's attributes, less its key and its wake-up.
// Only a listed one has the keys of the index of lists.
func encodeListing(listing arena.Listing) item {
	agents, _ := json.Marshal(listing.Agents) // Strings always marshal.
	it := item{
		"v": number(format), "q": number(listing.Seq), "g": text(listing.Game), "s": text(listing.Status),
		"t": number(listing.CreatedAt.UnixMilli()), "a": text(string(agents)), "d": blob(listing.Summary),
	}
	if listing.Listed {
		it["list"] = text(listKey(listing.Game, listing.Status, shardOf(listing.ID, listShards)))
		it["list_at"] = text(positionKey(positionOf(listing)))
	}
	return it
}

func (s *Store) decodeListing(it item) (storedListing, error) {
	f := fieldsOf(it)
	e := storedListing{Listing: arena.Listing{
		ID: strings.TrimPrefix(f.text("pk"), listingPrefix), Game: f.text("g"), Status: f.text("s"),
		CreatedAt: f.time("t"), Seq: int(f.number("q")), Listed: it["list"] != nil, Summary: f.blob("d"),
	}}
	f.require("a", json.Unmarshal([]byte(f.text("a")), &e.Agents) == nil)
	if id, ok := it["w"].(*types.AttributeValueMemberB); ok {
		e.rearmedBy = id.Value
	}
	return e, s.translate(f.err)
}

// Listing implements arena.Index.
func (s *Store) Listing(ctx context.Context, sessionID string) (arena.Listing, error) {
	stored, err := s.findListing(ctx, sessionID)
	if err == nil && stored.ID == "" {
		err = arena.ErrNotFound
	}
	return stored.Listing, err
}

// findListing returns the zero value if there is none. It is a query, since the functions'
// roles allow GetItem only in the registry.
func (s *Store) findListing(ctx context.Context, sessionID string) (storedListing, error) {
	items, err := s.lastItems(ctx, 1, dynamodb.QueryInput{
		KeyConditionExpression: new("pk = :pk AND sk = :sk"), ExpressionAttributeValues: item{
			":pk": text(listingPrefix + sessionID), ":sk": text(listingSortKey),
		},
	})
	if len(items) == 0 {
		return storedListing{}, err
	}
	return s.decodeListing(items[0])
}
