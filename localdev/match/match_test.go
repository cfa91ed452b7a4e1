package match

import (
	"cmp"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/llm"
	"github.com/parlor/parlor/localdev/internal/server"
)

func TestCopiesOfCallerComeOutAtExactlyZero(t *testing.T) {
	for _, game := range []string{"lucky-hand", "d12-poker"} {
		for _, copies := range []int{3, 5} {
			config := between(10, strings.Fields(strings.Repeat("bot:caller ", copies))...)
			config.Game, config.TableSize = game, 3
			result := play(t, config)
			if strings.Count(asJSON(result), `"mean":0,"ci95":[0,0]`) != copies || result.Games != 10*copies || !strings.Contains(result.Verdict, "level") {
				t.Errorf("%s gave %s", game, asJSON(result))
			}
		}
	}
}

func TestCopiesOfCallerComeOutLevelInEveryGameAtItsLargestTable(t *testing.T) {
	for _, game := range engine.Catalog(games.All()).IDs() {
		config := between(10, "bot:caller", "bot:caller")
		config.Game, config.TableSize = game, config.Games.Newest(game).Info().MaxSeats
		if result := play(t, config); result.Games != 20 || result.Players[0].Games != 20 || !strings.Contains(result.Verdict, "level") {
			t.Errorf("%s gave %s", game, asJSON(result))
		}
	}
}

func TestTheDefaultTableSuitsTheGame(t *testing.T) {
	for _, c := range []struct {
		game           string
		players, seats int
	}{{"holdem", 2, 2}, {"holdem", 10, 6}, {"werewolf", 2, 7}, {"werewolf", 10, 10}, {"werewolf", 11, 7}, {"lucky-hand", 20, 3}} {
		config := between(1, slices.Repeat([]string{"bot:caller"}, c.players)...)
		config.Game = c.game
		if result, _ := simulate(t, config); result.TableSize != c.seats || result.Games != c.players {
			t.Errorf("%+v gave %d games at tables of %d", c, result.Games, result.TableSize)
		}
	}
}

func TestAServerOfTheFirstReleaseIsTakenToScoreAsThisOneDoes(t *testing.T) {
	config := between(1, "bot:caller", "bot:random")
	info := config.Games.Newest(config.Game).Info()
	info.Score = engine.ScoreKind{}
	err := cmp.Or(config.settle(), config.fit(&client.Game{Info: info, BotNames: info.BotNames()}))
	if err != nil || config.score != (engine.ScoreKind{Unit: "chips", ZeroSum: true}) {
		t.Errorf("got %+v and %v", config.score, err)
	}
}

func TestOddsBeatsCallerAndRandom(t *testing.T) {
	for game, least := range map[string]float64{"lucky-hand": 10, "d12-poker": 0} {
		config := between(100, "bot:caller", "bot:odds", "bot:random")
		config.Game = game
		result := play(t, config)
		if odds := result.Players[1]; odds.CI95[0] <= least || !result.Pairs[0].Clear || !result.Pairs[1].Clear || !strings.HasPrefix(result.Verdict, "bot:odds is ahead of") {
			t.Errorf("%s gave %s", game, asJSON(result))
		}
	}
}

func TestASeedGivesTheSameResultEmbeddedAndOnAnInviteOnlyServer(t *testing.T) {
	access, _ := arena.ParseAccess("invite", "the operator's key")
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: memory.New(), Games: games.All(), Access: access, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer running.Close()
	config := newEndpoint(t).against(4)
	config.Seed = ""
	embedded := play(t, config)
	config.Seed, config.Server, config.Parallel = embedded.Seed, running.URL, 1
	wantRefusal(t, config, "--key")
	config.Key = "the operator's key"
	if got, want := asJSON(play(t, config)), asJSON(embedded); got != want || len(embedded.Seed) != 64 {
		t.Errorf("the server gave\n%s, want\n%s", got, want)
	}
	for session, err := range client.New(running.URL, "").Sessions(t.Context(), client.Filter{}) {
		t.Errorf("the public list has %+v, %v", session, err)
	}
}

func TestTheEmbeddedServerForgetsEachGame(t *testing.T) {
	m, err := newRunner(t.Context(), short(3, "bot:odds", "bot:caller"))
	if err != nil {
		t.Fatal(err)
	}
	defer m.close()
	if err := m.play(t.Context()); err != nil || len(m.deals) != 3 || len(m.open) != 0 {
		t.Fatalf("%d deals are over and %d open: %v", len(m.deals), len(m.open), err)
	}
	for id := range m.host.store.journals.Range {
		t.Errorf("%s is still held", id)
	}
}

func TestA429IsWaitedOutAndChangesNothing(t *testing.T) {
	t.Parallel()
	calm, busy := newEndpoint(t), newEndpoint(t)
	busy.trouble = func(request int) int { return map[bool]int{true: http.StatusTooManyRequests}[request <= 6] }
	want, got := play(t, calm.against(2)), play(t, busy.against(2))
	if model := got.Players[0]; asJSON(got) != asJSON(want) || model.Tokens != busy.answered*tokensPerCall || model.ModelCalls != model.Moves || model.Moves == 0 {
		t.Errorf("got\n%s, want\n%s", asJSON(got), asJSON(want))
	}
}

func TestAnEndpointThatIsDownStopsTheMatchUnscored(t *testing.T) {
	t.Parallel()
	model := newEndpoint(t)
	model.trouble = func(int) int { return http.StatusServiceUnavailable }
	wantRefusal(t, model.against(50), "llm:tiny", "is down", "503")
}

func TestNoSeatIsToldTheDealOrWhoItsRivalsAre(t *testing.T) {
	model, seen := newEndpoint(t), filepath.Join(t.TempDir(), "seen")
	program := `cmd:env >> ` + seen + `; while read -r line; do printf '%s\n' "$line" >> ` + seen + `; echo '{"action":"fold"}'; done`
	config := short(2, "llm:tiny", program, "llm:rival-model")
	config.Players[0].URL, config.Players[2].URL, config.Players[2].Name = model.url, newEndpoint(t).url, "rival-name"
	config.Out, config.Parallel = filepath.Join(t.TempDir(), "kept-here"), 1
	play(t, config)
	told := read(t, seen) + strings.Join(model.requests, "\n")
	record := recordsIn(t, config.Out)[0].Session
	for _, secret := range []string{config.Seed, *record.Seed, record.Commitment, "rival-model", "rival-name", "kept-here"} {
		if strings.Contains(told, secret) {
			t.Errorf("a seat was told %q", secret)
		}
	}
	if !slices.ContainsFunc(record.Seats, func(seat engine.Seat) bool { return seat.Name == "rival-name" }) || record.Listed || record.RevealSeed || len(*record.Seed) != 64 || !strings.Contains(told, `"name":"Player 3"`) {
		t.Errorf("the session is %+v", record)
	}
}

func TestAFailingProgramIsCountedAndNotWaitedForAllDay(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out turns, and its programs need mkdir and sleep")
	}
	t.Parallel()
	// Waiting out each of these turns would take several minutes.
	answersOnce := func(then string) string {
		return `cmd:if mkdir ` + filepath.Join(t.TempDir(), "first") + `; then read -r line; echo '{"action":"fold"}'; fi; ` + then
	}
	config := between(1, answersOnce("sleep 600"), answersOnce("exit 1"), `cmd:while read -r line; do echo '{"action":"dance"}'; done`)
	config.Options = map[string]int{"hands": 40, "chips": 1000}
	config.TurnSeconds = 3
	players := play(t, config).Players
	if silent := players[0]; silent.Timeouts != silent.Moves-1 || silent.Moves < 100 || silent.Fallbacks != 0 {
		t.Errorf("the silent program has %+v", silent.playCounts)
	}
	if crashing := players[1]; crashing.FallbacksAfter.Crash == 0 || crashing.Fallbacks+crashing.Timeouts != crashing.Moves-1 {
		t.Errorf("the crashing program has %+v", crashing.playCounts)
	}
	if wrong := players[2]; wrong.Illegal == 0 || wrong.Illegal < wrong.Fallbacks || wrong.Fallbacks+wrong.Timeouts != wrong.Moves {
		t.Errorf("the illegal program has %+v", wrong.playCounts)
	}
}

func TestADryRunCountsAndCallsNobody(t *testing.T) {
	model := newEndpoint(t)
	config := short(50, "llm:tiny", "bot:caller", "bot:caller", "bot:caller")
	config.Players[0].URL, config.Server, config.TableSize, config.Out = model.url, model.url, 3, t.TempDir()
	plan, err := DryRun(t.Context(), config)
	// Among callers, a hand is two checks and a keep, and the model sits in three games of each deal.
	if want := (Plan{Deals: 50, Games: 200, GamesToPlay: 200, ModelCalls: 450}); err != nil || *plan != want {
		t.Errorf("got %+v and %v, want %+v", plan, err, want)
	}
	if files, _ := filepath.Glob(filepath.Join(config.Out, "*")); len(files)+len(model.requests) != 0 {
		t.Errorf("it wrote %v and made %d requests", files, len(model.requests))
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*Config){
		"2 to 32 players":   func(c *Config) { c.Players = c.Players[:1] },
		"--deals":           func(c *Config) { c.Deals = 0 },
		"--table-size must": func(c *Config) { c.TableSize = -1 },
		"2 to 6 for lucky":  func(c *Config) { c.TableSize = 7 },
		"lucky-hand":        func(c *Config) { c.Game = "chess" },
		"no bot":            func(c *Config) { c.Players[0].Seat = "bot:shark" },
		"bot:NAME":          func(c *Config) { c.Players[0].Seat = "odds" },
		"no option":         func(c *Config) { c.Options = map[string]int{"jokers": 1} },
		`"talk"`:            func(c *Config) { c.Talk = "loud" },
		"two players":       func(c *Config) { c.Players[0].Name, c.Players[1].Name = "A", "A" },
		"not the key":       func(c *Config) { c.Players[0] = Player{Model: "m", URL: newEndpoint(t).url, KeyVariable: "sk-123"} },
		`needs "input"`:     func(c *Config) { c.Players[0] = Player{Model: "m", URL: newEndpoint(t).url, Price: &llm.Price{}} },
		"is not set": func(c *Config) {
			c.Players[0] = Player{Model: "m", URL: newEndpoint(t).url, KeyVariable: "NO_SUCH_KEY"}
		},
	} {
		config := short(1, "bot:odds", "bot:caller")
		spoil(&config)
		wantRefusal(t, config, want)
	}
}

func TestEachModelGetsItsOwnKeyPromptAndTemperature(t *testing.T) {
	first, second := newEndpoint(t), newEndpoint(t)
	t.Setenv("FIRST_KEY", "sk-first")
	t.Setenv("OPENAI_API_KEY", "sk-usual")
	config := short(1)
	config.Out = t.TempDir()
	var err error
	if config.Players, err = ReadPlayers(write(t, filepath.Join(t.TempDir(), "field.json"), "\uFEFF"+`[
		{"name": "<script>A</script>", "model": "a", "url": "`+first.url+`", "key_variable": "FIRST_KEY", "prompt": "Be bold.", "temperature": 0},
		{"seat": "llm:b", "url": "`+second.url+`"}]`)); err != nil {
		t.Fatal(err)
	}
	play(t, config)
	for _, own := range []string{"Bearer sk-", "Be bold.", `"temperature":0`} {
		if !strings.Contains(first.requests[0], own) || strings.Contains(second.requests[0], own) {
			t.Errorf("%q should have gone to the first model alone", own)
		}
	}
	files, _ := filepath.Glob(filepath.Join(config.Out, "*", "*.json*"))
	for _, file := range append(files, filepath.Join(config.Out, aMatch.settingsFile()), filepath.Join(config.Out, "result.json"), filepath.Join(config.Out, "report.html")) {
		if text := read(t, file); strings.Contains(text, "sk-first") || strings.Contains(text, "<script>") || strings.Contains(text, "NaN") {
			t.Errorf("%s has a key, markup or NaN:\n%s", file, text)
		}
	}
}

func TestAPlayersFileIsRefusedWithTheLineAndField(t *testing.T) {
	for text, want := range map[string]string{
		"[\n{\"seat\":\"bot:odds\",\"api_key\":\"sk-1\"}]": `line 2 has the unknown field "api_key"`,
		`{"players":[{"temperature":"sk-1"}]}`:             "/players/0/temperature",
		`[{"seat":"a","seat":"b"}]`:                        "duplicate",
		`[{"max_reply_tokens":400.5}]`:                     "/0/max_reply_tokens",
		`[{"price":{"in":1}}]`:                             "a price has input",
		`[]`:                                               "no players",
	} {
		_, err := ReadPlayers(write(t, filepath.Join(t.TempDir(), "field.json"), text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sk-1") {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}
