package eventbridge

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/standin"
)

func TestAScheduleIsRoundedUpInUTCAndNeverInThePast(t *testing.T) {
	now := time.Date(2026, 1, 2, 16, 4, 0, 0, time.FixedZone("", 3600))
	for ahead, want := range map[time.Duration]string{
		5 * time.Second:         "at(2026-01-02T15:04:05)",
		5001 * time.Millisecond: "at(2026-01-02T15:04:06)",
		-time.Hour:              "at(2026-01-02T15:04:01)",
	} {
		if got := expression(now.Add(ahead), now); got != want {
			t.Errorf("%s ahead: got %s, want %s", ahead, got, want)
		}
	}
}

func TestAScheduleThatExistsCountsAsSetAndOtherRefusalsDoNot(t *testing.T) {
	for _, test := range []struct {
		exception string
		status    int
		wantSet   bool
	}{
		{"ConflictException", http.StatusConflict, true},
		{"ValidationException", http.StatusBadRequest, false},
	} {
		scheduler := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Amzn-Errortype", test.exception)
			http.Error(w, `{"Message":"no"}`, test.status)
		}))
		alarms := New(standin.Config(scheduler.URL), Target{Group: "g", FunctionARN: "f", RoleARN: "r"})
		if err := alarms.Set(t.Context(), arena.Alarm{SessionID: "s", At: time.Now()}); (err == nil) != test.wantSet {
			t.Errorf("%s gave the error %v", test.exception, err)
		}
		scheduler.Close()
	}
}
