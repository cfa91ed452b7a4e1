package blackbox

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// object is a JSON object.
type object = map[string]any

func (r reply) want(status int) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("want status %d\n%v", status, r)
	}
	return r
}

// has checks the body against a pattern, as wantJSON does.
func (r reply) has(pattern string, args ...any) reply {
	r.t.Helper()
	if problem := mismatch("", decode[any](r), parsePattern(r.t, pattern, args)); problem != "" {
		r.t.Errorf("%s\n%v", problem, r)
	}
	return r
}

func (r reply) wantHeader(name, prefix string) reply {
	r.t.Helper()
	if got := r.header.Get(name); got == "" || !strings.HasPrefix(got, prefix) {
		r.t.Errorf("%s is %q, want %q\n%v", name, got, prefix+"…", r)
	}
	return r
}

// wantProblem checks for an RFC 9457 error whose detail names each cause.
func (r reply) wantProblem(status int, code string, causes ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Errorf("want %d %s\n%v", status, code, r)
		return r
	}
	r.wantHeader("Content-Type", "application/problem+json")
	r.has(`{"status":%d,"code":%q,"title":"…","detail":"…"}`, status, code)
	wantMentions(r.t, decode[struct{ Detail string }](r).Detail, causes...)
	return r
}

// hides checks that none of the secrets is anywhere in the body.
func (r reply) hides(secrets ...string) reply {
	r.t.Helper()
	for _, secret := range secrets {
		if strings.Contains(r.body, secret) {
			r.t.Errorf("the reply gives away %q\n%v", secret, r)
		}
	}
	return r
}

func wantMentions(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(strings.ToLower(text), strings.ToLower(word)) {
			t.Errorf("%q does not mention %q", text, word)
		}
	}
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// wantJSON checks a value against a pattern, which is JSON and a format for
// the args. An object may have more fields than its pattern, but a list must
// have the same length. "…" stands for any string that is not empty, and
// "<none>" for a field that is absent or null.
func wantJSON(t *testing.T, got any, pattern string, args ...any) {
	t.Helper()
	if problem := mismatch("", parsePattern(t, encode(got), nil), parsePattern(t, pattern, args)); problem != "" {
		t.Errorf("%s\nin %.3000s", problem, encode(got))
	}
}

func parsePattern(t *testing.T, pattern string, args []any) (value any) {
	t.Helper()
	if len(args) > 0 {
		pattern = fmt.Sprintf(pattern, args...)
	}
	if err := json.Unmarshal([]byte(pattern), &value); err != nil {
		t.Fatalf("%s: %v", pattern, err)
	}
	return value
}

// mismatch describes a place where got departs from the pattern, if there is one.
func mismatch(path string, got, pattern any) string {
	switch want := pattern.(type) {
	case object:
		if fields, ok := got.(object); ok {
			return fieldMismatch(path, fields, want)
		}
	case []any:
		if items, ok := got.([]any); ok && len(items) == len(want) {
			for i := range want {
				if problem := mismatch(fmt.Sprintf("%s[%d]", path, i), items[i], want[i]); problem != "" {
					return problem
				}
			}
			return ""
		}
	default:
		if text, _ := got.(string); got == want || want == "…" && text != "" || want == "<none>" && got == nil {
			return ""
		}
	}
	return fmt.Sprintf("%s is %.600s, want %.600s", path, encode(got), encode(pattern))
}

func fieldMismatch(path string, got, want object) string {
	for name, pattern := range want {
		value, present := got[name]
		if !present && pattern != "<none>" {
			return fmt.Sprintf("%s.%s is missing", path, name)
		}
		if problem := mismatch(path+"."+name, value, pattern); problem != "" {
			return problem
		}
	}
	return ""
}

func TestPatternsTellValuesApart(t *testing.T) {
	got := parsePattern(t, `{"a":1,"b":[{"c":"x"}],"d":null,"e":""}`, nil)
	for pattern, matches := range map[string]bool{
		`{"a":1,"b":[{"c":"…"}],"d":null,"z":"<none>"}`: true,
		`{"a":2}`: false, `{"a":"…"}`: false, `{"a":"<none>"}`: false, `{"a":{}}`: false, `{"e":"…"}`: false,
		`{"b":[]}`: false, `{"b":[{"c":"y"}]}`: false, `{"d":[]}`: false, `{"z":null}`: false,
	} {
		wantEqual(t, pattern, mismatch("", got, parsePattern(t, pattern, nil)) == "", matches)
	}
}
