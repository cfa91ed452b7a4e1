package dynamodb

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
)

const (
	journalPrefix = "c#"

	maxSeq       = 9_999_999_999
	maxPageSteps = 1024
)

func journalKey(sessionID string) types.AttributeValue { return text(journalPrefix + sessionID) }

func seqKey(seq int) types.AttributeValue {
	return text(fmt.Sprintf("%010d", min(int64(seq), maxSeq)))
}

// Append implements arena.Journal. If a reply is lost, the SDK's next attempt
// finds its own write id and stores the same item again.
func (s *Store) Append(ctx context.Context, commit arena.Commit) error {
	mine := blob(newWriteID())
	_, err := s.client.PutItem(ctx, &dynamodb.PutItemInput{
		TableName: s.table,
		Item: item{
			"pk": journalKey(commit.SessionID), "sk": seqKey(commit.FirstSeq), "v": number(format), "w": mine,
			"d": blob(deflate(append([][]byte{commit.Snapshot}, commit.Steps...))),
		},
		ConditionExpression:       new("attribute_not_exists(pk) OR w = :mine"),
		ExpressionAttributeValues: item{":mine": mine},
	})
	return s.translate(err)
}

func decodeCommit(it item) (arena.Commit, error) {
	f := fieldsOf(it)
	first, parts := f.parse("sk", f.text("sk")), inflate(f.blob("d"))
	if f.require("d", len(parts) > 0); f.err != nil {
		return arena.Commit{}, f.err
	}
	return arena.Commit{SessionID: strings.TrimPrefix(f.text("pk"), journalPrefix), FirstSeq: int(first), Snapshot: parts[0], Steps: parts[1:]}, nil
}

// seqsBetween asks for the commits, or the blocks, that begin from one seq to another.
func seqsBetween(key types.AttributeValue, from, to int) dynamodb.QueryInput {
	return dynamodb.QueryInput{
		KeyConditionExpression:    new("pk = :pk AND sk BETWEEN :from AND :to"),
		ExpressionAttributeValues: item{":pk": key, ":from": seqKey(from), ":to": seqKey(to)},
	}
}

// Load implements arena.Journal. A poll that finds no news reads no item.
func (s *Store) Load(ctx context.Context, sessionID string, have int) ([]byte, error) {
	newest, err := s.lastItems(ctx, 1, seqsBetween(journalKey(sessionID), have+1, math.MaxInt))
	if len(newest) == 0 {
		return nil, err
	}
	commit, err := decodeCommit(newest[0])
	return commit.Snapshot, s.translate(err)
}

// Steps implements arena.Journal.
func (s *Store) Steps(ctx context.Context, sessionID string, after, limit int) ([][]byte, error) {
	after, limit = min(max(after, 0), math.MaxInt-maxPageSteps), min(limit, maxPageSteps)
	switch {
	case limit <= 0:
		return nil, nil
	case limit >= leastStepsForBlocks && after+limit >= leastSeqForBlocks:
		return s.stepsFromBlocks(ctx, sessionID, after, limit)
	}
	return s.stepsFromCommits(ctx, sessionID, after, limit)
}

// stepsFromCommits reads one page of the commits that hold the steps asked for, and no others.
func (s *Store) stepsFromCommits(ctx context.Context, sessionID string, after, limit int) (steps [][]byte, _ error) {
	items, err := s.commitsHolding(ctx, sessionID, after+1, after+limit)
	if err != nil {
		return nil, err
	}
	for _, it := range items {
		commit, err := decodeCommit(it)
		if err != nil {
			return nil, s.translate(err)
		}
		next := after + len(steps) + 1
		if commit.FirstSeq > next && len(steps) == 0 {
			return nil, s.translate(fmt.Errorf("step %d of the session %s is missing", next, sessionID))
		}
		if commit.FirstSeq > next { // A query may pass over a commit that is written meanwhile.
			break
		}
		steps = append(steps, commit.Steps[min(next-commit.FirstSeq, len(commit.Steps)):]...)
	}
	return steps[:min(limit, len(steps))], nil
}

// commitsHolding looks back for an earlier commit only if none begins at from.
func (s *Store) commitsHolding(ctx context.Context, sessionID string, from, to int) ([]item, error) {
	items, err := s.firstPage(ctx, seqsBetween(journalKey(sessionID), from, to))
	if err != nil || from == 1 || len(items) > 0 && reflect.DeepEqual(items[0]["sk"], seqKey(from)) {
		return items, err
	}
	earlier, err := s.lastItems(ctx, 1, seqsBetween(journalKey(sessionID), 1, from))
	return append(earlier, items...), err
}
