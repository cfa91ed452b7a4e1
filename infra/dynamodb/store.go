// Package dynamodb keeps sessions in one DynamoDB table, which any number of
// processes may share. It never scans, and needs no transaction.
package dynamodb

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
)

const (
	// The pauses between attempts come to 750 ms at most, and a silent
	// connection is given up in time to try another within the arena's timeout.
	maxAttempts   = 5
	firstPause    = 50 * time.Millisecond
	replyPatience = 1500 * time.Millisecond

	parallelCalls = 16
)

// Store is an arena.Store in a DynamoDB table. It is safe for concurrent use.
type Store struct {
	client *dynamodb.Client
	table  *string
}

var _ arena.Store = (*Store)(nil)

// New returns a store on a table that is laid out as TableDefinition says. It
// makes no call.
func New(config aws.Config, table string) *Store {
	return &Store{table: &table, client: dynamodb.NewFromConfig(config, func(o *dynamodb.Options) {
		o.Retryer = retry.NewStandard(retryBriefly)
		if client, ok := o.HTTPClient.(*awshttp.BuildableClient); ok {
			o.HTTPClient = client.WithTransportOptions(func(t *http.Transport) {
				t.ResponseHeaderTimeout, t.MaxIdleConnsPerHost = replyPatience, 4*parallelCalls
			})
		}
	})}
}

func retryBriefly(o *retry.StandardOptions) {
	o.MaxAttempts = maxAttempts
	o.Backoff = retry.BackoffDelayerFunc(func(attempt int, _ error) (time.Duration, error) {
		return rand.N(firstPause << min(max(attempt-1, 0), 3)), nil
	})
	// An outage would spend the SDK's retry quota, and leave none for the recovery.
	o.RateLimiter = ratelimit.None
	o.Retryables = append(o.Retryables, retry.IsErrorRetryableFunc(func(err error) aws.Ternary {
		if errors.Is(err, io.ErrUnexpectedEOF) { // The reply was cut short.
			return aws.TrueTernary
		}
		return aws.UnknownTernary
	}))
}

// translate turns a failed condition into arena.ErrConflict, and names the table
// in any other error.
func (s *Store) translate(err error) error {
	if err == nil {
		return nil
	}
	if _, ok := errors.AsType[*types.ConditionalCheckFailedException](err); ok {
		return arena.ErrConflict
	}
	if _, ok := errors.AsType[*types.ResourceNotFoundException](err); ok {
		return fmt.Errorf("the DynamoDB table %s does not exist in %s: %w", *s.table, s.client.Options().Region, err)
	}
	return fmt.Errorf("DynamoDB table %s: %w", *s.table, err)
}
