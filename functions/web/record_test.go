package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
)

// recorded is a session, of Lucky Hand unless its spec says otherwise, and the site that shows it.
type recorded struct {
	testing.TB
	site    *Site
	store   arena.Store
	seating *engine.Seating
	now     time.Time
}

func startRecorded(tb testing.TB, spec engine.Spec) *recorded {
	return startRecordedIn(tb, memory.New(), spec)
}

func startRecordedIn(tb testing.TB, store arena.Store, spec engine.Spec) *recorded {
	r := (&recorded{TB: tb, now: time.Now()}).from(store)
	spec.Game = cmp.Or(spec.Game, "lucky-hand")
	var err error
	if r.seating, err = r.site.arena.Create(tb.Context(), "", spec); err != nil {
		tb.Fatal(err)
	}
	return r
}

// from returns the same session as a new process would show it, from some store.
func (r *recorded) from(store arena.Store) *recorded {
	other, log := &recorded{TB: r.TB, store: store, seating: r.seating, now: r.now}, slog.New(slog.DiscardHandler)
	other.site = New(arena.New(arena.Config{Store: store, Games: games.All(), Log: log, Now: func() time.Time { return other.now }}), log)
	return other
}

const operatorKey = "the-operators-key-which-is-long-enough"

// operator returns an arena on the same store that accepts operatorKey.
func (r *recorded) operator() *arena.Arena {
	access, err := arena.ParseAccess("open", operatorKey)
	check(r, err)
	return arena.New(arena.Config{Store: r.store, Games: games.All(), Access: access, Log: slog.New(slog.DiscardHandler)})
}

var adaAndBo = []engine.SeatSpec{{Name: "Ada"}, {Name: "Bo"}}

// play makes up to so many default moves, with whatever else the move carries.
func (r *recorded) play(moves int, move engine.Move) {
	view, err := r.site.arena.View(r.Context(), r.seating.ID, "", arena.Wait{})
	for ; err == nil && moves > 0 && !view.Status.Ended(); moves-- {
		token := r.seating.Tokens[view.ToAct[0]-1].Token
		if view, err = r.site.arena.View(r.Context(), view.ID, token, arena.Wait{}); err == nil {
			move.Action = view.DefaultAction.Action
			view, err = r.site.arena.Act(r.Context(), view.ID, token, move, arena.Wait{})
		}
	}
	if err != nil {
		r.Fatal(err)
	}
}

func (r *recorded) request(suffix, token string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodGet, "/sessions/"+r.seating.ID+suffix, nil), httptest.NewRecorder()
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	r.site.Serve(reply, request)
	return reply
}

func (r *recorded) get(suffix string) string {
	r.Helper()
	reply := r.request(suffix, "")
	if reply.Code != http.StatusOK {
		r.Fatalf("%s gave %d: %.2000s", suffix, reply.Code, reply.Body)
	}
	return reply.Body.String()
}

// longRecord has 11,003 steps. Each of its 3,600 moves follows a message, and has
// a say and a note. All three are the text given for that move.
func longRecord(tb testing.TB, textOf func(move int) string) *recorded {
	spec := engine.Spec{Options: map[string]int{"hands": 200, "chips": 1000}, Seed: new("long")}
	for seat := range 6 {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: strings.Repeat(`"`, 39) + strconv.Itoa(seat)})
	}
	r := startRecorded(tb, spec)
	for i := range 3600 {
		text := textOf(i)
		if _, err := r.site.arena.Say(tb.Context(), r.seating.ID, r.seating.Tokens[i%6].Token, engine.Message{Text: text}, ""); err != nil {
			tb.Fatal(err)
		}
		r.play(1, engine.Move{Say: text, Note: text})
	}
	return r
}

func TestNoReplyAboutAHugeRecordOutgrowsLambda(t *testing.T) {
	t.Parallel()
	// These characters grow the most, once HTML and then JSON escape them. They fill
	// several pages at each end, where the test looks; more would only slow it.
	r := longRecord(t, func(move int) string {
		if move < 100 || move >= 3500 {
			return strings.Repeat(`<"`, 1000)
		}
		return "<"
	})
	if !strings.Contains(r.get(""), `"of">11003</span>`) {
		t.Fatal("the record is not as long as it was meant to be")
	}
	for _, suffix := range []string{"", "?step=10900&dice=all", "?after=5000", "/frames?after=120", "/log", "/news", "/table"} {
		if reply, _ := json.Marshal(r.get(suffix)); len(reply) > 5<<20 {
			t.Errorf("%q is %d bytes as a Lambda's reply", suffix, len(reply))
		}
	}
}

func BenchmarkARecordOfTenThousandSteps(b *testing.B) {
	for _, length := range []int{80, 2000} {
		r := longRecord(b, func(int) string { return strings.Repeat("<", length) })
		for name, suffix := range map[string]string{"page": "", "last-frames": "/frames?after=10920", "news": "/news?after=11000"} {
			b.Run(fmt.Sprintf("%s/%d-characters", name, length), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(float64(len(r.get(suffix))), "bytes")
				}
			})
		}
	}
}

func TestFollowingLaterListsEveryMoveOnceWithItsSay(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, Options: map[string]int{"hands": 50, "chips": 100}})
	r.play(300, engine.Move{Say: strings.Repeat("x", 1500)})
	move := regexp.MustCompile(`<li class="entry move by-\d" data-seq="(\d+)"><a .*class="said"`)
	later := regexp.MustCompile(`rel="next" href="(\?after=\d+)`)
	var seqs []string
	pages := 0
	for link := []string{"", ""}; link != nil; pages++ {
		page := r.get(link[1])
		for _, match := range move.FindAllStringSubmatch(page, -1) {
			seqs = append(seqs, match[1])
		}
		link = later.FindStringSubmatch(page)
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(seqs)))); pages < 3 || len(seqs) != 300 || distinct != 300 {
		t.Errorf("%d pages listed %d moves, %d of them distinct; want several pages and 300", pages, len(seqs), distinct)
	}
}

func TestNotesWhispersAndDiceWaitForTheEnd(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo, Talk: engine.TalkWhispers})
	r.play(1, engine.Move{Say: "my-whisper", To: 1, Note: "my-note"})
	suffixes := []string{"?step=3&dice=all", "/frames", "/log", "/news"}
	for _, suffix := range suffixes {
		body := r.get(suffix)
		if strings.Contains(body, "my-") || strings.Contains(body, `aria-label="secret`) || !strings.Contains(body, "Whispered to") {
			t.Errorf("%s should show only that a whisper was sent:\n%s", suffix, body)
		}
	}
	r.play(100, engine.Move{})
	for _, suffix := range suffixes {
		if body := r.get(suffix); !strings.Contains(body, "my-whisper") || !strings.Contains(body, "my-note") {
			t.Errorf("%s lacks the whisper or the note after the end", suffix)
		}
	}
}

func TestOnlyAPublicSeedOpensTheDice(t *testing.T) {
	for _, reveal := range []bool{true, false} {
		r := startRecorded(t, engine.Spec{Seats: adaAndBo, RevealSeed: &reveal})
		r.play(100, engine.Move{})
		for _, suffix := range []string{"?step=3&dice=all", "/frames"} {
			if open := strings.Contains(r.get(suffix), `aria-label="secret`); open != reveal {
				t.Errorf("with reveal_seed %v, %s shows secret dice: %v", reveal, suffix, open)
			}
		}
	}
}

func TestASeatSeesItsOwnDiceAndAStrangerIsRefused(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo})
	table := r.request("/table", r.seating.Tokens[0].Token).Body.String()
	if own, hidden := strings.Count(table, `aria-label="secret`), strings.Count(table, "hidden die"); own != 3 || hidden != 3 {
		t.Errorf("the seat sees %d dice, and %d are hidden; want 3 and 3", own, hidden)
	}
	for _, suffix := range []string{"/table", "/log"} {
		if code := r.request(suffix, "wrong").Code; code != http.StatusUnauthorized {
			t.Errorf("%s with a wrong token gave %d", suffix, code)
		}
	}
}

func TestMissedDeadlinesAndFallbacksAreMarked(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo})
	r.play(1, engine.Move{Fallback: true})
	r.now = r.now.Add(61 * time.Second)
	_, moves, _ := strings.Cut(r.get(""), "<h2>Moves</h2>")
	if strings.Count(moves, ">fallback<") != 1 || strings.Count(moves, ">missed the deadline<") != 1 {
		t.Errorf("want one fallback and one missed deadline in:\n%s", moves)
	}
}

func TestAStepPastTheEndIsTheEndAndAWordIsRefused(t *testing.T) {
	r := startRecorded(t, engine.Spec{Seats: adaAndBo})
	r.play(100, engine.Move{})
	if !strings.Contains(r.get("?step=9999&after=9999"), "<h2>Final position</h2>") {
		t.Error("a step past the end does not show the final position")
	}
	if frames := r.get("/frames?after=9999"); frames != "" {
		t.Errorf("frames past the end: %s", frames)
	}
	for _, suffix := range []string{"?step=two", "?after=-1", "/frames?after=1.5", "/log?after=99999999999999999999", "/news?after=x"} {
		if reply := r.request(suffix, ""); reply.Code != http.StatusUnprocessableEntity || !strings.Contains(reply.Body.String(), "must be a step") {
			t.Errorf("%s gave %d", suffix, reply.Code)
		}
	}
}

func TestChartLabelsNeverOverlapOrLeaveThePlot(t *testing.T) {
	for _, chips := range [][]int{{120, 0, 0, 0, 0, 0}, {20, 20, 20, 20, 20, 20}, {0, 59, 1, 60, 0, 0}, {0, 0, 0, 0, 0, 0, 0, 0, 1, 199}} {
		view := &engine.View{Summary: engine.Summary{Seats: make([]engine.Seat, len(chips))}, Options: map[string]int{"chips": 20}}
		chart := newChipChart(games.All()[0], view, []chapterResult{{Number: 1, Chips: chips}})
		var heights []int
		for _, line := range chart.Lines {
			heights = append(heights, line.LabelY)
		}
		slices.Sort(heights)
		for i, y := range heights {
			if y < plotTop || y > chart.Bottom || i > 0 && y-heights[i-1] < plotLabelGap {
				t.Errorf("chips %v put labels at %v", chips, heights)
			}
		}
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
