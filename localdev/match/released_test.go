package match

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/records"
)

// releasedMatch copies testdata/v1, which the first release wrote. Never change that folder.
func releasedMatch(t *testing.T, model *endpoint) Config {
	config := short(3, "llm:tiny", "bot:odds")
	config.Out, config.Players[0].URL = t.TempDir(), model.url
	if err := os.CopyFS(config.Out, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(config.Out, aMatch.settingsFile()), strings.Replace(read(t, config.Out, aMatch.settingsFile()), "http://127.0.0.1:8771/v1", model.url, 1))
	return config
}

func TestAReleasedFolderResumesWithTheMemoryThatItBeganWith(t *testing.T) {
	model := newEndpoint(t)
	config := releasedMatch(t, model)
	result := play(t, config)
	if got := result.Players[0]; result.Games != 6 || got.Memory != "turn" || got.Tokens != 16953+model.answered*tokensPerCall || model.answered == 0 {
		t.Errorf("after %d calls, got %s", model.answered, asJSON(result))
	}
	if strings.Contains(strings.Join(model.requests, ""), "game so far") {
		t.Error("the model was given a memory")
	}
	for _, record := range recordsIn(t, config.Out) {
		if err := records.Verify(games.All(), record); err != nil {
			t.Error(err)
		}
	}
	config.Manner.Memory = "game"
	wantRefusal(t, config, `player 1's memory was "turn", and is now "game"`)
}

func TestANewFolderKeepsHowItsModelsAreAskedButNotTheirPrices(t *testing.T) {
	model := newEndpoint(t)
	config := model.against(1)
	config.Out = t.TempDir()
	if play(t, config); !strings.Contains(model.requests[0], "game so far") || !strings.Contains(read(t, config.Out, aMatch.settingsFile()), `"version":2`) {
		t.Errorf("the first request is %s", model.requests[0])
	}
	if config.Players[0].Price = dollarATokenIn; play(t, config).Dollars == nil {
		t.Error("a price given later was not used")
	}
	config.Manner.Answer, config.Manner.MemoryTokens, config.Manner.Remarks, config.Players[0].Extra = "tool", 500, new(1), &map[string]any{"seed": 1}
	wantRefusal(t, config, "1's answer", "1's memory_tokens", "1's remarks", "1's extra")
}
