package games_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/games"
)

func TestEveryGameIsHeldToGametest(t *testing.T) {
	for _, game := range games.All() {
		info := game.Info()
		heading := fmt.Sprintf("%s, rules version %d\n", info.ID, info.RulesVersion)
		goldens := filesWith(t, filepath.Join("*", "testdata", info.ID+".golden"), heading)
		if !slices.ContainsFunc(goldens, func(golden string) bool {
			return len(filesWith(t, filepath.Join(golden, "..", "..", "*_test.go"), "gametest.Run(")) > 0
		}) {
			t.Errorf("call gametest.Run from a test in the folder of %s, and run it once with -update", info.ID)
		}
	}
}

// filesWith returns the files that match a pattern and hold some text.
func filesWith(t *testing.T, pattern, text string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return !strings.Contains(string(data), text)
	})
}
