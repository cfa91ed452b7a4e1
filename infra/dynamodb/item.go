package dynamodb

import (
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"strconv"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine"
)

// format is the version of the items' layout, which each one carries as "v".
// Other names are as short, since they are billed with every write.
const format = 1

type item = map[string]types.AttributeValue

func text(value string) types.AttributeValue { return &types.AttributeValueMemberS{Value: value} }
func blob(value []byte) types.AttributeValue { return &types.AttributeValueMemberB{Value: value} }

func number[N int | int64](value N) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(int64(value), 10)}
}

// newWriteID returns a random id to store with a write. If the SDK sends the write
// again, its condition can then tell its own first attempt from a rival's.
func newWriteID() []byte {
	id := make([]byte, 12)
	_, _ = rand.Read(id) // It never returns an error.
	return id
}

func shardOf(sessionID string, shards uint32) uint32 {
	return crc32.ChecksumIEEE([]byte(sessionID)) % shards
}

// fields reads an item's attributes, and keeps the first fault that it meets.
type fields struct {
	item item
	err  error
}

// fieldsOf begins to read an item, and refuses one from a newer release.
func fieldsOf(it item) *fields {
	f := &fields{item: it}
	if version := f.number("v"); version > format {
		f.err = fmt.Errorf("%w: the item %s has format %d, and this one reads up to %d", engine.ErrNewerFormat, f.text("pk"), version, format)
	}
	return f
}

// require records that an attribute is damaged, unless it is valid.
func (f *fields) require(name string, isValid bool) {
	if isValid || f.err != nil {
		return
	}
	key, _ := f.item["pk"].(*types.AttributeValueMemberS)
	f.err = fmt.Errorf("the attribute %q of the item %s is damaged", name, key.Value)
}

func field[T any](f *fields, name string) (value T) {
	found, ok := any(f.item[name]).(*T)
	if f.require(name, ok); ok {
		value = *found
	}
	return value
}

func (f *fields) text(name string) string { return field[types.AttributeValueMemberS](f, name).Value }
func (f *fields) blob(name string) []byte { return field[types.AttributeValueMemberB](f, name).Value }

func (f *fields) number(name string) int64 {
	return f.parse(name, field[types.AttributeValueMemberN](f, name).Value)
}

func (f *fields) parse(name, digits string) int64 {
	value, err := strconv.ParseInt(digits, 10, 64)
	f.require(name, err == nil)
	return value
}

func (f *fields) time(name string) time.Time { return time.UnixMilli(f.number(name)).UTC() }
