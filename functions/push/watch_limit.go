package push

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
)

// addingTime is how long a watch may be missing after it was counted.
const addingTime = 3 * time.Second

// add stores a watch, if its caller has room. Whatever removes it need not say so.
func (r *relay) add(ctx context.Context, watch arena.Watch, token string) error {
	release, err := r.feed.Limiter(token).Take(ctx, watch.Viewer.Agent, limits.Claim{Limit: limits.Watches, ID: holdID(watch), IsHeld: r.isWatching})
	if err == nil {
		if err = r.watches.Add(ctx, watch); err != nil {
			release()
		}
	}
	return r.stored(ctx, err)
}

// holdID is short, since a caller's are stored together.
func holdID(watch arena.Watch) string {
	sum := sha256.Sum256([]byte(watch.ID))
	return watch.Topic + " " + base64.RawURLEncoding.EncodeToString(sum[:6])
}

func (r *relay) isWatching(ctx context.Context, id string, age time.Duration) (bool, error) {
	if age < addingTime {
		return true, nil
	}
	topic, _, _ := strings.Cut(id, " ")
	watches, err := r.watches.On(ctx, topic)
	return slices.ContainsFunc(watches, func(watch arena.Watch) bool { return holdID(watch) == id }), err
}
