package dynamodb

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
)

// Open implements arena.Index.
func (s *Store) Open(ctx context.Context, listing arena.Listing, wake time.Time) error {
	it := encodeListing(listing)
	maps.Copy(it, listingKey(listing.ID))
	it["wake_shard"], it["wake_at"] = wakeShard(shardOf(listing.ID, wakeShards)), number(wake.UnixMilli())
	_, err := s.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName: s.table, Item: it, ConditionExpression: new("attribute_not_exists(pk)"),
	})
	if err = s.translate(err); errors.Is(err, arena.ErrConflict) {
		// The call that stored it may have died before it wrote the agents' rows.
		var stored storedListing
		stored, err = s.findListing(ctx, listing.ID)
		listing = stored.Listing
	}
	if err != nil {
		return err
	}
	return s.putRows(ctx, listing)
}

// Update implements arena.Index.
func (s *Store) Update(ctx context.Context, listing arena.Listing) error {
	return s.replace(ctx, listing, wakeChange{})
}

// Rearm implements arena.Index.
func (s *Store) Rearm(ctx context.Context, listing arena.Listing, from, to time.Time) error {
	return s.replace(ctx, listing, wakeChange{writeID: newWriteID(), from: from, to: to})
}

// Retire implements arena.Index.
func (s *Store) Retire(ctx context.Context, listing arena.Listing) error {
	return s.replace(ctx, listing, wakeChange{remove: true})
}

// wakeChange is what a write does to the wake-up: remove it, move it if writeID is set, or else nothing.
type wakeChange struct {
	remove   bool
	writeID  []byte
	from, to time.Time
}

// replace writes the agents' rows before the listing. Once a listing has lost its
// wake-up, nothing would come back to write them after a crash.
func (s *Store) replace(ctx context.Context, listing arena.Listing, wake wakeChange) error {
	if err := s.putRows(ctx, listing); err != nil {
		return err
	}
	reply, err := s.client.UpdateItem(ctx, s.replacement(listing, wake))
	if err = s.translate(err); err == nil {
		if old, err := s.decodeListing(reply.Attributes); err == nil {
			s.dropRows(ctx, old.Listing, listing)
		}
		return nil
	}
	if !errors.Is(err, arena.ErrConflict) {
		return err
	}
	// The cause may be a rival, a newer format, or this write's own lost attempt.
	stored, err := s.findListing(ctx, listing.ID)
	if err != nil {
		return err
	}
	s.dropRows(ctx, listing, stored.Listing)
	if wake.writeID != nil && bytes.Equal(stored.rearmedBy, wake.writeID) {
		return nil
	}
	return arena.ErrConflict
}

func (s *Store) replacement(listing arena.Listing, wake wakeChange) *dynamodb.UpdateItemInput {
	condition, values, changed := "v <= :v AND q <= :q", item{}, encodeListing(listing)
	var set, remove []string
	if wake.writeID != nil {
		condition += " AND wake_at = :from"
		values[":from"], changed["wake_at"], changed["w"] = number(wake.from.UnixMilli()), number(wake.to.UnixMilli()), blob(wake.writeID)
	}
	if wake.remove {
		remove = append(remove, "wake_shard", "wake_at")
	}
	if !listing.Listed {
		remove = append(remove, "#list", "list_at")
	}
	for name, value := range changed {
		values[":"+name] = value
		if name == "list" { // It is a reserved word.
			set = append(set, "#list = :list")
		} else {
			set = append(set, name+" = :"+name)
		}
	}
	update := "SET " + strings.Join(set, ", ")
	if len(remove) > 0 {
		update += " REMOVE " + strings.Join(remove, ", ")
	}
	return &dynamodb.UpdateItemInput{
		TableName: s.table, Key: listingKey(listing.ID), UpdateExpression: &update, ConditionExpression: &condition,
		ExpressionAttributeNames: map[string]string{"#list": "list"}, ExpressionAttributeValues: values,
		ReturnValues: types.ReturnValueAllOld,
	}
}

// Forget implements arena.Index.
func (s *Store) Forget(ctx context.Context, sessionID string) error {
	stored, err := s.findListing(ctx, sessionID)
	if err != nil || stored.ID == "" {
		return err
	}
	// The rows go first, since nothing would come back for them afterwards.
	s.dropRows(ctx, stored.Listing, arena.Listing{})
	_, err = s.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{
		TableName: s.table, Key: listingKey(sessionID),
		ConditionExpression: new("attribute_not_exists(pk) OR v <= :v"), ExpressionAttributeValues: item{":v": number(format)},
	})
	return s.translate(err)
}
