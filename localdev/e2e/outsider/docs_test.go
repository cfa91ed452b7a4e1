package outsider

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheGuideShowsOnlyCodeThatIsInTheExample(t *testing.T) {
	var source strings.Builder
	err := filepath.WalkDir(example, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".go" {
			source.Write(must(os.ReadFile(path))(t))
		}
		return err
	})
	guide := must(os.ReadFile(repoRoot + "/docs/games/adding.md"))(t)
	blocks := regexp.MustCompile("(?ms)^```go\n(.*?)^```").FindAllSubmatch(guide, -1)
	if err != nil || len(blocks) == 0 {
		t.Fatalf("the guide has %d blocks of Go, and reading the example gave %v", len(blocks), err)
	}
	for _, block := range blocks {
		for part := range strings.SplitSeq(string(block[1]), "\n\n") {
			if !strings.Contains(source.String(), part) {
				t.Errorf("the example lacks:\n%s", part)
			}
		}
	}
}
