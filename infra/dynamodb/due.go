package dynamodb

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine/arena"
)

// wakeShards is small because even an idle sweep queries them all.
const wakeShards = 4

func wakeShard(shard uint32) types.AttributeValue { return text(fmt.Sprint(shard)) }

// Due implements arena.Index. It reads all before it yields any, so that the
// caller's writes cannot move a wake-up into a page that is yet to be read. A
// shard that fails does not hold back the others' wake-ups.
func (s *Store) Due(ctx context.Context, until time.Time) iter.Seq2[arena.Alarm, error] {
	return func(yield func(arena.Alarm, error) bool) {
		var (
			due    [wakeShards][]arena.Alarm
			shards errgroup.Group
		)
		for shard := range uint32(wakeShards) {
			shards.Go(func() (err error) {
				due[shard], err = s.dueIn(ctx, shard, until)
				return err
			})
		}
		err := shards.Wait()
		for _, alarm := range slices.Concat(due[:]...) {
			if !yield(alarm, nil) {
				return
			}
		}
		if err != nil {
			yield(arena.Alarm{}, err)
		}
	}
}

func (s *Store) dueIn(ctx context.Context, shard uint32, until time.Time) (due []arena.Alarm, _ error) {
	for page, err := range s.pages(ctx, dynamodb.QueryInput{
		IndexName:                 new(wakesIndex),
		KeyConditionExpression:    new("wake_shard = :shard AND wake_at <= :until"),
		ExpressionAttributeValues: item{":shard": wakeShard(shard), ":until": number(until.UnixMilli())},
	}) {
		if err != nil {
			return due, err
		}
		for _, keys := range page {
			f := fields{item: keys}
			due = append(due, arena.Alarm{SessionID: strings.TrimPrefix(f.text("pk"), listingPrefix), At: f.time("wake_at")})
		}
	}
	return due, nil
}
