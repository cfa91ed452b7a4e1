package released

import (
	"fmt"
	"net/http"
	"testing"
)

func TestWordsCanBeRemovedFromAReleasedRecordYearsLater(t *testing.T) {
	onEachFixture(t, func(t *testing.T, h *host, m manifest) {
		h.now = h.now.AddDate(3, 0, 0)
		removed := 0
		for _, id := range m.Finished {
			before := h.verify(id)
			for _, step := range before.Steps {
				if step.Text+step.Note != "" {
					ask[struct{}](h, exchange{Method: http.MethodDelete, Path: fmt.Sprint(table{ID: id}.path(), "/messages/", step.Seq), Bearer: operatorKey})
					removed++
				}
			}
			after := h.verify(id)
			if len(after.Steps) != len(before.Steps) {
				t.Fatalf("%s had %d steps, and has %d", id, len(before.Steps), len(after.Steps))
			}
			for _, step := range append(after.Steps, after.Session.RecentMessages...) {
				if was := before.Steps[step.Seq-1]; step.Text+step.Note != "" || step.Removed != (was.Text+was.Note != "") {
					t.Errorf("in %s, %+v is now %+v", id, was, step)
				}
			}
		}
		if removed == 0 {
			t.Error("the fixture has no words to remove")
		}
	})
}
