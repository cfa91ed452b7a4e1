package storetest

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/engine/arena"
)

var someKey = arena.Key{Group: "agent", Name: "nova"}

func (s subject) wantRecord(key arena.Key, value string, version int) {
	s.Helper()
	got, err := s.store.Get(s.Context(), key)
	s.ok(err)
	s.equal("the record", got, arena.Record{Value: []byte(value), Version: version})
}

func (s subject) put(key arena.Key, value string, version int) error {
	return s.store.Put(s.Context(), key, []byte(value), version)
}

var registryRules = []rule{
	{"a record is put only over the version that it has", func(s subject) {
		s.wantRecord(someKey, "", 0)
		s.wantError(s.put(someKey, "early", 1), arena.ErrConflict)
		s.ok(s.put(someKey, "first", 0))
		s.wantError(s.put(someKey, "again", 0), arena.ErrConflict)
		s.ok(s.put(someKey, "second", 1))
		s.wantError(s.put(someKey, "stale", 1), arena.ErrConflict)
		s.wantError(s.put(someKey, "ahead", 3), arena.ErrConflict)
		s.wantRecord(someKey, "second", 2)
	}},
	{"of rival puts one wins", func(s subject) {
		for version := range 2 {
			winner := s.race(func(i int) error { return s.put(someKey, string(rune('a'+i)), version) })
			s.wantRecord(someKey, string(rune('a'+winner)), version+1)
		}
	}},
	{"records differ by group, name and letter case", func(s subject) {
		keys := []arena.Key{someKey, {Group: "agent", Name: "Nova"}, {Group: "key", Name: "nova"}, {Group: "agentn", Name: "ova"}}
		for _, key := range keys {
			s.ok(s.put(key, key.Group+"/"+key.Name, 0))
		}
		for _, key := range keys {
			s.wantRecord(key, key.Group+"/"+key.Name, 1)
		}
	}},
	{"a group is read whole, across pages, and alone", func(s subject) {
		const records, size = 24, 250 << 10
		for i := range records {
			s.ok(s.put(arena.Key{Group: "tally/1", Name: string(rune('a' + i))}, string(bytes.Repeat([]byte{byte(i)}, size)), 0))
		}
		s.ok(s.put(arena.Key{Group: "tally/10", Name: "a"}, "other", 0))
		group, err := s.store.Group(s.Context(), "tally/1")
		s.ok(err)
		distinct := map[byte]bool{}
		for _, record := range group {
			distinct[record.Value[size-1]] = true
		}
		s.equal("records, and distinct ones", []int{len(group), len(distinct)}, []int{records, records})
		s.wantScan("tally/1", group)
	}},
	{"a group of many small records is read whole", func(s subject) {
		const records = 510
		var writers errgroup.Group
		writers.SetLimit(32)
		for i := range records {
			writers.Go(func() error { return s.put(arena.Key{Group: "many", Name: strconv.Itoa(i)}, strconv.Itoa(i), 0) })
		}
		s.ok(writers.Wait())
		group, err := s.store.Group(s.Context(), "many")
		s.ok(err)
		s.equal("records", len(group), records)
		s.wantScan("many", group)
	}},
	{"a record may be as large as a commit", func(s subject) {
		large := string(bytes.Repeat([]byte{0, 0xFF}, arena.MaxCommitBytes/2-1))
		s.ok(s.put(someKey, large, 0))
		s.wantRecord(someKey, large, 1)
	}},
}

// wantScan checks that ScanGroup, if the store has it, gives each of Group's records once.
func (s subject) wantScan(group string, want []arena.Record) {
	scanner, can := s.store.(interface {
		ScanGroup(context.Context, string) iter.Seq2[arena.Record, error]
	})
	if !can {
		return
	}
	counts := map[string]int{}
	for record, err := range scanner.ScanGroup(s.Context(), group) {
		s.ok(err)
		counts[string(record.Value)]++
	}
	once := slices.DeleteFunc(slices.Clone(want), func(record arena.Record) bool { return counts[string(record.Value)] != 1 })
	s.equal("records scanned, and scanned once", []int{len(counts), len(once)}, []int{len(want), len(want)})
}
