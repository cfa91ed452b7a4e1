package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func TestCapacityIsRoundedAsDynamoDBBillsIt(t *testing.T) {
	template, err := lambdastack.Load(map[string]string{"Access": "open"})
	if err != nil {
		t.Fatal(err)
	}
	table, err := lambdastack.StartTable(template)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()

	key := func(pk string) string { return fmt.Sprintf(`"pk":{"S":%q},"sk":{"S":"1"}`, pk) }
	// The keys and the name of the padding take 7 bytes.
	sized := func(pk string, size int) string {
		return fmt.Sprintf(`"Item":{%s,"d":{"S":%q}}`, key(pk), strings.Repeat("x", size-7))
	}
	query := func(pk string) string {
		return fmt.Sprintf(`"KeyConditionExpression":"pk = :pk","ExpressionAttributeValues":{":pk":{"S":%q}}`, pk)
	}
	const consistent = `,"ConsistentRead":true`
	for _, c := range []struct {
		rule, operation, fields string
		reads, writes           float64
	}{
		{"1 KB is one write unit", "PutItem", sized("a", 1024), 0, 1},
		{"a byte more is two", "PutItem", sized("b", 1025), 0, 2},
		{"a failed condition bills", "PutItem", sized("b", 10) + `,"ConditionExpression":"attribute_not_exists(pk)"`, 0, 2},
		{"a big item", "PutItem", sized("c", 4097), 0, 5},
		{"a projection saves nothing", "Query", query("c") + consistent + `,"ProjectionExpression":"#k","ExpressionAttributeNames":{"#k":"sk"}`, 2, 0},
		{"an eventual read is half", "Query", query("c"), 1, 0},
		{"finding nothing bills", "Query", query("z") + consistent, 1, 0},
		{"an index adds a write", "PutItem", `"Item":{` + key("i") + `,"wake_shard":{"S":"0"},"wake_at":{"N":"1"}}`, 0, 2},
		{"an unprojected change does not", "UpdateItem", `"Key":{` + key("i") + `},"UpdateExpression":"SET d = :n","ExpressionAttributeValues":{":n":{"N":"2"}}`, 0, 1},
		{"a change of index key adds two", "UpdateItem", `"Key":{` + key("i") + `},"UpdateExpression":"SET wake_at = :n","ExpressionAttributeValues":{":n":{"N":"2"}}`, 0, 3},
	} {
		call := lambdastack.Call{Action: "dynamodb:" + c.operation, Request: fmt.Appendf(nil, `{"TableName":%q,%s}`, table.Name, c.fields)}
		if got, err := (meter{table, template.Table}).measure(call); err != nil || got.reads != c.reads || got.writes != c.writes {
			t.Errorf("%s: got %+v, %v; want %v reads and %v writes", c.rule, got, err, c.reads, c.writes)
		}
	}
}
