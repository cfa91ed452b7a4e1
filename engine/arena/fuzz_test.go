package arena

import (
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
)

func FuzzACursorNamesAPositionOrIsRefused(f *testing.F) {
	f.Add(cursorAt(Listing{ID: "abcdefghijklmnopqrstuvwxyz", CreatedAt: time.Unix(1e9, 0)}))
	f.Add("LTEuYQ")
	f.Add("!")
	f.Fuzz(func(t *testing.T, cursor string) {
		at, err := parseCursor(cursor)
		if err != nil || cursor == "" {
			if cursor != "" && !hasCode(err, engine.Invalid) || at != (Position{}) {
				t.Fatalf("%q gives %v, %v", cursor, at, err)
			}
			return
		}
		again, err := parseCursor(cursorAt(Listing{ID: at.ID, CreatedAt: at.CreatedAt}))
		if err != nil || again != at || !validID(at.ID) || at.CreatedAt.Unix() < 0 {
			t.Fatalf("%q gives %v, and then %v, %v", cursor, at, again, err)
		}
	})
}
