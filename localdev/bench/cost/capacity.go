package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

const (
	writeUnit = 1 << 10
	readUnit  = 4 << 10

	// itemOverhead is what storage adds to each item, and to each entry of an index.
	itemOverhead = 100
)

// item is in DynamoDB's own JSON.
type item map[string]attribute

type attribute struct {
	S, N   *string
	B      []byte
	SS, NS []string
	BS     [][]byte
	L      []attribute
	M      item
	BOOL   *bool
	NULL   *bool
}

func (i item) size() (size int) {
	for name, value := range i {
		size += len(name) + value.size()
	}
	return size
}

func (a attribute) size() int {
	size := len(a.B) + len(strings.Join(a.SS, "")) + len(bytes.Join(a.BS, nil))
	for _, number := range a.NS {
		size += numberSize(number)
	}
	for _, element := range a.L {
		size += 1 + element.size()
	}
	switch {
	case a.S != nil:
		return len(*a.S)
	case a.N != nil:
		return numberSize(*a.N)
	case a.BOOL != nil || a.NULL != nil:
		return 1
	case a.L != nil || a.M != nil:
		return 3 + size + len(a.M) + a.M.size()
	}
	return size
}

func numberSize(number string) int {
	digits := strings.Trim(strings.NewReplacer("-", "", ".", "").Replace(number), "0")
	return 1 + (len(digits)+1)/2
}

// units rounds up, and even a call that finds nothing takes one.
func units(size, unit int) float64 { return float64(max(1, (size+unit-1)/unit)) }

// capacity is what one call takes, and by how many bytes it grows the table.
type capacity struct {
	reads, writes float64
	stored        int
}

// meter finds a call's capacity by making it again on a table of its own,
// where it can look at whole items without slowing the game.
type meter struct {
	table      *lambdastack.Table
	definition *dynamodb.CreateTableInput
}

type reply struct {
	Item  item
	Items []item
	Type  string `json:"__type"`
}

func (m meter) do(operation string, request any) (r reply, err error) {
	body, err := json.Marshal(request)
	if err != nil {
		return r, err
	}
	status, _, data, err := m.table.Do(operation, body)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil && status != http.StatusOK && !strings.HasSuffix(r.Type, "ConditionalCheckFailedException") {
		err = fmt.Errorf("meter %s: %s", operation, data)
	}
	return r, err
}

func (m meter) measure(call lambdastack.Call) (capacity, error) {
	var request map[string]any
	if err := json.Unmarshal(call.Request, &request); err != nil {
		return capacity{}, err
	}
	switch operation := strings.TrimPrefix(call.Action, "dynamodb:"); operation {
	case "GetItem", "Query":
		return m.read(operation, request)
	case "PutItem", "UpdateItem", "DeleteItem":
		return m.write(operation, request)
	}
	return capacity{}, fmt.Errorf("there is no rule for pricing %s", call.Action)
}

// read is billed for whole items, whatever it filters or projects.
func (m meter) read(operation string, request map[string]any) (capacity, error) {
	for _, narrowing := range []string{"ProjectionExpression", "FilterExpression", "Select"} {
		delete(request, narrowing)
	}
	condition, _ := request["KeyConditionExpression"].(string)
	for _, field := range []string{"ExpressionAttributeNames", "ExpressionAttributeValues"} {
		placeholders, _ := request[field].(map[string]any)
		words := strings.FieldsFunc(condition, func(r rune) bool { return strings.ContainsRune(" (),=<>", r) })
		maps.DeleteFunc(placeholders, func(name string, _ any) bool { return !slices.Contains(words, name) })
		if len(placeholders) == 0 {
			delete(request, field)
		}
	}
	found, err := m.do(operation, request)
	size := found.Item.size()
	for _, i := range found.Items {
		size += i.size()
	}
	if request["ConsistentRead"] == true {
		return capacity{reads: units(size, readUnit)}, err
	}
	return capacity{reads: units(size, readUnit) / 2}, err
}

// write is billed for the larger of the item before and after, even if its
// condition fails, and again for each index that it changes.
func (m meter) write(operation string, request map[string]any) (capacity, error) {
	fields, ok := request["Key"].(map[string]any)
	if !ok {
		fields, _ = request["Item"].(map[string]any)
	}
	key := map[string]any{}
	for _, name := range keyNames(m.definition.KeySchema) {
		key[name] = fields[name]
	}
	get := map[string]any{"TableName": m.table.Name, "Key": key, "ConsistentRead": true}
	before, beforeErr := m.do("GetItem", get)
	_, writeErr := m.do(operation, request)
	after, afterErr := m.do("GetItem", get)

	used := capacity{
		writes: units(max(before.Item.size(), after.Item.size()), writeUnit),
		stored: storedSize(after.Item) - storedSize(before.Item),
	}
	for _, index := range m.definition.GlobalSecondaryIndexes {
		from, to := m.entry(index, before.Item), m.entry(index, after.Item)
		used.writes += indexWrites(keyNames(index.KeySchema), from, to)
		used.stored += storedSize(to) - storedSize(from)
	}
	return used, errors.Join(beforeErr, writeErr, afterErr)
}

func storedSize(i item) int {
	if i == nil {
		return 0
	}
	return i.size() + itemOverhead
}

func keyNames(schema []types.KeySchemaElement) (names []string) {
	for _, element := range schema {
		names = append(names, *element.AttributeName)
	}
	return names
}

func (i item) only(names []string) item {
	kept := maps.Clone(i)
	maps.DeleteFunc(kept, func(name string, _ attribute) bool { return !slices.Contains(names, name) })
	return kept
}

// entry returns what an index keeps of an item, or nil if it lacks the index's keys.
func (m meter) entry(index types.GlobalSecondaryIndex, i item) item {
	keys := keyNames(index.KeySchema)
	if len(i.only(keys)) < len(keys) {
		return nil
	}
	if index.Projection.ProjectionType == types.ProjectionTypeAll {
		return i
	}
	return i.only(slices.Concat(keys, keyNames(m.definition.KeySchema), index.Projection.NonKeyAttributes))
}

// indexWrites counts a change of key as a delete and a put.
func indexWrites(keys []string, from, to item) float64 {
	switch {
	case reflect.DeepEqual(from, to):
		return 0
	case from != nil && to != nil && !reflect.DeepEqual(from.only(keys), to.only(keys)):
		return units(from.size(), writeUnit) + units(to.size(), writeUnit)
	}
	return units(max(from.size(), to.size()), writeUnit)
}
