package dynamodb

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine/arena"
)

func FuzzAPackedCommitComesBackWholeOrNotAtAll(f *testing.F) {
	f.Add(deflate([][]byte{[]byte("snapshot"), {}, []byte("a,step")}))
	f.Add([]byte("\x01\x04\x00\xfb\xff\xff\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		// Damaged data goes first, as it must not spoil the pooled reader.
		for _, parts := range [][][]byte{inflate(data), bytes.Split(data, []byte(","))} {
			packed := deflate(parts)
			if got := inflate(packed); !slices.EqualFunc(got, parts, bytes.Equal) {
				t.Fatalf("%q comes back as %q", parts, got)
			}
			if got := inflate(packed[:len(packed)/2]); got != nil {
				t.Fatalf("cut short, %q comes back as %q", parts, got)
			}
		}
	})
}

func FuzzAListingWithADamagedAttributeIsRefusedOrKeepsTheRest(f *testing.F) {
	for _, name := range []string{"v", "q", "g", "s", "t", "a", "d"} {
		f.Add(name, "2", true)
		f.Add(name, `["ada"]`, false)
	}
	f.Fuzz(func(t *testing.T, name, value string, isNumber bool) {
		if name == "pk" {
			t.Skip("DynamoDB itself guards the key")
		}
		store := &Store{table: new("table")}
		listing := arena.Listing{ID: "id", Game: "game", Status: "active", CreatedAt: time.UnixMilli(5).UTC(), Seq: 3, Listed: true, Agents: []string{"bo"}, Summary: []byte("{}")}
		it := encodeListing(listing)
		it["pk"] = listingKey(listing.ID)["pk"]
		if got, err := store.decodeListing(it); err != nil || !cmp.Equal(got.Listing, listing) {
			t.Fatalf("a sound listing comes back as %+v, %v", got, err)
		}
		if it[name] = text(value); isNumber {
			it[name] = &types.AttributeValueMemberN{Value: value}
		}
		if got, err := store.decodeListing(it); err == nil && (got.ID != listing.ID || !bytes.Equal(got.Summary, listing.Summary)) {
			t.Fatalf("with %s = %q it is read as %+v", name, value, got)
		}
	})
}
