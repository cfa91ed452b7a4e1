package match

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/internal/records"
)

func recordsIn(t *testing.T, out string) (all []*client.Record) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(out, "games", "*"))
	for _, file := range files {
		for line := range strings.Lines(read(t, file)) {
			record := new(client.Record)
			if err := json.Unmarshal([]byte(line), record); err != nil {
				t.Fatal(err)
			}
			all = append(all, record)
		}
	}
	return all
}

func TestSavedRecordsVerify(t *testing.T) {
	for _, game := range engine.Catalog(games.All()).IDs() {
		config := newEndpoint(t).against(1)
		config.Game, config.Options, config.Out = game, nil, t.TempDir()
		config.Players[1].Seat = "bot:" + config.Games.Newest(game).Info().Regular
		play(t, config)
		saved := recordsIn(t, config.Out)
		if len(saved) != 3 {
			t.Fatalf("%d records were saved", len(saved))
		}
		for _, record := range saved {
			if err := records.Verify(games.All(), record); err != nil {
				t.Errorf("%s: %v", game, err)
			}
		}
	}
}

func TestAnInterruptedMatchResumesAndExtendsWithoutReplayingAGame(t *testing.T) {
	model := newEndpoint(t)
	config := model.against(5)
	want := play(t, config)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config.Out, config.Parallel, config.Deals = t.TempDir(), 1, 3
	config.Progress = func(finished, _ int) {
		if finished == 5 {
			interrupt()
		}
	}
	if part, err := Run(ctx, config); err == nil || part.Deals != 1 || part.Stopped != "cut_short" {
		t.Fatalf("the interruption gave %+v and %v", part, err)
	}
	open := read(t, config.Out, "private", "000002-1.json")
	if len(recordsIn(t, config.Out)) != 3 || !strings.Contains(open, `"seed":null`) {
		t.Error("the second deal was let out before it was over")
	}
	if plan, err := DryRun(t.Context(), config); err != nil || plan.GamesToPlay != 4 {
		t.Errorf("the dry run gave %+v and %v", plan, err)
	}
	config.Progress, config.Seed, config.Parallel = nil, "", 4
	play(t, config)
	config.Deals = 5
	got := play(t, config)
	if want.Seed = ""; asJSON(got) != asJSON(want) || model.answered != 2*want.Players[0].ModelCalls {
		t.Errorf("after %d calls in all, got\n%s, want\n%s", model.answered, asJSON(got), asJSON(want))
	}
}

func TestMaxTokensStopsOnAWholeDealAndCountsEarlierRuns(t *testing.T) {
	model := newEndpoint(t)
	config := model.against(100)
	config.Out, config.MaxTokens = t.TempDir(), 600
	first := play(t, config)
	if first.Stopped != "max_tokens" || first.Deals < 2 || first.TokensSpent > 600 || first.Players[0].Tokens != model.answered*tokensPerCall {
		t.Fatalf("after %d calls, got %s", model.answered, asJSON(first))
	}
	if again := play(t, config); asJSON(again) != asJSON(first) {
		t.Errorf("the same budget went on to %s", asJSON(again))
	}
	config.MaxTokens = 1200
	if more := play(t, config); more.Deals <= first.Deals || more.TokensSpent > 1200 || more.TokensSpent != model.answered*tokensPerCall {
		t.Errorf("after %d calls, a larger budget gave %s", model.answered, asJSON(more))
	}
}

func TestMaxTokensRefusesAnyOneModelThatReportsNoUsage(t *testing.T) {
	counted, uncounted := newEndpoint(t), newEndpoint(t)
	uncounted.uncounted = true
	for _, urls := range [][]string{{counted.url, uncounted.url}, {uncounted.url, counted.url}} {
		config := short(2, "llm:a", "llm:b")
		config.Players[0].URL, config.Players[1].URL, config.MaxTokens, config.Parallel = urls[0], urls[1], 100_000, 1
		wantRefusal(t, config, "does not count tokens")
	}
}

// The text stands for the folders that users have kept, so never change it.
func TestSettingsOfTheFirstFormatResumeHoweverAnEditorWroteThem(t *testing.T) {
	model := newEndpoint(t)
	config := model.against(1)
	config.Out, config.Players[0].Prompt = t.TempDir(), "Bluff & raise"
	play(t, config)
	write(t, filepath.Join(config.Out, aMatch.settingsFile()), `{"version": 1, "data": {
		"game": "lucky-hand", "rules_version": 1, "options": {"chips": 20, "hands": 1}, "table_size": 3, "talk": "public",
		"players": [{"name": "llm:tiny", "seat": "llm:tiny", "url": "`+model.url+`/", "prompt": "Bluff & raise"},
			{"name": "bot:odds", "seat": "bot:odds"}, {"name": "bot:random", "seat": "bot:random"}]}}`)
	if config.Deals = 2; play(t, config).Deals != 2 {
		t.Error("the match was not extended")
	}
	config.Players[0].Prompt = "Fold"
	wantRefusal(t, config, "player 1's prompt")
}

func TestAFolderRefusesWhatWouldSpoilItsMatch(t *testing.T) {
	config := short(2, "bot:odds", "bot:caller")
	config.Out = t.TempDir()
	play(t, config)

	other := between(2, "bot:odds", "bot:random")
	other.Out, other.Talk, other.Seed = config.Out, engine.TalkNone, "another"
	wantRefusal(t, other, `--talk was "public", and is now "none"`, "--option hands was 1", "player 2's seat", "the seed")

	held, err := lockFolder(config.Out, aMatch)
	if err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, config, "another match is running")
	held.unlock()

	deal := write(t, filepath.Join(config.Out, "deals", "000002.json"), `{"version":1,"data":[]}`)
	wantRefusal(t, config, "000002.json is damaged")
	const newer = `{"version":2,"data":"unknown"}`
	write(t, deal, newer)
	if _, err := Run(t.Context(), config); !errors.Is(err, engine.ErrNewerFormat) || read(t, deal) != newer {
		t.Errorf("a newer format gave %v", err)
	}

	config.Out = t.TempDir()
	write(t, filepath.Join(config.Out, "report.html"), "someone else's")
	wantRefusal(t, config, "choose another folder")
}

func TestADealThatWasPlayedButNotSavedIsNotPlayedAgain(t *testing.T) {
	model := newEndpoint(t)
	config := model.against(1)
	config.Out = t.TempDir()
	play(t, config)
	obstacle := filepath.Join(config.Out, "games", "000002.jsonl")
	if err := os.Mkdir(obstacle, 0o700); err != nil {
		t.Fatal(err)
	}
	config.Deals = 2
	if part, err := Run(t.Context(), config); err == nil || part.Deals != 1 {
		t.Fatalf("a failed write gave %+v and %v", part, err)
	}
	if err := os.Remove(obstacle); err != nil {
		t.Fatal(err)
	}
	calls := model.answered
	if result := play(t, config); result.Deals != 2 || model.answered != calls || len(recordsIn(t, config.Out)) != 6 {
		t.Errorf("after %d more calls, got %s", model.answered-calls, asJSON(result))
	}
}
