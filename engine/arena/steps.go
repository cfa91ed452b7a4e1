package arena

import (
	"context"
	"slices"

	"github.com/parlor/parlor/engine"
)

// Page asks for the steps past After, up to Limit of them.
type Page struct {
	After, Limit int

	// Kind, if it is set, leaves out the steps of every other kind, and lists the
	// asides of that kind as steps. Such a page covers a bounded run of steps, so it
	// may be empty and yet not the last. One step's asides may take it past Limit.
	Kind string
}

const (
	// maxPageBytes keeps a page far below a Lambda's largest reply, even with
	// every character escaped.
	maxPageBytes = 512 << 10

	stepsPerRead  = 1000
	asidesPerRead = 100
)

// Steps returns a page of a session's steps as the bearer may see them, and the
// After of the next page, or 0 if this is the last.
func (s *sessionService) Steps(ctx context.Context, id, bearer string, page Page) ([]engine.Step, int, error) {
	v, err := s.look(ctx, id, bearer)
	if err != nil {
		return nil, 0, err
	}
	defer v.leave()

	atOnce := stepsPerRead
	if page.Kind == "" {
		atOnce = page.Limit
	}
	steps, bytes, next := []engine.Step{}, 0, 0
	err = v.eachStep(ctx, page.After, v.session.Seq(), atOnce, func(raw engine.RawStep) bool {
		step := v.session.Show(raw, v.seat)
		for _, listed := range page.pick(step) {
			// Counting what is shown, not what is stored, keeps the end of a page
			// from telling how long a hidden note is.
			bytes += bytesOf(listed)
			steps = append(steps, listed)
		}
		full := len(steps) >= page.Limit || bytes >= maxPageBytes || step.Seq-page.After >= stepsPerRead
		if full && step.Seq < v.session.Seq() {
			next = step.Seq
		}
		return !full
	})
	return steps, next, err
}

// pick returns what the page lists of a step.
func (p Page) pick(step engine.Step) []engine.Step {
	if p.Kind == "" {
		return []engine.Step{step}
	}
	parts := slices.Clone(step.Asides)
	step.Asides = nil
	return slices.DeleteFunc(append(parts, step), func(part engine.Step) bool { return part.Kind != p.Kind })
}

func bytesOf(step engine.Step) int {
	bytes := len(step.Note) + len(step.Text) + len(step.Facts)
	for _, aside := range step.Asides {
		bytes += bytesOf(aside)
	}
	return bytes
}
