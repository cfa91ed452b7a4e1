package interop

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsGoExampleIsTheOneThatIsCompiled(t *testing.T) {
	manual := regexp.MustCompile("(?s)```go\n(.+?)```").FindSubmatch(must(os.ReadFile(repoRoot + "/docs/agents/start.md"))(t))
	compiled := strings.ReplaceAll(string(must(os.ReadFile(repoRoot+"/client/example_test.go"))(t)), "\n\t", "\n")
	if manual == nil || !strings.Contains(compiled, string(manual[1])) {
		t.Error("the Go in docs/agents/start.md is not that of client/example_test.go")
	}
}
