package dynamodb

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
)

// Reads are billed by the byte, and most of a commit is its snapshot. So the first
// reader of a long journal copies its steps, without the snapshots, into blocks, which
// later readers use instead. A step never changes, so a block is never stale. The commits
// stay the truth: any block may be missing.
const (
	blockSteps = 100 // It is part of the stored format.

	// Blocks are used only by a read that reaches this far into a journal, so that an
	// ordinary game has none, and that asks for this many steps, so that following a
	// live game takes no query more.
	leastSeqForBlocks   = 500
	leastStepsForBlocks = 64
)

// block is blockSteps steps, from the one past after, which is a multiple of blockSteps.
type block struct {
	after int
	steps [][]byte
}

func blockKey(sessionID string) types.AttributeValue { return text("b#" + sessionID) }

// stepsFromBlocks is Steps for a long journal. If the block that holds the first step
// is missing, it reads the commits, and stores each block that they fill.
func (s *Store) stepsFromBlocks(ctx context.Context, sessionID string, after, limit int) ([][]byte, error) {
	start, end := after-after%blockSteps, after+limit
	blocks, err := s.readBlocks(ctx, sessionID, start, end)
	if err != nil {
		return nil, err
	}
	var steps [][]byte // From start on.
	for _, b := range blocks {
		if b.after != start+len(steps) {
			end = b.after
			break
		}
		steps = append(steps, b.steps...)
	}
	if len(steps) == 0 && end >= start+blockSteps {
		if steps, err = s.stepsFromCommits(ctx, sessionID, start, end-start); err != nil {
			return nil, err
		}
		s.writeBlocks(ctx, sessionID, start, steps)
	}
	if start+len(steps) <= after {
		return s.stepsFromCommits(ctx, sessionID, after, limit)
	}
	return steps[after-start : min(end-start, len(steps))], nil
}

// readBlocks returns one page of the blocks that begin past start and up to end.
func (s *Store) readBlocks(ctx context.Context, sessionID string, start, end int) (blocks []block, _ error) {
	items, err := s.firstPage(ctx, seqsBetween(blockKey(sessionID), start+1, end))
	for _, it := range items {
		f := fieldsOf(it)
		b := block{after: int(f.parse("sk", f.text("sk"))) - 1, steps: inflate(f.blob("d"))}
		if f.require("d", len(b.steps) == blockSteps); f.err != nil {
			return nil, s.translate(f.err)
		}
		blocks = append(blocks, b)
	}
	return blocks, err
}

// writeBlocks ignores a failure, since the next reader will try again.
func (s *Store) writeBlocks(ctx context.Context, sessionID string, after int, steps [][]byte) {
	var blocks []block
	for run := range slices.Chunk(steps[:len(steps)-len(steps)%blockSteps], blockSteps) {
		blocks = append(blocks, block{after + len(blocks)*blockSteps, run})
	}
	ctx, cancel := context.WithTimeout(ctx, replyPatience)
	defer cancel()
	_, _ = inParallel(ctx, blocks, func(ctx context.Context, b block) ([]struct{}, error) {
		if data := deflate(b.steps); len(data) < arena.MaxCommitBytes {
			_, _ = s.client.PutItem(ctx, &dynamodb.PutItemInput{
				TableName: s.table, ConditionExpression: new("attribute_not_exists(pk)"),
				Item: item{"pk": blockKey(sessionID), "sk": seqKey(b.after + 1), "v": number(format), "d": blob(data)},
			})
		}
		return nil, nil
	})
}
