package dynamodb

import (
	"context"
	"iter"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"golang.org/x/sync/errgroup"
)

// pages yields a query's pages, less the empty ones, and stops after an error.
// A query of the table itself is consistent.
func (s *Store) pages(ctx context.Context, query dynamodb.QueryInput) iter.Seq2[[]item, error] {
	return func(yield func([]item, error) bool) {
		query.TableName, query.ConsistentRead = s.table, new(query.IndexName == nil)
		for {
			page, err := s.client.Query(ctx, &query)
			if err != nil {
				yield(nil, s.translate(err))
				return
			}
			if len(page.Items) > 0 && !yield(page.Items, nil) || len(page.LastEvaluatedKey) == 0 {
				return
			}
			query.ExclusiveStartKey = page.LastEvaluatedKey
		}
	}
}

// firstPage returns a query's first page that is not empty, if there is one.
func (s *Store) firstPage(ctx context.Context, query dynamodb.QueryInput) ([]item, error) {
	for page, err := range s.pages(ctx, query) {
		return page, err
	}
	return nil, nil
}

// lastItems returns up to count items from the end of a query's range, last first.
func (s *Store) lastItems(ctx context.Context, count int, query dynamodb.QueryInput) (items []item, _ error) {
	query.ScanIndexForward, query.Limit = new(false), new(int32(min(count, 1<<20)))
	for page, err := range s.pages(ctx, query) {
		if err != nil {
			return nil, err
		}
		if items = append(items, page...); len(items) >= count {
			return items[:count], nil
		}
	}
	return items, nil
}

// inParallel calls call for each input, and joins what the calls return, in order.
func inParallel[In, Out any](ctx context.Context, inputs []In, call func(context.Context, In) ([]Out, error)) (all []Out, _ error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	results := make([][]Out, len(inputs))
	for i, input := range inputs {
		group.Go(func() (err error) {
			results[i], err = call(ctx, input)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, result := range results {
		all = append(all, result...)
	}
	return all, nil
}
