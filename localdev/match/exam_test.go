package match

import (
	"cmp"
	"context"
	"encoding/json"
	"html"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/records"
	"github.com/parlor/parlor/localdev/internal/server"
)

func (e *endpoint) sitting(hands int) Config {
	config := examOf(hands, "llm:tiny")
	config.Players[0].URL = e.url
	return config
}

func textOf(t *testing.T, result *Result) string {
	t.Helper()
	var text strings.Builder
	if err := result.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEachPlayerMeetsEachDealOnceInEverySeatInTurn(t *testing.T) {
	config := examOf(7, "bot:solver", "bot:caller")
	config.TableSize, config.Out = 3, t.TempDir()
	if result := play(t, config); result.Hands != 7 || result.Players[0].Games != 7 || result.Games != 14 || len(result.Pairs) != 1 {
		t.Fatalf("got %s", asJSON(result))
	}
	seeds, seats := map[string][]string{}, []int{}
	for _, record := range recordsIn(t, config.Out) {
		if err := records.Verify(games.All(), record); err != nil || record.Session.Talk != "none" {
			t.Errorf("with the talk %s: %v", record.Session.Talk, err)
		}
		for _, seat := range record.Session.Seats {
			if seat.Name != "The solver" {
				seeds[*record.Session.Seed], seats = append(seeds[*record.Session.Seed], seat.Name), append(seats, seat.Seat)
			}
		}
	}
	for seed, names := range seeds {
		if len(seeds) != 7 || !slices.Equal(names, []string{"bot:solver", "bot:caller"}) {
			t.Errorf("of %d seeds, %s was played by %v", len(seeds), seed, names)
		}
	}
	for i := 2; i < len(seats); i++ {
		if seats[i] != seats[i-2]%3+1 {
			t.Fatalf("the seats were %v", seats)
		}
	}
}

func TestAProgramThatAlwaysFoldsLosesItsAnteAndItsNotesStayText(t *testing.T) {
	const note = `<img src=x> {{.}} & "why not"`
	move, _ := json.Marshal(object{"action": "fold", "note": note})
	config := examOf(24, `cmd:while read -r line; do printf '%s\n' '`+string(move)+`'; done`)
	config.Out, config.Players[0].Name = t.TempDir(), "<b>folder"
	result := play(t, config)
	p := result.Players[0]
	if p.RawMean > -1+1e-9 || p.RawMean < -1-1e-9 || !covers(p.CI95, -1) || *p.Habits.Bluffs.Share() != 0 || p.SolverHabits == nil {
		t.Errorf("got %s", asJSON(p))
	}
	for _, parts := range [][]lossPart{p.ByPhase, p.ByKind} {
		sum := 0.0
		for _, part := range parts {
			sum += part.Loss
		}
		if math.Abs(p.Par-sum-p.Mean) > 1e-9 {
			t.Errorf("%+v do not add up to %v", parts, p.Par-p.Mean)
		}
	}
	worst := p.Worst[0]
	rows := worst.Situation.Rows()
	if len(p.Worst) != 10 || worst.Loss < p.Worst[9].Loss || worst.Situation.Note != note || worst.Kind != "fold instead of "+rows[0].Words ||
		math.Abs(rows[0].Value+1-worst.Loss) > 1e-5 || !rows[len(rows)-1].IsPlayed || worst.Situation.Holding == "" || len(worst.Situation.SoFar) != worst.Seat%2 {
		t.Errorf("the worst decision is %s", asJSON(worst))
	}
	page := read(t, config.Out, "report.html")
	if strings.Contains(page, "<img") || strings.Contains(page, "<b>folder") || strings.Contains(page, "NaN") || strings.Contains(page, "ZgotmplZ") || !strings.Contains(page, html.EscapeString(note)) {
		t.Errorf("the report is\n%s", page)
	}
	for _, report := range []string{page, textOf(t, result)} {
		for _, want := range []string{examLimits, p.ByKind[0].Name, "bet1", "the solver in its place"} {
			if !strings.Contains(report, want) {
				t.Errorf("%q is not in\n%s", want, report)
			}
		}
	}
}

func TestDefaultsAreTheirOwnKindAndNeverAmongTheWorstDecisions(t *testing.T) {
	config := examOf(12, `cmd:while read -r line; do echo '{"action":"dance"}'; done`)
	result := play(t, config)
	if p := result.Players[0]; len(p.ByKind) != 1 || p.ByKind[0].Name != byDefault || len(p.Worst) != 0 || p.Habits.Bluffs.Chances != 0 {
		t.Errorf("got %s", asJSON(p))
	}
	if text := textOf(t, result); !strings.Contains(text, byDefault) || !strings.Contains(text, "after illegal answers") {
		t.Error(text)
	}
}

func TestAnInterruptedExamResumesAndExtendsToTheSameResult(t *testing.T) {
	model := newEndpoint(t)
	config := model.sitting(9)
	config.Players = append(config.Players, Player{Seat: "bot:random"})
	want := play(t, config)

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config.Out, config.Parallel, config.Deals = t.TempDir(), 1, 5
	config.Progress = func(finished, _ int) {
		if finished == 5 {
			interrupt()
		}
	}
	if part, err := Run(ctx, config); err == nil || !strings.Contains(err.Error(), "the exam was interrupted") || part.Hands != 2 || part.Stopped != "cut_short" {
		t.Fatalf("the interruption gave %+v and %v", part, err)
	}
	config.Progress, config.Seed, config.Parallel = nil, "", 4
	play(t, config)
	config.Deals = 9
	got := play(t, config)
	for _, result := range []*Result{got, want} {
		for _, player := range result.Players {
			for i := range player.Worst {
				player.Worst[i].Session = ""
			}
		}
	}
	if want.Seed = ""; asJSON(got) != asJSON(want) || model.answered != 2*want.Players[0].ModelCalls {
		t.Errorf("after %d calls in all, got\n%s, want\n%s", model.answered, asJSON(got), asJSON(want))
	}
}

func TestMaxTokensStopsAnExamOnAWholeHand(t *testing.T) {
	model := newEndpoint(t)
	config := model.sitting(200)
	config.Out, config.MaxTokens, config.Parallel = t.TempDir(), 400, 1
	result := play(t, config)
	if result.Stopped != "max_tokens" || result.Hands < 5 || result.TokensSpent > 420 || result.Players[0].Tokens != model.answered*tokensPerCall {
		t.Errorf("after %d calls, got %s", model.answered, asJSON(result))
	}
}

func TestADryRunCountsAnExamsCalls(t *testing.T) {
	model := newEndpoint(t)
	config := model.sitting(30)
	config.Players = append(config.Players, Player{Seat: "bot:odds"})
	config.Players[0].Price = dollarATokenIn
	plan, err := DryRun(t.Context(), config)
	if err != nil || len(model.requests) > 0 || plan.Hands != 30 || plan.GamesToPlay != 60 || *plan.Dollars == 0 {
		t.Fatalf("got %+v and %v after %d requests", plan, err, len(model.requests))
	}
	if calls := play(t, config).Players[0].ModelCalls; math.Abs(float64(plan.ModelCalls)/float64(calls)-1) > 0.2 {
		t.Errorf("it planned %d calls, and made %d", plan.ModelCalls, calls)
	}
}

func TestAnExamGivesTheSameResultOnAServer(t *testing.T) {
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Store: memory.New(), Games: games.All(), Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer running.Close()
	config := newEndpoint(t).sitting(6)
	want := textOf(t, play(t, config))
	if config.Server = running.URL; textOf(t, play(t, config)) != want {
		t.Errorf("want\n%s", want)
	}
}

func TestAServerWithoutTheSolverIsRefused(t *testing.T) {
	config := examOf(1, "bot:odds")
	err := cmp.Or(config.settle(), config.fit(&client.Game{Info: config.Games.Newest(config.Game).Info(), BotNames: []string{"odds"}}))
	if err == nil || !strings.Contains(err.Error(), "the server has no solver") {
		t.Errorf("it gave %v", err)
	}
}

func TestAnExamIsRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*Config){
		"holdem has no solver, so it has no exam; use --game lucky-hand": func(c *Config) { c.Game = "holdem" },
		"--table-size must be 2 or 3":                                    func(c *Config) { c.TableSize = 4 },
		"an exam needs 1 to 32 players":                                  func(c *Config) { c.Players = nil },
		"--hands must be":                                                func(c *Config) { c.Deals = 0 },
		`no game "chess"`:                                                func(c *Config) { c.Game = "chess" },
		"no bot":                                                         func(c *Config) { c.Players[0].Seat = "bot:shark" },
	} {
		config := examOf(1, "bot:odds")
		spoil(&config)
		wantRefusal(t, config, want)
	}
}

func TestAMatchAndAnExamRefuseEachOthersFolders(t *testing.T) {
	match, exam := short(1, "bot:odds", "bot:caller"), examOf(1, "bot:odds", "bot:caller")
	match.Out, exam.Out = t.TempDir(), t.TempDir()
	play(t, match)
	play(t, exam)
	match.Out, exam.Out = exam.Out, match.Out
	for want, config := range map[string]Config{"holds an exam, not a match": match, "holds a match, not an exam": exam} {
		wantRefusal(t, config, want)
		if _, err := DryRun(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a dry run gave %v", err)
		}
	}
	exam.Out, exam.TableSize = match.Out, 3
	wantRefusal(t, exam, "holds an exam with other settings", "--table-size was 2")
	deal := filepath.Join(exam.Out, "deals", "000001.json")
	write(t, deal, strings.Replace(read(t, deal), `"grade":{"seat":`, `"grade":{"seat":9`, 1))
	exam.TableSize = 2
	wantRefusal(t, exam, "000001.json is damaged")
}

func TestAMatchGivesHabitsInBettingGamesAlone(t *testing.T) {
	for game, hasBetting := range map[string]bool{"lucky-hand": true, "d12-poker": true, "holdem": true, "liars-dice": false} {
		config := between(2, "bot:caller", "bot:random")
		config.Game, config.Out = game, t.TempDir()
		result := play(t, config)
		for _, report := range []string{textOf(t, result), read(t, config.Out, "report.html"), read(t, config.Out, "result.json")} {
			if strings.Contains(strings.ToLower(report), "bluffs") != hasBetting || strings.Contains(report, "solver") {
				t.Errorf("%s gave\n%s", game, report)
			}
		}
		if caller := result.Players[0].Habits; hasBetting && (caller.FoldsToBet.Chances == 0 || caller.FoldsToBet.Takes != 0) {
			t.Errorf("at %s caller has %+v", game, caller)
		}
		if again := play(t, config); asJSON(again) != asJSON(result) {
			t.Errorf("%s resumed as %s", game, asJSON(again))
		}
	}
}

func TestAReleasedFoldersHabitsComeFromItsRecords(t *testing.T) {
	config := releasedMatch(t, newEndpoint(t))
	config.Deals = 2
	var want records.Habits
	for _, record := range recordsIn(t, config.Out) {
		for seat, counts := range habitsOf(config.Games, record, *record.Session.Seed, nil) {
			if record.Session.Seats[seat].Bot == "odds" {
				want.Add(*counts.Habits)
			}
		}
	}
	if got := play(t, config).Players[1].Habits; got == nil || *got != want || want == (records.Habits{}) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if err := os.RemoveAll(filepath.Join(config.Out, "games")); err != nil {
		t.Fatal(err)
	}
	if got := play(t, config); got.Deals != 2 || got.Players[1].Habits != nil {
		t.Errorf("with no records, got %s", asJSON(got))
	}
}
