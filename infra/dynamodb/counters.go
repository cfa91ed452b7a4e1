package dynamodb

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
)

const (
	counterPrefix   = "q#"
	counterPatience = 3 * time.Second
)

// Counters keeps the limits' accounts in a store's table, an item each, until its TTL
// deletes them. A rate is the time "t", in nanoseconds, and the holds are the set "h".
type Counters struct{ store *Store }

var _ limits.Counters = Counters{}

// Counters returns the table's counters.
func (s *Store) Counters() Counters { return Counters{s} }

// Read implements limits.Counters. It is a query, since the functions' roles allow GetItem only in the registry.
func (c Counters) Read(ctx context.Context, key string) (account limits.Account, _ error) {
	ctx, cancel := context.WithTimeout(ctx, counterPatience)
	defer cancel()
	items, err := c.store.lastItems(ctx, 1, dynamodb.QueryInput{
		KeyConditionExpression: new("pk = :pk"), ExpressionAttributeValues: item{":pk": text(counterPrefix + key)},
	})
	if err != nil || len(items) == 0 {
		return account, err
	}
	f := fieldsOf(items[0])
	if f.item["t"] != nil {
		account.SpentUntil = time.Unix(0, f.number("t"))
	}
	if f.item["h"] != nil {
		for _, member := range field[types.AttributeValueMemberSS](f, "h").Value {
			digits, id, _ := strings.Cut(member, " ")
			since, err := strconv.ParseInt(digits, 36, 64)
			f.require("h", err == nil)
			account.Holds = append(account.Holds, limits.Hold{ID: id, Since: since})
		}
	}
	return account, c.store.translate(f.err)
}

func setOf(holds ...limits.Hold) types.AttributeValue {
	set := &types.AttributeValueMemberSS{}
	for _, hold := range holds {
		set.Value = append(set.Value, strconv.FormatInt(hold.Since, 36)+" "+hold.ID)
	}
	return set
}

// Spend implements limits.Counters. The cost is added to the later of now and the stored time.
// An update expression has no max, so there is one conditional update for each case.
// If DynamoDB's reply is lost, the retry charges again: a limit errs toward refusing.
func (c Counters) Spend(ctx context.Context, key string, s limits.Spending) (bool, error) {
	now, expires := number(s.Now.UnixNano()), number(s.Ceiling.Add(s.Cost+time.Minute).Unix())
	fromNow := func() (bool, error) {
		return c.update(ctx, key, "SET t = :t, v = :v, expires = :e", "attribute_not_exists(t) OR t < :now",
			item{":t": number(s.Now.Add(s.Cost).UnixNano()), ":v": number(format), ":e": expires, ":now": now})
	}
	fromStored := func() (bool, error) {
		return c.update(ctx, key, "SET t = t + :cost, expires = :e", "t BETWEEN :now AND :ceiling",
			item{":cost": number(int64(s.Cost)), ":e": expires, ":now": now, ":ceiling": number(s.Ceiling.UnixNano())})
	}
	likelier, other := fromStored, fromNow
	if s.WasIdle {
		likelier, other = fromNow, fromStored
	}
	if isSpent, err := likelier(); isSpent || err != nil {
		return isSpent, err
	}
	return other()
}

// Hold implements limits.Counters.
func (c Counters) Hold(ctx context.Context, key string, hold limits.Hold, most int, expires time.Time) (bool, error) {
	return c.update(ctx, key, "ADD h :hold SET v = :v, expires = :e", "attribute_not_exists(h) OR size(h) < :most",
		item{":hold": setOf(hold), ":v": number(format), ":e": number(expires.Unix()), ":most": number(most)})
}

// Release implements limits.Counters. Its condition keeps it from making an item that never expires.
func (c Counters) Release(ctx context.Context, key string, holds []limits.Hold) error {
	_, err := c.update(ctx, key, "DELETE h :holds", "attribute_exists(h)", item{":holds": setOf(holds...)})
	return err
}

// update reports whether its condition held.
func (c Counters) update(ctx context.Context, key, change, condition string, values item) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, counterPatience)
	defer cancel()
	_, err := c.store.client.UpdateItem(ctx, &dynamodb.UpdateItemInput{
		TableName: c.store.table, Key: item{"pk": text(counterPrefix + key), "sk": text("q")},
		UpdateExpression: &change, ConditionExpression: &condition, ExpressionAttributeValues: values,
	})
	if err = c.store.translate(err); errors.Is(err, arena.ErrConflict) {
		return false, nil
	}
	return err == nil, err
}
