package dynamodb

import (
	"context"
	"errors"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

const (
	wakesIndex = "wakes"
	listsIndex = "lists"

	creationPatience = 2 * time.Minute
)

// TableDefinition returns the table that a Store needs.
func TableDefinition(name string) *dynamodb.CreateTableInput {
	return &dynamodb.CreateTableInput{
		TableName:   &name,
		BillingMode: types.BillingModePayPerRequest,
		KeySchema:   keySchema("pk", "sk"),
		AttributeDefinitions: []types.AttributeDefinition{
			{AttributeName: new("pk"), AttributeType: types.ScalarAttributeTypeS},
			{AttributeName: new("sk"), AttributeType: types.ScalarAttributeTypeS},
			{AttributeName: new("wake_shard"), AttributeType: types.ScalarAttributeTypeS},
			{AttributeName: new("wake_at"), AttributeType: types.ScalarAttributeTypeN},
			{AttributeName: new("list"), AttributeType: types.ScalarAttributeTypeS},
			{AttributeName: new("list_at"), AttributeType: types.ScalarAttributeTypeS},
		},
		GlobalSecondaryIndexes: []types.GlobalSecondaryIndex{{
			IndexName: new(wakesIndex), KeySchema: keySchema("wake_shard", "wake_at"),
			Projection: &types.Projection{ProjectionType: types.ProjectionTypeKeysOnly},
		}, {
			IndexName: new(listsIndex), KeySchema: keySchema("list", "list_at"),
			Projection: &types.Projection{ProjectionType: types.ProjectionTypeAll},
		}},
	}
}

func keySchema(partition, sort string) []types.KeySchemaElement {
	return []types.KeySchemaElement{
		{AttributeName: &partition, KeyType: types.KeyTypeHash},
		{AttributeName: &sort, KeyType: types.KeyTypeRange},
	}
}

// CreateTable creates the store's table unless it exists, and waits until it is
// ready. It is for local use: the table gets no backups.
func (s *Store) CreateTable(ctx context.Context) error {
	_, err := s.client.CreateTable(ctx, TableDefinition(*s.table))
	if _, exists := errors.AsType[*types.ResourceInUseException](err); err != nil && !exists {
		return s.translate(err)
	}
	waiter := dynamodb.NewTableExistsWaiter(s.client, func(o *dynamodb.TableExistsWaiterOptions) {
		o.MinDelay, o.MaxDelay = 20*time.Millisecond, 2*time.Second
	})
	return s.translate(waiter.Wait(ctx, &dynamodb.DescribeTableInput{TableName: s.table}, creationPatience))
}
