package dynamodb_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
)

func TestRivalsGetExactlyTheirLimitAndAFloodThenWritesAtMostOnce(t *testing.T) {
	proxy, table, now := standin.StartProxy(endpoint), newTable(t), time.Now()
	defer proxy.Close()
	settings, err := limits.Parse("register=7/h,tables=7", true)
	ok(t, err)
	isHeld := true
	// Each call has a limiter of its own, as a new Lambda instance would.
	counters := dynamodb.New(standin.Config(proxy.URL), table).Counters()
	take := func(limit limits.Name, id int) error {
		_, err := limits.New(settings, counters, func() time.Time { return now }).Take(t.Context(), "", limits.Claim{
			Limit: limit, ID: strconv.Itoa(id), IsHeld: func(context.Context, string, time.Duration) (bool, error) { return isHeld, nil },
		})
		return err
	}
	wantSevenOfTwenty := func(limit limits.Name, firstID int) {
		t.Helper()
		var granted atomic.Int32
		var rivals sync.WaitGroup
		for id := range 20 {
			rivals.Go(func() {
				if err := take(limit, firstID+id); err == nil {
					granted.Add(1)
				} else if _, isRefusal := errors.AsType[*engine.Error](err); !isRefusal {
					t.Error(err)
				}
			})
		}
		if rivals.Wait(); granted.Load() != 7 {
			t.Errorf("%s granted %d of 20, want 7", limit, granted.Load())
		}
	}
	for _, limit := range []limits.Name{limits.Register, limits.Tables} {
		wantSevenOfTwenty(limit, 0)
		for _, call := range proxy.TakeCalls() {
			if call.Operation != "Query" && !strings.Contains(string(call.Request), "expires = ") {
				t.Errorf("this write sets no expiry: %s", call.Request)
			}
		}
		writes := 0
		for id := range 20 {
			if take(limit, 100+id) == nil {
				t.Errorf("%s granted one more", limit)
			}
		}
		for _, call := range proxy.TakeCalls() {
			if call.Operation != "Query" {
				writes++
			}
		}
		if writes > 1 {
			t.Errorf("20 refusals of %s made %d writes", limit, writes)
		}
	}

	now, isHeld = now.Add(2*time.Hour), false
	wantSevenOfTwenty(limits.Register, 0)
	ok(t, take(limits.Tables, 200))
	isHeld = true
	for id := range 6 {
		ok(t, take(limits.Tables, 201+id))
	}
}
