package web

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine"
)

func FuzzNoPageFailsOrEchoesMarkupWhateverItsParameters(f *testing.F) {
	table := startRecorded(f, engine.Spec{Seats: adaAndBo})
	table.play(12, engine.Move{Say: "Hello."})
	record := "/sessions/" + table.seating.ID
	paths := []string{"/", "/leaderboard", "/agents/ada", record, record + "/record.txt", record + "/table", record + "/log", record + "/frames", record + "/news", record + "/play"}
	const markup = "<blink>"
	for i := range paths {
		f.Add(uint8(i), "step=3&after=2&dice=all&from=1&game=lucky-hand&status=active&rules_version=1", "")
		f.Add(uint8(i), "step=1073741823&after=1073741823&rules_version=2147483647", "")
		f.Add(uint8(i), "step="+markup+"&after=-1&cursor="+markup+"&game="+markup, "Bearer "+markup)
	}
	f.Fuzz(func(t *testing.T, which uint8, query, authorization string) {
		request, reply := httptest.NewRequest(http.MethodGet, paths[int(which)%len(paths)], nil), httptest.NewRecorder()
		request.URL.RawQuery = query
		request.Header.Set("Authorization", authorization)
		served := table.site.Serve(reply, request)
		isHTML := strings.HasPrefix(reply.Header().Get("Content-Type"), "text/html")
		if !served || reply.Code >= 500 || isHTML && strings.Contains(reply.Body.String(), markup) {
			t.Fatalf("%s gives %d %s", request.URL, reply.Code, reply.Body)
		}
	})
}

func FuzzGzipIsUsedOnlyWhenItIsOffered(f *testing.F) {
	f.Add("br;q=1.0, deflate")
	f.Add("gzipped;q=,")
	f.Fuzz(func(t *testing.T, others string) {
		others = strings.NewReplacer("z", "x", "Z", "X").Replace(others) // Now none of them is gzip.
		for offer, want := range map[string]bool{"": false, "gzip": true, " GZIP ; q=0.5": true, "gzip;q=0": false, "gzip; q=0.000": false} {
			for _, values := range [][]string{{others + "," + offer}, {offer, others}} {
				if got := acceptsGzip(&http.Request{Header: http.Header{"Accept-Encoding": values}}); got != want {
					t.Fatalf("%q gives %t", values, got)
				}
			}
		}
	})
}
