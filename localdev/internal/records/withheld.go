package records

import (
	"cmp"
	"errors"

	"github.com/parlor/parlor/engine"
)

var errNeedsSeed = errors.New("its steps do not show enough to replay it without the seed")

// runOnShownDice replays a game whose seed is withheld, on the rolls that its
// steps show. The replay still has to announce the very steps that the record has.
func (r *replay) runOnShownDice() (err error) {
	recaller, ok := r.game.(engine.Recaller)
	if !ok {
		return errNeedsSeed
	}
	r.table.Fixed = recaller.ShownRolls(r.table.Seats, r.table.Options, r.record.Steps)
	// In a damaged record, the rules may be asked to rank a die that is not there.
	defer func() {
		if recover() != nil {
			err = errNeedsSeed
		}
	}()
	if r.record.Session.Status == engine.Finished {
		return r.run()
	}
	if err := r.runSteps(); err != nil || r.state == nil {
		return cmp.Or(err, errNeedsSeed)
	}
	return checkSame("session", "to_act", r.record.Session.ToAct, r.state.ToAct())
}
