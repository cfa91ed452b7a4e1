package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

const key = "sk-very-secret"

// exchange makes one call to a loopback endpoint. The config's BaseURL is a path on it.
func exchange(ctx context.Context, t *testing.T, config Config, request Request, endpoint http.HandlerFunc) (Reply, *Error) {
	t.Helper()
	server := httptest.NewServer(endpoint)
	defer server.Close()
	if config.API.dialect == nil {
		config.API = APIs["llm"]
	}
	config.BaseURL, config.Key, request.Messages = server.URL+config.BaseURL, key, []string{"Your turn."}
	client, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return client.Complete(ctx, request)
}

func answered(t *testing.T, status int, body string, headers ...string) (Reply, *Error) {
	t.Helper()
	return exchange(t.Context(), t, Config{}, Request{}, func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

func TestEveryShapeOfErrorIsReadAndSorted(t *testing.T) {
	for _, test := range []struct {
		status int
		body   string
		kind   Kind
		want   string
	}{
		{529, `{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}`, Busy, "Overloaded"},
		{200, `{"error":{"type":"overloaded_error"}}`, Busy, "overloaded_error"},
		{200, `{"error":{"code":"429","message":"Slow down"}}`, Busy, "Slow down"},
		{200, `{"error":{"message":"The upstream hung up"}}`, Down, "hung up"},
		{200, `{"choices":[{"finish_reason":"error","message":{"content":"{}"}}]}`, Down, "ended with error"},
		{200, `{"choices":[{"error":"It broke"}]}`, Down, "It broke"},
		{200, `<html>Sign in</html>`, Down, "Sign in"},
		{502, "<h1>Bad\ngateway</h1>\x1b", Down, `Bad gateway</h1>\x1b`},
		{429, `{"error":{"code":"insufficient_quota"}}`, BadSetting, "credit"},
		{404, `{"detail":"Not here"}`, BadSetting, "base URL"},
		{401, `{"error":"The key sk-ver...ret, ending cret, is wrong"}`, BadSetting, `The key … ending … is wrong" check the API key`},
		{400, `{"error":{"message":"'temperature' does not support 0.7 with this model"}}`, BadPromptOrSetting, "leave out the temperature"},
		{422, `{"detail":[{"msg":"No ` + key + `"}]}`, BadPromptOrSetting, "No [key]"},
		{400, `{"error":{"message":"Provider error","metadata":{"raw":"prompt is too long"}}}`, TooLong, "too long"},
		{429, `{"error":{"message":"Request too large for this model on tokens per min"}}`, TooLong, "per min"},
		{413, ``, TooLong, "Too Large"},
	} {
		_, failure := answered(t, test.status, test.body)
		if failure == nil || failure.Kind != test.kind || !strings.Contains(failure.Error()+" "+failure.Hint, test.want) || strings.Contains(failure.Error(), "sk-") {
			t.Errorf("%d %s gave %#v", test.status, test.body, failure)
		}
	}
}

func TestAModelsOwnFailingIsNoFaultEvenAsAnError(t *testing.T) {
	for body, wantCutOff := range map[string]bool{
		`{"error":{"message":"Could not finish the message because max_tokens or model output limit was reached."}}`: true,
		`{"error":{"code":"tool_use_failed","message":"The model did not call a tool"}}`:                             false,
	} {
		if reply, failure := answered(t, 400, body); failure != nil || reply.CutOff != wantCutOff || reply.Text != "" {
			t.Errorf("%s gave %+v and %v", body, reply, failure)
		}
	}
}

func TestRetryAfterMakesAnyOutageABusySpell(t *testing.T) {
	for _, status := range []int{429, 503, 529} {
		if _, failure := answered(t, status, "", "Retry-After", "5"); failure.Kind != Busy || failure.RetryAfter != 5*time.Second {
			t.Errorf("a %d gave %#v", status, failure)
		}
	}
}

func TestARedirectElsewhereIsNamedAndNotFollowed(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the key went to another server") }))
	defer other.Close()
	if _, failure := answered(t, 307, "", "Location", other.URL); failure.Kind != BadSetting || !strings.Contains(failure.Detail, other.URL) {
		t.Errorf("it gave %#v", failure)
	}
}

func TestAnEndlessReplyIsRefusedAtItsLimitOrWhenTheContextEnds(t *testing.T) {
	_, failure := exchange(t.Context(), t, Config{}, Request{}, func(w http.ResponseWriter, _ *http.Request) {
		for sent := 0; ; sent++ {
			if _, err := w.Write(bytes.Repeat([]byte(" "), 1<<20)); err != nil {
				return
			} else if sent == 600 {
				t.Error("all of it was read")
				return
			}
		}
	})
	if failure.Kind != Down || !strings.Contains(failure.Detail, "4 MiB") {
		t.Errorf("it gave %#v", failure)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, failure = exchange(ctx, t, Config{}, Request{}, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.(http.Flusher).Flush()
		interrupt()
		<-r.Context().Done()
	})
	if !strings.Contains(failure.Detail, "canceled") {
		t.Errorf("it gave %#v", failure)
	}
}

func TestTokensAreCountedByKindAndOnlyIfTheyCanBeTrue(t *testing.T) {
	for usage, want := range map[string]Usage{
		`{"prompt_tokens":100,"completion_tokens":30,"prompt_tokens_details":{"cached_tokens":80},"completion_tokens_details":{"reasoning_tokens":20}}`: {130, 100, 80, 0, 30, 20},
		`{"prompt_tokens":100,"completion_tokens":10,"total_tokens":130,"completion_tokens_details":{"reasoning_tokens":20}}`:                           {130, 100, 0, 0, 30, 20},
		`{"prompt_tokens":"100","completion_tokens":5.0,"prompt_cache_hit_tokens":999,"prompt_tokens_details":null}`:                                    {105, 100, 100, 0, 5, 0},
		`{"prompt_tokens":-100,"completion_tokens":9223372036854775807,"total_tokens":1e300}`:                                                           {},
		`{"total_tokens":7}`: {Tokens: 7},
		`"none"`:             {},
	} {
		if reply, failure := answered(t, 200, `{"choices":[{"message":{"content":"Hi"}}],"usage":`+usage+`}`); failure != nil || reply.Usage != want || reply.Text != "Hi" {
			t.Errorf("%s gave %+v and %v", usage, reply, failure)
		}
	}
}

func TestEachKindOfTokenHasItsPrice(t *testing.T) {
	used := Usage{Input: 6e6, Cached: 3e6, CacheWrites: 2e6, Output: 1e6, Reasoning: 5e5}
	for want, price := range map[float64]Price{
		22:   {Input: new(2.0), Output: new(10.0)},
		19.5: {Input: new(2.0), Cached: new(0.5), CacheWrite: new(3.0), Output: new(10.0)},
	} {
		if got := price.Dollars(used); got != want {
			t.Errorf("got $%v, want $%v", got, want)
		}
	}
}

func TestThoughtsInAListOfPartsAreKeptApartFromTheText(t *testing.T) {
	reply, failure := answered(t, 200, `{"choices":[{"message":{"reasoning":{"odd":1},"content":[
		{"type":"thinking","thinking":[{"type":"text","text":"Fold?"}]},{"type":"text","text":"I "},"bet.",{"type":"image_url"}]}}]}`)
	if failure != nil || reply.Text != "I bet." || reply.Reasoning != "Fold?" {
		t.Errorf("it gave %+v and %v", reply, failure)
	}
}

func TestARequestKeepsTheBaseURLsQueryAndTakesTheExtraFields(t *testing.T) {
	form := &Form{Schema: ClosedObject(Property{"n", &Schema{Type: "integer", Minimum: new(1)}})}
	extra := object{"temperature": nil, "max_tokens": 9000, "output_config": object{"effort": "low"}}
	for base, want := range map[[2]string]string{
		{"llm", "/openai/?api-version=1"}: "/openai/chat/completions?api-version=1",
		{"anthropic", ""}:                 "/v1/messages",
		{"anthropic", "/v1/?a=b"}:         "/v1/messages?a=b",
	} {
		config := Config{API: APIs[base[0]], BaseURL: base[1], Temperature: new(0.5), Extra: extra}
		_, _ = exchange(t.Context(), t, config, Request{Form: form}, func(_ http.ResponseWriter, r *http.Request) {
			data, _ := io.ReadAll(r.Body)
			body, isAnthropic := string(data), base[0] == "anthropic"
			if r.URL.String() != want || strings.Contains(body, "temperature") || !strings.Contains(body, `"max_tokens":9000`) ||
				strings.Contains(body, "minimum") == isAnthropic || strings.Contains(body, `"effort":"low","format"`) != isAnthropic {
				t.Errorf("%s got %s", r.URL, body)
			}
		})
	}
}

func FuzzAnyBodyIsAReplyOrAFailureThatIsSafeToPrint(f *testing.F) {
	for _, body := range []string{
		`{"choices":[{"message":{"content":[{"thinking":"a"}],"tool_calls":[{"function":{"arguments":"{}"}}]}}],"usage":{"prompt_tokens":1}}`,
		`{"content":[{"type":"tool_use","input":{}}],"usage":{"input_tokens":-1}}`, `[{"error":{"code":500,"message":"\u001b"}}]`,
	} {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, api := range APIs {
			reply, failure := api.dialect.decode(body)
			if failure == nil && !json.Valid(body) || failure != nil && strings.ContainsAny(failure.Error(), "\x1b\n") {
				t.Errorf("it gave %+v and %v", reply, failure)
			}
			if u := reply.Usage; u.Cached+u.CacheWrites > u.Input || u.Reasoning > u.Output || min(u.Cached, u.Reasoning) < 0 || u.Tokens < u.Input+u.Output {
				t.Errorf("it counted %+v", u)
			}
		}
	})
}
