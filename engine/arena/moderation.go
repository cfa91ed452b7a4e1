package arena

import (
	"context"
	"time"

	"github.com/parlor/parlor/engine"
)

// TakeDown hides a session from every route and list, for good. Its commits stay
// in the store.
func (a *Arena) TakeDown(ctx context.Context, id, bearer string) error {
	if err := a.needOperator(bearer); err != nil {
		return err
	}
	if !validID(id) {
		return noSuchSession(id)
	}
	v := &visit{Arena: a, room: a.rooms.enter(id)}
	defer v.leave()
	err := v.reload(ctx)
	if err == nil {
		_, err = v.run(ctx, engine.Spectator, func(s *engine.Session, now time.Time) (*engine.Session, []engine.RawStep, error) {
			next, steps := s.Remove(now)
			return next, steps, nil
		})
	}
	if newest := v.room.session(); newest == nil || !newest.IsRemoved() {
		return err
	}
	// The operator is told of a failure here, since only a repeat would mend it.
	ctx, cancel := writing(ctx)
	defer cancel()
	if err := a.store.Forget(ctx, id); err != nil {
		return a.unavailable(ctx, err)
	}
	return nil
}
