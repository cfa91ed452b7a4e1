package arena

import (
	"context"

	"github.com/parlor/parlor/engine"
)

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
	start, err := newHistory(v).findCheckpoint(ctx, after, after)
	if err != nil {
		return nil, err
	}
	var pageErr error
	err = v.eachStep(ctx, start-1, after+stepsPerRead, stepsPerRead, func(raw engine.RawStep) bool {
		pageErr = page.Add(raw)
		return pageErr == nil && page.Len() < maxPageBytes
	})
	if pageErr != nil {
		return nil, s.unreadable(ctx, id, pageErr)
	}
	return page.Transcript(), err
}
