package dynamodb

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/internal/shelf"
)

// agentRow puts a session in one of an agent's lists, which are called shelves. It only
// points at the listing, which a reader checks, so a stale row does no harm. No row is
// ever missing: it is written before the listing moves to its shelf, and deleted only
// once the listing has a higher seq, after which no write that needs it can succeed.
type agentRow struct {
	arena.Position
	shelf shelf.Key
}

// maxKeyBytes is DynamoDB's limit on a partition key.
const maxKeyBytes = 2048

func shelfKey(key shelf.Key) string {
	return fmt.Sprintf("a#%s#%s#%t#%s", key.Game, key.Status, key.Listed, key.Agent)
}

func (r agentRow) key() item {
	return item{"pk": text(shelfKey(r.shelf)), "sk": text(positionKey(r.Position))}
}

func rowsOf(listing arena.Listing) (rows []agentRow) {
	for _, key := range shelf.Holding(listing) {
		if key.Agent != "" {
			rows = append(rows, agentRow{positionOf(listing), key})
		}
	}
	return rows
}

func (s *Store) putRows(ctx context.Context, listing arena.Listing) error {
	_, err := inParallel(ctx, rowsOf(listing), func(ctx context.Context, r agentRow) ([]struct{}, error) {
		it := r.key()
		it["v"], it["q"] = number(format), number(listing.Seq)
		_, err := s.client.PutItem(ctx, &dynamodb.PutItemInput{
			TableName: s.table, Item: it,
			ConditionExpression:       new("attribute_not_exists(pk) OR (v <= :v AND q <= :q)"),
			ExpressionAttributeValues: item{":v": it["v"], ":q": it["q"]},
		})
		if err = s.translate(err); errors.Is(err, arena.ErrConflict) { // A later write has put it there.
			return nil, nil
		}
		return nil, err
	})
	return err
}

// dropRows deletes the rows of a past listing that the current one has no use for.
func (s *Store) dropRows(ctx context.Context, past, current arena.Listing) {
	_, _ = inParallel(ctx, rowsOf(past), func(ctx context.Context, r agentRow) ([]struct{}, error) {
		s.dropIfStale(ctx, r, current)
		return nil, nil
	})
}

// dropIfStale takes the zero listing to mean that there is none. A failure
// leaves the row to the next list that meets it.
func (s *Store) dropIfStale(ctx context.Context, r agentRow, current arena.Listing) {
	if slices.Contains(shelf.Holding(current), r.shelf) {
		return
	}
	if current.ID == "" {
		current.Seq = math.MaxInt
	}
	_, _ = s.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{
		TableName: s.table, Key: r.key(), ConditionExpression: new("v <= :v AND q < :q"),
		ExpressionAttributeValues: item{":v": number(format), ":q": number(current.Seq)},
	})
}

// listAgents reads on for as long as stale rows leave the page short.
func (s *Store) listAgents(ctx context.Context, filter arena.Filter) (page []arena.Listing, _ error) {
	shelves := shelf.Matching(filter)
	for before := filter.Before; len(page) < filter.Limit; {
		want := filter.Limit - len(page)
		sessions, err := s.newestRows(ctx, shelves, before, want)
		if err != nil {
			return nil, err
		}
		listings, err := inParallel(ctx, sessions, func(ctx context.Context, rows []agentRow) ([]arena.Listing, error) {
			return s.listingOfRows(ctx, rows, shelves)
		})
		if err != nil {
			return nil, err
		}
		if page = append(page, listings...); len(sessions) < want {
			break
		}
		before = sessions[want-1][0].Position
	}
	return page, nil
}

// newestRows returns the rows of up to count sessions, newest first.
func (s *Store) newestRows(ctx context.Context, shelves []shelf.Key, before arena.Position, count int) (sessions [][]agentRow, _ error) {
	rows, err := inParallel(ctx, shelves, func(ctx context.Context, key shelf.Key) ([]agentRow, error) {
		return s.readShelf(ctx, key, before, count)
	})
	slices.SortFunc(rows, func(a, b agentRow) int { return shelf.Compare(b.Position, a.Position) })
	for i, r := range rows {
		if i == 0 || shelf.Compare(r.Position, rows[i-1].Position) != 0 {
			sessions = append(sessions, nil)
		}
		sessions[len(sessions)-1] = append(sessions[len(sessions)-1], r)
	}
	return sessions[:min(count, len(sessions))], err
}

func (s *Store) readShelf(ctx context.Context, key shelf.Key, before arena.Position, count int) (rows []agentRow, _ error) {
	if len(shelfKey(key)) > maxKeyBytes { // No agent has such a name.
		return nil, nil
	}
	items, err := s.lastItems(ctx, count, dynamodb.QueryInput{
		KeyConditionExpression:    new("pk = :pk AND sk < :end"),
		ExpressionAttributeValues: item{":pk": text(shelfKey(key)), ":end": text(pageEnd(before))},
	})
	for _, it := range items {
		f := fieldsOf(it)
		millis, id, _ := strings.Cut(f.text("sk"), "#")
		rows = append(rows, agentRow{arena.Position{CreatedAt: time.UnixMilli(f.parse("sk", millis)), ID: id}, key})
		if f.err != nil {
			return nil, s.translate(f.err)
		}
	}
	return rows, err
}

// listingOfRows returns the listing that one session's rows point at, if it stands on
// one of the shelves.
func (s *Store) listingOfRows(ctx context.Context, rows []agentRow, shelves []shelf.Key) ([]arena.Listing, error) {
	stored, err := s.findListing(ctx, rows[0].ID)
	if err != nil {
		return nil, err
	}
	if shelf.Compare(positionOf(stored.Listing), rows[0].Position) != 0 { // It was forgotten, and perhaps opened anew.
		stored = storedListing{}
	}
	for _, r := range rows {
		s.dropIfStale(ctx, r, stored.Listing)
	}
	for _, key := range shelf.Holding(stored.Listing) {
		if slices.Contains(shelves, key) {
			return []arena.Listing{stored.Listing}, nil
		}
	}
	return nil, nil
}
