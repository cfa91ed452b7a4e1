package blackbox

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/localdev/internal/checkout"
)

func readDoc(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(repoRoot + "/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// parseExample reads a request line, headers, a blank line and a body.
func parseExample(example string) request {
	head, body, _ := strings.Cut(strings.TrimSpace(example), "\n\n")
	lines := strings.Split(head, "\n")
	r := request{body: body}
	r.method, r.path, _ = strings.Cut(lines[0], " ")
	for _, line := range lines[1:] {
		name, value, _ := strings.Cut(line, ": ")
		r.headers = append(r.headers, name, value)
	}
	return r
}

// Each http block in the manual is a request, sent in order. {id} and {token}
// come from the latest session created, and {key} from the latest agent, whose
// {name} is new. A json block is a pattern for the reply before it, and a request
// must succeed unless that pattern has a "code".
//
// It runs alone, since it joins a queue.
func TestEveryExampleInTheManualWorksAsItStands(t *testing.T) {
	blocks := regexp.MustCompile("(?ms)^```(http|json)\n(.*?)^```").FindAllStringSubmatch(readDoc(t, "docs/agents/api.md"), -1)
	if len(blocks) == 0 || blocks[0][1] != "http" {
		t.Fatal("the manual's examples must begin with an http block")
	}
	var last reply
	name, key, tb := newName(), "", &table{}
	for i, block := range blocks {
		fill := strings.NewReplacer("{id}", tb.id, "{token}", tb.tokens[1], "{name}", name, "{key}", key)
		if block[1] == "json" {
			last.has("%s", fill.Replace(block[2]))
			continue
		}
		last = parseExample(fill.Replace(block[2])).send(t)
		showsRefusal := i+1 < len(blocks) && blocks[i+1][1] == "json" && strings.Contains(blocks[i+1][2], `"code"`)
		if last.status >= 300 && !showsRefusal {
			t.Fatalf("the example was refused\n%v", last)
		}
		if last.to.method == "POST" && last.to.path == "/api/sessions" {
			tb = tableOf(last)
		} else if strings.HasPrefix(last.to.path, "/api/agents") {
			key = decode[agent](last).Key
		}
	}
}

func TestTheReadmesThreeCommandsPlayAMove(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "" {
			t.Skipf("%s is not installed", tool)
		}
	}
	const readmeURL = "http://127.0.0.1:8080"
	block := regexp.MustCompile("(?ms)^#+ Play\\b.*?^```sh\n(.*?)^```").FindStringSubmatch(readDoc(t, "README.md"))
	if block == nil || !strings.Contains(block[1], readmeURL) {
		t.Fatalf("the README has no sh block under Play that uses %s", readmeURL)
	}
	proxyURL, accepted := countingProxy(t)
	script := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", strings.ReplaceAll(block[1], readmeURL, proxyURL))
	script.Dir = t.TempDir()
	script.Env = append(os.Environ(), "no_proxy=127.0.0.1")
	if out, err := script.CombinedOutput(); err != nil || accepted.Load() != 3 {
		t.Fatalf("%d of 3 requests were accepted (%v):\n%s", accepted.Load(), err, out)
	}
}

// countingProxy counts the replies that are 2xx, since curl exits 0 on a refusal.
func countingProxy(t *testing.T) (string, *atomic.Int32) {
	t.Helper()
	checkout.DependOnSources()
	target, err := url.Parse(baseURL)
	if err != nil {
		t.Fatal(err)
	}
	accepted := new(atomic.Int32)
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Transport: client.Transport,
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ModifyResponse: func(res *http.Response) error {
			if res.StatusCode < 300 {
				accepted.Add(1)
			}
			return nil
		},
	})
	t.Cleanup(proxy.Close)
	return proxy.URL, accepted
}
