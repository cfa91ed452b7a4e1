package sqlite

import (
	"fmt"
	"testing"
	"time"

	"github.com/parlor/parlor/engine/arena"
)

func BenchmarkAmongFinishedGames(b *testing.B) {
	for _, games := range []int{10_000, 100_000} {
		path := newPath(b)
		store := opened(b, path)
		must(b, store.write(b.Context(), func(c *conn) (err error) {
			for i := 0; i < games && err == nil; i++ {
				err = putEntry(c, arena.Listing{}, entry{Listing: arena.Listing{
					ID: fmt.Sprint(i), Game: "go", Status: "finished", CreatedAt: time.Unix(int64(i), 0), Listed: true, Summary: filler[:400],
				}})
			}
			return err
		}))
		measure := func(name string, work func() error) {
			b.Run(fmt.Sprint(name, "/", games), func(b *testing.B) {
				for b.Loop() {
					must(b, work())
				}
			})
		}
		measure("List", func() error {
			_, err := store.List(b.Context(), arena.Filter{Games: []string{"go"}, Statuses: []string{"active", "finished"}, Limit: 20})
			return err
		})
		measure("Due", func() error {
			for _, err := range store.Due(b.Context(), time.Now()) {
				return err
			}
			return nil
		})
		measure("Open", func() error {
			again, err := Open(path)
			must(b, err)
			return again.Close()
		})
	}
}
