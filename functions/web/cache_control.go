package web

import (
	"time"

	"github.com/parlor/parlor/engine"
)

// releaseCacheControl suits a page that only a new release changes.
const releaseCacheControl = "public, max-age=300"

// recordCacheControl lets a record be kept once it can change no more, but not for
// ever, since the operator may take it down.
func recordCacheControl(view *engine.View) string {
	// The extra minute covers a last message that is still on its way to the store.
	if view.EndedAt != nil && time.Since(view.EndedAt.Time) > engine.ChatAfterEnd+time.Minute {
		return "public, max-age=3600"
	}
	return "no-store"
}
