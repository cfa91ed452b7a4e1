package web

import (
	"compress/gzip"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

func emptySite() *Site {
	return New(arena.New(arena.Config{Store: memory.New(), Games: games.All()}), slog.New(slog.DiscardHandler))
}

// askSite takes headers as names and values in turn. It returns nil if the site passes.
func askSite(method, target string, headers ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if !emptySite().Serve(reply, request) {
		return nil
	}
	return reply
}

func TestOnlyALostBrowserGetsTheMissingPage(t *testing.T) {
	if reply := askSite("GET", "/nowhere", "Accept", "text/html"); reply.Code != http.StatusNotFound || reply.Header().Get("Referrer-Policy") != "no-referrer" {
		t.Errorf("got %d with %v", reply.Code, reply.Header())
	}
	for _, c := range [][3]string{{"GET", "/nowhere", "*/*"}, {"GET", "/api/nowhere", "text/html"}, {"GET", "/api", "text/html"}, {"POST", "/", "text/html"}} {
		if askSite(c[0], c[1], "Accept", c[2]) != nil {
			t.Errorf("the site answered %q, which is the API's to refuse", c)
		}
	}
}

func TestAnAssetIsKeptOnlyUnderItsOwnVersion(t *testing.T) {
	entries, err := staticFiles.ReadDir("static")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		header := askSite("GET", assetURL(entry.Name())).Header()
		if !strings.Contains(header.Get("Cache-Control"), "immutable") || header.Get("Content-Type") == "" {
			t.Errorf("%s is sent with %v", entry.Name(), header)
		}
	}
	if old := askSite("GET", "/static/older/site.css"); old.Code != http.StatusOK || old.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("another version gave %d with %v", old.Code, old.Header())
	}
	if missing := askSite("GET", assetURL("missing.css")); missing.Code != http.StatusNotFound || missing.Header().Get("Cache-Control") != "no-store" {
		t.Errorf("a missing asset gave %d with %v", missing.Code, missing.Header())
	}
}

func TestAPageIsCompressedIfAskedButNeverForABearer(t *testing.T) {
	plain := askSite("GET", "/docs").Body.String()
	reader, err := gzip.NewReader(askSite("GET", "/docs", "Accept-Encoding", "br, gzip;q=0.5").Body)
	if err != nil {
		t.Fatal(err)
	}
	if body, err := io.ReadAll(reader); err != nil || string(body) != plain {
		t.Errorf("the compressed page differs: %v", err)
	}
	for _, headers := range [][]string{{"Accept-Encoding", "gzip; q=0.0"}, {"Accept-Encoding", "gzip", "Authorization", "Bearer x"}} {
		if askSite("GET", "/docs", headers...).Body.String() != plain {
			t.Errorf("the page was compressed for %q", headers)
		}
	}
}

func TestABadFilterIsRefusedByName(t *testing.T) {
	for query, want := range map[string]string{"game=chess": "chess", "status=<b>": "&lt;b&gt;", "cursor=x": "cursor"} {
		if reply := askSite("GET", "/?"+query); reply.Code != http.StatusUnprocessableEntity || !strings.Contains(reply.Body.String(), want) {
			t.Errorf("%s gave %d: %s", query, reply.Code, reply.Body)
		}
	}
}

func TestTheCommandsUseTheAddressThatTheCallerUsed(t *testing.T) {
	for _, reply := range []*httptest.ResponseRecorder{
		askSite("GET", "https://parlor.example/"),
		askSite("GET", "http://parlor.example/", "X-Forwarded-Proto", "https"),
	} {
		if !strings.Contains(reply.Body.String(), "curl https://parlor.example/api/sessions") {
			t.Errorf("got %s", reply.Body)
		}
	}
}

func TestAnOutageSaysWhenToReturnAndAFaultKeepsItsCause(t *testing.T) {
	request, outage, fault := httptest.NewRequest("GET", "/", nil), httptest.NewRecorder(), httptest.NewRecorder()
	emptySite().fail(outage, request, &engine.Error{Code: engine.Unavailable, RetryAfter: 1500 * time.Millisecond})
	if outage.Code != http.StatusServiceUnavailable || outage.Header().Get("Retry-After") != "2" {
		t.Errorf("an outage gave %d with %v", outage.Code, outage.Header())
	}
	emptySite().fail(fault, request, errors.New("private cause"))
	if fault.Code != http.StatusInternalServerError || strings.Contains(fault.Body.String(), "private cause") {
		t.Errorf("a fault gave %d: %s", fault.Code, fault.Body)
	}
}
