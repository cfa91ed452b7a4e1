package dynamodb

import (
	"context"
	"fmt"
	"iter"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
)

// recordShards spreads a group, such as all the agents' keys, over partitions.
const recordShards = 4

func groupKey(group string, shard uint32) types.AttributeValue {
	return text(fmt.Sprintf("r#%s#%d", group, shard))
}

func recordKey(key arena.Key) item {
	return item{"pk": groupKey(key.Group, shardOf(key.Name, recordShards)), "sk": text(key.Name)}
}

// Get implements arena.Registry.
func (s *Store) Get(ctx context.Context, key arena.Key) (arena.Record, error) {
	reply, err := s.client.GetItem(ctx, &dynamodb.GetItemInput{TableName: s.table, Key: recordKey(key), ConsistentRead: new(true)})
	if err != nil || len(reply.Item) == 0 {
		return arena.Record{}, s.translate(err)
	}
	return s.decodeRecord(reply.Item)
}

func (s *Store) decodeRecord(it item) (arena.Record, error) {
	f := fieldsOf(it)
	record := arena.Record{Value: f.blob("d"), Version: int(f.number("q"))}
	return record, s.translate(f.err)
}

// Put implements arena.Registry. As in Append, a retry that finds its own write id succeeds.
func (s *Store) Put(ctx context.Context, key arena.Key, value []byte, version int) error {
	it := recordKey(key)
	it["v"], it["q"], it["w"], it["d"] = number(format), number(version+1), blob(newWriteID()), blob(value)
	condition, values := "attribute_not_exists(pk) OR w = :mine", item{":mine": it["w"]}
	if version > 0 {
		condition, values[":v"], values[":q"] = "(v <= :v AND q = :q) OR w = :mine", it["v"], number(version)
	}
	_, err := s.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName: s.table, Item: it, ConditionExpression: &condition, ExpressionAttributeValues: values,
	})
	return s.translate(err)
}

// Group implements arena.Registry.
func (s *Store) Group(ctx context.Context, group string) ([]arena.Record, error) {
	return inParallel(ctx, shardsOf(group), func(ctx context.Context, shard types.AttributeValue) (records []arena.Record, _ error) {
		for record, err := range s.recordsIn(ctx, shard) {
			if err != nil {
				return nil, err
			}
			records = append(records, record)
		}
		return records, nil
	})
}

// ScanGroup is Group for one too large to hold. It reads a page at a time.
func (s *Store) ScanGroup(ctx context.Context, group string) iter.Seq2[arena.Record, error] {
	return s.recordsIn(ctx, shardsOf(group)...)
}

func shardsOf(group string) []types.AttributeValue {
	shards := make([]types.AttributeValue, recordShards)
	for shard := range shards {
		shards[shard] = groupKey(group, uint32(shard))
	}
	return shards
}

func (s *Store) recordsIn(ctx context.Context, shards ...types.AttributeValue) iter.Seq2[arena.Record, error] {
	return func(yield func(arena.Record, error) bool) {
		for _, shard := range shards {
			query := dynamodb.QueryInput{KeyConditionExpression: new("pk = :pk"), ExpressionAttributeValues: item{":pk": shard}}
			for page, err := range s.pages(ctx, query) {
				if err != nil {
					yield(arena.Record{}, err)
					return
				}
				for _, it := range page {
					if record, err := s.decodeRecord(it); !yield(record, err) || err != nil {
						return
					}
				}
			}
		}
	}
}
