package web

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// sixesAgainstRags is one hand, in which Bo acts first with three sixes and Ada has 1 2 4.
func sixesAgainstRags() engine.Spec {
	return engine.Spec{Seats: adaAndBo, Options: map[string]int{"hands": 1}, Dice: map[string]int{
		"h1/s1/d1": 1, "h1/s1/d2": 2, "h1/s1/d3": 4, "h1/s2/d1": 6, "h1/s2/d2": 6, "h1/s2/d3": 6,
	}}
}

func (r *recorded) act(seat int, action string, move engine.Move) {
	r.Helper()
	move.Name = action
	if _, err := r.site.arena.Act(r.Context(), r.seating.ID, r.seating.Tokens[seat-1].Token, move, arena.Wait{}); err != nil {
		r.Fatal(err)
	}
}

// bluffed leaves Bo facing a bet. Its check is step 3, and the bet and its say are 4 and 5.
func bluffed(t *testing.T, spec engine.Spec) *recorded {
	r := startRecorded(t, spec)
	r.act(2, "check", engine.Move{})
	r.act(1, "bet", engine.Move{Say: "Run.", Note: "I have nothing."})
	return r
}

var anyTag = regexp.MustCompile(`<[^>]*>`)

// wordsBetween returns the text of a page from one piece of its markup to the next.
func wordsBetween(page, from, to string) string {
	_, page, _ = strings.Cut(page, from)
	page, _, _ = strings.Cut(page, to)
	return strings.Join(strings.Fields(html.UnescapeString(anyTag.ReplaceAllString("<"+page, " "))), " ")
}

func totalsIn(page string) string   { return wordsBetween(page, `id="review"`, "</section") }
func movesIn(page string) string    { return wordsBetween(page, `id="moves"`, "</section") }
func analysisIn(page string) string { return wordsBetween(page, `id="graded"`, `<p class="no-move`) }

func wantWords(t *testing.T, words string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(words) {
			t.Errorf("want %q in: %s", pattern, words)
		}
	}
}

func TestAReviewMarksABlunderAndNamesTheBluffThatCausedIt(t *testing.T) {
	r := bluffed(t, sixesAgainstRags())
	r.act(2, "fold", engine.Move{})
	page := r.get("?step=6&dice=all")
	wantWords(t, movesIn(page), `checks Slow play`, `bets pays 2 Bluff .*Run\. Note I have nothing\.`, `folds \?\? Blunder gave away \d+\.\d\d ; better: (call|raise)`)
	wantWords(t, analysisIn(page), `Bo guest folds had 6 6 6 \?\? Blunder\.`, `fold played 0% −1\.00`, `(call|raise) best \S+% \+\d`)
	wantWords(t, totalsIn(page), `Bo guest \d+\.\d\d chips given away 2 of 2 moves graded .* 1 blunder Result in 1 solved hand −1 Luck \+\d\S+ Play −\d`)
	if totals := totalsIn(page); strings.Contains(totals, "cover only") {
		t.Errorf("every hand is solved, yet: %s", totals)
	}
	wantWords(t, analysisIn(r.get("?step=4")), `^Seat 1 Ada guest bets Bluff had 1 2 4`)
	if words := analysisIn(r.get("?step=7")); words != "" {
		t.Errorf("the hand's result is no move, yet: %s", words)
	}
	wantWords(t, r.get("/record.txt"), "/api/sessions/"+r.seating.ID+"/review")
}

func TestAMovePlayedForASeatIsNotItsBlunder(t *testing.T) {
	for why, lapse := range map[string]func(*recorded){
		"missed the deadline": func(r *recorded) { r.now = r.now.Add(61 * time.Second) },
		"a fallback":          func(r *recorded) { r.act(2, "fold", engine.Move{Fallback: true}) },
	} {
		r := bluffed(t, sixesAgainstRags())
		lapse(r)
		page := r.get("?step=6&dice=all")
		wantWords(t, analysisIn(page), `Not the player's choice\. .*`+why+`.* cost \d`, `fold played`)
		wantWords(t, totalsIn(page), `Bo guest 0\.\d\d chips given away 1 of 1 move graded .* 0 blunders Not counted: 1 move made by timeout or fallback, which cost \d`)
		if regexp.MustCompile(`data-mistakes="[^"]*6`).MatchString(page) || strings.Contains(movesIn(page), "Blunder") {
			t.Errorf("%s is marked as the player's blunder", why)
		}
	}
}

func TestThereIsNoReviewBeforeTheEndOrWithoutAPublicSeedOrASolver(t *testing.T) {
	withheld := sixesAgainstRags()
	withheld.RevealSeed = new(false)
	secret, unsolved := bluffed(t, withheld), startRecorded(t, engine.Spec{Game: "d12-poker", Seats: adaAndBo})
	secret.act(2, "fold", engine.Move{})
	unsolved.play(999, engine.Move{})
	trace := regexp.MustCompile(`class="(grade|style|totals)|solver|/review|Review</h2>`)
	for name, r := range map[string]*recorded{"live": bluffed(t, sixesAgainstRags()), "withheld": secret, "unsolved": unsolved} {
		for _, suffix := range []string{"", "?step=4&dice=all", "/frames", "/log", "/news", "/record.txt"} {
			if found := trace.FindString(r.get(suffix)); found != "" {
				t.Errorf("%q of the %s game has %q", suffix, name, found)
			}
		}
		if leads := strings.Contains(r.get("/play"), "#review"); leads != (name == "live") {
			t.Errorf("the %s game's result will lead to a review: %t", name, leads)
		}
	}
}

func TestAGameWithNothingGradedSaysWhyAndHasNoTotals(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: slices.Repeat([]engine.SeatSpec{{Bot: "caller"}}, 5), Options: map[string]int{"hands": 1}})
	page := r.get("?step=3&dice=all")
	wantWords(t, totalsIn(page), `^Review No move of this game is graded\. \w.+\. Bluffs`)
	wantWords(t, analysisIn(page), `Not graded\. \w.+\.$`)
	if strings.Contains(page, "given away") || strings.Contains(page, "Next mistake") {
		t.Error("the page has totals, or offers mistakes")
	}
}

func TestTotalsSayWhichHandsTheyCover(t *testing.T) {
	spec := sixesAgainstRags()
	spec.Seats = append(slices.Clone(spec.Seats), engine.SeatSpec{Name: "Cy"})
	spec.Options = map[string]int{"hands": 2, "chips": 13} // Whoever loses the first is short for the second.
	r := startRecorded(t, spec)
	r.play(99, engine.Move{})
	wantWords(t, totalsIn(r.get("")), `cover only 1 of the 2 hands \(1\)`, `Ada guest .* 3 of 6 moves graded .* Result in 1 solved hand −1 `)
}

func TestARerollThatOpensAHandIsNotShownWithItsNewDie(t *testing.T) {
	spec := sixesAgainstRags()
	spec.Options["hands"], spec.Options["chips"] = 2, 2 // Ada folds the first hand, so the second's ante is her last chip.
	r := startRecorded(t, spec)
	r.act(2, "check", engine.Move{})
	r.act(1, "fold", engine.Move{})
	r.act(1, "reroll", engine.Move{Action: engine.Action{Args: engine.Args{"die": 1}}})
	r.act(2, "keep", engine.Move{})
	wantWords(t, analysisIn(r.get("?step=6&dice=all")), `Ada guest rerolls die 1 Not graded`)
}

func longSolvedRecord(tb testing.TB, hands int, bots ...string) *recorded {
	spec := engine.Spec{Options: map[string]int{"hands": hands, "chips": 1000}, Seed: new("long")}
	for _, bot := range bots {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Bot: bot})
	}
	r := startRecorded(tb, spec)
	r.play(0, engine.Move{})
	return r
}

func TestNextMistakeVisitsEveryMarkOfAPagedRecordAndGoesRound(t *testing.T) {
	r := longSolvedRecord(t, 80, "caller", "solver")
	page := r.get("?dice=all")
	mistakes := strings.Fields(regexp.MustCompile(`data-mistakes="([^"]*)`).FindStringSubmatch(page)[1])
	later := regexp.MustCompile(`rel="next" href="(\?after=\d+)&amp;dice=all`).FindStringSubmatch(page)
	if later == nil || len(mistakes) < 3 {
		t.Fatalf("want several mistakes, and a later page that keeps the dice; got %v and %v", mistakes, later)
	}
	var marked []string
	for _, page := range []string{page, r.get(later[1])} {
		for _, match := range regexp.MustCompile(`data-step="(\d+)" data-opens title`).FindAllStringSubmatch(page, -1) {
			marked = append(marked, match[1])
		}
	}
	if !slices.Equal(slices.Compact(slices.Sorted(slices.Values(marked))), slices.Sorted(slices.Values(mistakes))) {
		t.Errorf("the lists mark %v, and the buttons visit %v", marked, mistakes)
	}
	last := len(mistakes) - 1
	for _, i := range []int{0, 1, last} {
		page := r.get("?dice=all&step=" + mistakes[i])
		wantWords(t, analysisIn(page), fmt.Sprintf(`Better: .* \(%d of %d\) `, i+1, len(mistakes)))
		wantWords(t, page, `id="mistake-back"[^>]* value="`+mistakes[(i+last)%len(mistakes)]+`"`, `id="mistake-on"[^>]* value="`+mistakes[(i+1)%len(mistakes)]+`"`)
	}
	// The script's frames and the page draw a move alike, though the frames stop long before the end.
	r.site.reviews.kept = nil
	if frames, want := wordsBetween(r.get("/frames"), "<div", "\x00"), analysisIn(r.get("?step=3")); want == "" || !strings.Contains(frames, want) {
		t.Errorf("the frames lack %q", want)
	}
}

func TestAMoveAfterPlayThatTheSolverNeverMakesHasProbabilitiesButNoWorth(t *testing.T) {
	r := longSolvedRecord(t, 10, "random", "random", "random")
	wantWords(t, totalsIn(r.get("")), "not graded where a rival")
	wantWords(t, wordsBetween(r.get("/frames"), "<div", "\x00"), `Not graded\. [^.]+\. Choice Solver takes it Worth [a-z ]+ \S+% – `)
}

func TestOnlyTheNewestReviewsAreKept(t *testing.T) {
	var cache reviewCache
	for i := range reviewsKept + 1 {
		cache.keep(fmt.Sprint(i), &recordReview{Hands: i})
		cache.keep(fmt.Sprint(i), &recordReview{Hands: i})
	}
	if second := cache.find("1"); cache.find("0") != nil || second == nil || second.Hands != 1 {
		t.Errorf("kept %v", cache.kept)
	}
}

func TestAChoiceThatIsRareIsNotShownAsNever(t *testing.T) {
	for probability, want := range map[float64]string{0: "0%", 0.004: "<1%", 0.315: "32%", 0.996: ">99%", 1: "100%"} {
		if got := (choiceRow{probability: probability}).Often(); got != want {
			t.Errorf("%v is shown as %s, want %s", probability, got, want)
		}
	}
}

func TestTheSolverIsOfferedAndDescribedButIsNotTheDefault(t *testing.T) {
	wantWords(t, askSite("GET", "/").Body.String(), `value="lucky-hand"[^>]* data-bots="odds solver `)
	wantWords(t, wordsBetween(askSite("GET", "/games/lucky-hand").Body.String(), `id="bots"`, "</section"), `solver Plays a solution of the game, worked out for tables of 2 and 3`)
}

func BenchmarkAReviewedRecord(b *testing.B) {
	for _, hands := range []int{5, 200} {
		r := longSolvedRecord(b, hands, "odds", "caller", "solver")
		for name, suffix := range map[string]string{"first-page": "", "page": "", "frames": "/frames"} {
			b.Run(fmt.Sprintf("%s/%d-hands", name, hands), func(b *testing.B) {
				r.get(suffix)
				for b.Loop() {
					if name == "first-page" {
						r.site.reviews.kept = nil
					}
					b.ReportMetric(float64(len(r.get(suffix))), "bytes")
				}
			})
		}
	}
}
