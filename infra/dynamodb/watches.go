package dynamodb

import (
	"context"
	"encoding/json"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/parlor/parlor/engine/arena"
)

const (
	watchPrefix = "w#"

	// expiresName is the table's TTL attribute, which only watches and counters have.
	expiresName = "expires"

	// watchLife outlasts any connection to API Gateway.
	watchLife = 2*time.Hour + 5*time.Minute
)

// Watches keeps the watches of API Gateway's sockets in a store's table.
type Watches struct{ store *Store }

// Watches returns the table's watches.
func (s *Store) Watches() Watches { return Watches{s} }

func watchKey(watch arena.Watch) item {
	return item{"pk": text(watchPrefix + watch.Topic), "sk": text(watch.ID)}
}

// Add stores a watch, in place of any that has its topic and id.
func (w Watches) Add(ctx context.Context, watch arena.Watch) error {
	data, err := json.Marshal(watch)
	if err != nil {
		return err
	}
	it := watchKey(watch)
	it["v"], it["d"], it[expiresName] = number(format), blob(data), number(time.Now().Add(watchLife).Unix())
	_, err = w.store.client.PutItem(ctx, &dynamodb.PutItemInput{TableName: w.store.table, Item: it})
	return w.store.translate(err)
}

// Remove deletes the watch that has this one's topic and id, if there is one.
func (w Watches) Remove(ctx context.Context, watch arena.Watch) error {
	_, err := w.store.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{TableName: w.store.table, Key: watchKey(watch)})
	return w.store.translate(err)
}

// On returns a topic's watches, consistently. TTL deletes days late, so it leaves
// out those that have expired.
func (w Watches) On(ctx context.Context, topic string) (watches []arena.Watch, _ error) {
	query := dynamodb.QueryInput{KeyConditionExpression: new("pk = :pk"), ExpressionAttributeValues: item{":pk": text(watchPrefix + topic)}}
	for page, err := range w.store.pages(ctx, query) {
		if err != nil {
			return nil, err
		}
		for _, it := range page {
			f := fieldsOf(it)
			watch, expires := arena.Watch{Topic: topic, ID: f.text("sk")}, f.number(expiresName)
			if f.require("d", json.Unmarshal(f.blob("d"), &watch) == nil); f.err != nil {
				return nil, w.store.translate(f.err)
			}
			if expires > time.Now().Unix() {
				watches = append(watches, watch)
			}
		}
	}
	return watches, nil
}
