package luckyhand_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games/internal/script"
	"github.com/parlor/parlor/engine/games/luckyhand"
)

// reviewMoves reviews one hand of these dice, by seat, and these moves in order.
func reviewMoves(t *testing.T, chips int, hands [][3]int, moves string) []engine.Decision {
	t.Helper()
	spec := engine.Spec{Game: "lucky-hand", Options: map[string]int{"hands": 1, "chips": chips}, Dice: map[string]int{}}
	for seat, hand := range hands {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprint("P", seat)})
		for die, value := range hand {
			spec.Dice[fmt.Sprintf("h1/s%d/d%d", seat+1, die+1)] = value
		}
	}
	now := time.Unix(0, 0)
	session, _, err := engine.Create(luckyhand.New(), spec, engine.Origin{ID: "one", Seed: "one"}, now)
	must(t, err)
	var steps []engine.Step
	for _, name := range strings.Fields(moves) {
		var added []engine.RawStep
		move := engine.Move{Action: engine.Action{Name: name, Args: engine.Args{"die": 1}}}
		session, added, err = session.Act(session.View(0).ToAct[0], move, session.Turn(), now)
		must(t, err)
		steps = append(steps, session.Show(added[0], engine.Spectator))
	}
	review, err := engine.ReviewRecord(luckyhand.New(), session.View(0), steps)
	must(t, err)
	return review.Decisions
}

var sixes, rubbish = [3]int{6, 6, 6}, [3]int{1, 2, 4}

func TestFoldingTheBestHandIsABlunder(t *testing.T) {
	d := reviewMoves(t, 20, [][3]int{sixes, rubbish}, "bet fold")[1]
	script.Want(t, d.Mark, engine.Blunder)
	script.WantJSON(t, d.Choices[2], `{"action":"fold","probability":0,"value":-1}`)
	if best := max(*d.Choices[0].Value, *d.Choices[1].Value); best < 3 || math.Abs(*d.Loss-(best+1)) > 1e-5 {
		t.Errorf("the loss is %v, and the best value %v", *d.Loss, best)
	}
}

func TestAGradeRestsOnlyOnWhatTheSeatSaw(t *testing.T) {
	const moves = "bet call reroll reroll check bet fold"
	weak, strong := reviewMoves(t, 20, [][3]int{rubbish, {3, 3, 5}}, moves), reviewMoves(t, 20, [][3]int{sixes, {3, 3, 5}}, moves)
	for i, d := range weak {
		if d.Seat == 2 {
			script.Want(t, strong[i], d)
		}
	}
}

func TestAfterAFoldThatTheSolverNeverMakesOnlyProbabilitiesAreGiven(t *testing.T) {
	decisions := reviewMoves(t, 20, [][3]int{rubbish, sixes, sixes}, "fold bet fold")
	script.Want(t, decisions[0].Mark, engine.Blunder)
	for _, d := range decisions[1:] {
		total := 0.0
		for _, choice := range d.Choices {
			if total += choice.Probability; choice.Value != nil {
				t.Errorf("%v has a value", choice.Action)
			}
		}
		if d.Loss != nil || d.Ungraded == "" || math.Abs(total-1) > 1e-9 {
			t.Errorf("the probabilities add up to %v in %+v", total, d)
		}
	}
}

// Were a rare line taken at its word, the solver's own moves would be marked after it.
func TestWhereAMoveIsGradedTheSolversChoicesLoseLittle(t *testing.T) {
	t.Parallel()
	graded, unsound, ungraded := 0, 0, 0
	for seed := range 450 {
		bots := [][]string{{"solver", "caller", "odds"}, {"solver", "odds", "odds"}, {"random", "caller"}}[seed%3]
		for _, d := range reviewOf(t, engine.Spec{}, seed, bots...).Decisions {
			if d.Loss == nil {
				ungraded += min(1, len(d.Choices))
				continue
			}
			best, mixed := math.Inf(-1), 0.0
			for _, choice := range d.Choices {
				best, mixed = max(best, *choice.Value), mixed+choice.Probability**choice.Value
			}
			if graded++; best-mixed >= 0.25 {
				unsound++
			}
		}
	}
	t.Logf("of %d graded moves the solver's mix is a mistake in %d; %d more are not graded", graded, unsound, ungraded)
	if unsound > graded/400 || ungraded == 0 || ungraded > graded/5 {
		t.Error("that is out of proportion")
	}
}

// The exam needs every grade, and against the solver itself even the rarest is exact.
func TestARareLineIsGradedOnlyIfTheSolverItselfTookIt(t *testing.T) {
	game, gained := luckyhand.New(), 0
	for seed := range 30 {
		view, steps := script.BotRecord(t, game, engine.Spec{Options: oneHand}, fmt.Sprint(seed), "odds", "caller", "odds")
		gradedAgainst := func(bot string) int {
			view.Seats[1].Bot = bot
			review, err := engine.ReviewRecord(game, view, steps)
			must(t, err)
			return review.Players[0].Graded
		}
		gained += gradedAgainst("solver") - gradedAgainst("caller")
	}
	if gained <= 0 {
		t.Errorf("with the solver for a rival, %d more moves are graded", gained)
	}
}

func TestOnlySolvedHandsAreGraded(t *testing.T) {
	for _, c := range []struct {
		seats, chips int
		why          string
	}{{2, 13, ""}, {3, 13, ""}, {2, 12, "both players"}, {3, 12, "one of 3 players"}, {4, 20, "more than 3"}} {
		d := reviewMoves(t, c.chips, slices.Repeat([][3]int{rubbish}, c.seats), "bet"+strings.Repeat(" fold", c.seats-1))[0]
		isGraded := c.why == ""
		if (d.Loss != nil) != isGraded || (d.Choices != nil) != isGraded || (d.Ungraded == "") != isGraded || !strings.Contains(d.Ungraded, c.why) {
			t.Errorf("with %d seats of %d chips: %+v", c.seats, c.chips, d)
		}
		script.Want(t, d.Style, "bluff")
	}
}

func TestStylesAreNamed(t *testing.T) {
	var styles []string
	for _, d := range reviewMoves(t, 20, [][3]int{rubbish, sixes}, "check bet raise call keep keep check check") {
		styles = append(styles, d.Style)
	}
	script.Want(t, styles, []string{"slow_play", "bluff", "value_bet", "", "", "", "slow_play", ""})

	lastCheck := reviewMoves(t, 20, [][3]int{sixes, rubbish}, "check check keep keep check check")[5]
	script.Want(t, lastCheck.Style, "")
}

// The solver is within a hair of its own best response, so the value of its move is what it should net.
func TestValuesAreWhatTheEngineReallyPays(t *testing.T) {
	t.Parallel()
	misses := map[string]errorSum{}
	for seed := range 6000 {
		review := reviewOf(t, engine.Spec{Options: oneHand}, seed, seats(2+seed%2, "solver")...)
		for _, d := range review.Decisions {
			taken := d.Choices[slices.IndexFunc(d.Choices, func(c engine.GradedChoice) bool { return isTaken(c, d) })]
			kind := fmt.Sprint(len(review.Players), " seats, ", d.Phase, " ", d.Action.Name)
			misses[kind] = misses[kind].plus(float64(review.Players[d.Seat-1].Net) - *taken.Value)
		}
	}
	wantNoBias(t, misses, 24)
}

func TestLuckAveragesNothingAndExplainsMostOfAResult(t *testing.T) {
	t.Parallel()
	luck, net, rest := map[string]errorSum{}, errorSum{}, errorSum{}
	for seed := range 2000 {
		bots := [][]string{{"random", "odds"}, {"caller", "odds", "random"}, seats(2, "solver"), seats(3, "solver")}[seed%4]
		total := 0.0
		for i, p := range reviewOf(t, engine.Spec{}, seed, bots...).Players {
			kind := fmt.Sprint(bots, i)
			luck[kind], total = luck[kind].plus(p.Luck), total+p.Luck
			if bots[i] == "solver" {
				net, rest = net.plus(float64(p.Net)), rest.plus(float64(p.Net)-p.Luck)
			}
		}
		if math.Abs(total) > 1e-5 {
			t.Fatalf("seed %d: the table's luck adds up to %v", seed, total)
		}
	}
	wantNoBias(t, luck, 10)
	share := 1 - rest.squares/net.squares
	if t.Logf("among solvers, luck is %.0f%% of the variance", 100*share); share < 0.6 {
		t.Error("that is too little")
	}
}

func TestThePublishedGameIsGradedWhereItsHandsAreSolved(t *testing.T) {
	_, view, steps := playPublished(t)
	review, err := engine.ReviewRecord(luckyhand.New(), view, steps)
	must(t, err)
	script.Want(t, len(review.Decisions), 48)
	for _, d := range review.Decisions {
		if isSolved := d.Hand != 3 && d.Hand != 4; isSolved != (d.Choices != nil) {
			t.Errorf("%+v", d)
		}
	}
	for i, net := range []int{-13, 11, 2} {
		script.Want(t, review.Players[i].SolvedHands, 3)
		script.Want(t, review.Players[i].Net, net)
	}

	var decoded *engine.Review
	data, err := json.Marshal(review)
	must(t, err)
	must(t, json.Unmarshal(data, &decoded))
	script.Want(t, decoded, review)
}

func TestADamagedRecordIsRefused(t *testing.T) {
	_, view, steps := playPublished(t)
	with := func(first engine.Step) []engine.Step { return slices.Concat([]engine.Step{first}, steps[1:]) }
	for name, damaged := range map[string][]engine.Step{
		"cut short":     steps[:10],
		"too long":      slices.Concat(steps, steps),
		"no such seat":  with(engine.Step{Kind: "move", Seat: 9, Action: steps[0].Action}),
		"no such move":  with(engine.Step{Kind: "move", Seat: steps[0].Seat, Action: &engine.Action{Name: "reroll"}}),
		"with no moves": nil,
	} {
		if _, err := engine.ReviewRecord(luckyhand.New(), view, damaged); err == nil {
			t.Errorf("a record %s was reviewed", name)
		}
	}
}

// BenchmarkReview is of default games, once the process has made its first review.
func BenchmarkReview(b *testing.B) {
	game := luckyhand.New()
	var reviews []func() error
	for seed := range 50 {
		view, steps := script.BotRecord(b, game, engine.Spec{}, fmt.Sprint(seed), "solver", "odds", "solver")
		reviews = append(reviews, func() error { _, err := engine.ReviewRecord(game, view, steps); return err })
	}
	for i := 0; b.Loop(); i++ {
		if err := reviews[i%len(reviews)](); err != nil {
			b.Fatal(err)
		}
	}
}
