package web

import (
	"slices"
	"sync"
)

// reviewsKept is small, as the review of a long game takes a megabyte or two.
const reviewsKept = 8

// reviewCache keeps the newest reviews, since every page and every window of a replay
// needs the whole of one. A finished game's moves never change.
type reviewCache struct {
	mu   sync.Mutex
	kept []keptReview
}

type keptReview struct {
	session string
	review  *recordReview
}

// find returns nil if the session's review is not kept.
func (c *reviewCache) find(session string) *recordReview {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.kept, func(k keptReview) bool { return k.session == session }); i >= 0 {
		return c.kept[i].review
	}
	return nil
}

func (c *reviewCache) keep(session string, review *recordReview) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kept = slices.DeleteFunc(c.kept, func(k keptReview) bool { return k.session == session })
	if c.kept = append(c.kept, keptReview{session, review}); len(c.kept) > reviewsKept {
		c.kept = slices.Delete(c.kept, 0, 1)
	}
}
