package push

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"strings"
	"sync"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
)

// addingTime is how long a watch may be missing after it was counted.
const addingTime = 3 * time.Second

// add stores a watch, or returns RateLimited if its caller has too many. The limiter looks
// in the store to see which still exist, so removing a watch need not tell it.
func (r *relay) add(ctx context.Context, watch arena.Watch, token string) error {
	release, err := r.feed.Limiter(token).Take(ctx, watch.Viewer.Agent, limits.Claim{Limit: limits.Watches, ID: holdID(watch), IsHeld: r.watchFinder()})
	if err == nil {
		if err = r.watches.Add(ctx, watch); err != nil {
			release()
		}
	}
	return r.refusalFor(ctx, err)
}

// holdID names a watch for the limiter. It is short, since all of a caller's are stored in one item.
func holdID(watch arena.Watch) string {
	sum := sha256.Sum256([]byte(watch.ID))
	return watch.Topic + " " + base64.RawURLEncoding.EncodeToString(sum[:6])
}

// watchFinder returns a function that says whether a counted watch still exists. That reads
// each topic only once, since all of a caller's watches may be on one.
func (r *relay) watchFinder() func(context.Context, string, time.Duration) (bool, error) {
	var topics sync.Map
	return func(ctx context.Context, id string, age time.Duration) (bool, error) {
		if age < addingTime {
			return true, nil
		}
		topic, _, _ := strings.Cut(id, " ")
		read, _ := topics.LoadOrStore(topic, sync.OnceValues(func() (map[string]bool, error) {
			watches, err := r.watches.On(ctx, topic)
			ids := map[string]bool{}
			for _, watch := range watches {
				ids[holdID(watch)] = true
			}
			return ids, err
		}))
		ids, err := read.(func() (map[string]bool, error))()
		return ids[id], err
	}
}
