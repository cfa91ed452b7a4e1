package server_test

import (
	"log/slog"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/web"
)

func TestARecordOverTheLimitOfReviewsComesWithoutItsReviewAndIsNotCached(t *testing.T) {
	l, log := limitedLobby(t, "reviews=1/d"), slog.New(slog.DiscardHandler)
	l.now = l.now.Add(-time.Hour) // Only an old record is ever cached.
	spec := engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}}, Options: map[string]int{"hands": 1}}
	first, second := must(l.Create(t.Context(), "", spec)).ID, must(l.Create(t.Context(), "", spec)).ID
	site := api.NewHandler(l.Arena, api.Options{Log: log, Pages: web.New(l.Arena, log).Serve}, api.All())
	wantReview := func(address, id string, isShown bool) {
		t.Helper()
		ctx := limits.WithAddress(t.Context(), netip.MustParseAddr(address))
		for _, c := range []struct{ path, mark string }{{"", `id="begin-review"`}, {"/frames", `class="graded`}} {
			reply := httptest.NewRecorder()
			site.ServeHTTP(reply, httptest.NewRequestWithContext(ctx, "GET", "/sessions/"+id+c.path, nil))
			page, cache := reply.Body.String(), reply.Header().Get("Cache-Control")
			if reply.Code != 200 || strings.Contains(page, c.mark) != isShown || (cache != "no-store") != isShown {
				t.Errorf("want the review %t, and %q gave %d with the caching %q", isShown, c.path, reply.Code, cache)
			}
			if saysWhy := strings.Contains(page, "too many reviews"); c.path == "" && saysWhy == isShown {
				t.Errorf("want the review %t, and the page excuses itself: %t", isShown, saysWhy)
			}
		}
	}
	wantReview("192.0.2.1", first, true) // The second request finds it kept, which is free.
	wantReview("192.0.2.1", second, false)
	wantReview("192.0.2.2", second, true)
}
