package arena

import (
	"context"

	"github.com/parlor/parlor/engine"
)

// firstLookBack is enough steps to hold a checkpoint, unless there is much chat.
const firstLookBack = 32

// Transcript returns a page of the session in words, as the bearer may read it,
// from the step that follows after.
func (s *sessionService) Transcript(ctx context.Context, id, bearer string, after int) (*engine.Transcript, error) {
	v, err := s.look(ctx, id, bearer)
	if err != nil {
		return nil, err
	}
	defer v.leave()

	page := v.session.Transcribe(v.seat, after)
	if after >= v.session.Seq() {
		return page.Transcript(), nil
	}
	from, err := v.checkpointBefore(ctx, after)
	if err != nil {
		return nil, err
	}
	var pageErr error
	err = v.eachStep(ctx, from, after+stepsPerRead, stepsPerRead, func(raw engine.RawStep) bool {
		pageErr = page.Add(raw)
		return pageErr == nil && page.Len() < maxPageBytes
	})
	if pageErr != nil {
		return nil, s.unreadable(ctx, id, pageErr)
	}
	return page.Transcript(), err
}

// checkpointBefore returns the seq before the newest checkpoint up to after. It
// returns 0 if there is none, as in a game from a release that stored none.
func (v *visit) checkpointBefore(ctx context.Context, after int) (int, error) {
	for reach := firstLookBack; after > 0; reach = min(4*reach, stepsPerRead) {
		from := max(0, after-reach)
		seq, found := from, 0
		err := v.eachStep(ctx, from, after, reach, func(raw engine.RawStep) bool {
			if seq++; raw.IsCheckpoint() {
				found = seq
			}
			return true
		})
		if err != nil || found > 0 {
			return found - 1, err
		}
		after = from
	}
	return 0, nil
}
