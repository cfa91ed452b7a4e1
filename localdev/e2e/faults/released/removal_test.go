package released

import (
	"fmt"
	"slices"
	"testing"

	"github.com/parlor/parlor/engine"
)

func hasWords(step engine.Step) bool { return step.Text+step.Note != "" }

func TestWordsCanBeRemovedFromAReleasedRecordYearsLater(t *testing.T) {
	onEachFixture(t, func(t *testing.T, h *host, m manifest) {
		h.now = h.now.AddDate(3, 0, 0)
		removed := 0
		for _, id := range m.Finished {
			before := h.verify(id)
			for _, step := range before.Steps {
				path := fmt.Sprint(table{ID: id}.path(), "/messages/", step.Seq)
				if hasWords(step) {
					ask[struct{}](h, remove(path, operatorKey))
					removed++
				}
				if slices.ContainsFunc(step.Asides, hasWords) {
					ask[struct{}](h, remove(path+"?aside=all", operatorKey))
				}
			}
			after := h.verify(id)
			if len(after.Steps) != len(before.Steps) {
				t.Fatalf("%s had %d steps, and has %d", id, len(before.Steps), len(after.Steps))
			}
			for _, step := range append(after.Steps, after.Session.RecentMessages...) {
				was := before.Steps[step.Seq-1]
				isRemoved := hasWords(was) || was.Removed || step.Audience != nil // A recent aside bears the seq of another step.
				if hasWords(step) || slices.ContainsFunc(step.Asides, hasWords) || step.Removed != isRemoved {
					t.Errorf("in %s, %+v is now %+v", id, was, step)
				}
			}
		}
		if removed == 0 {
			t.Error("the fixture has no words to remove")
		}
	})
}
