package blackbox

import (
	"maps"
	"math"
	"slices"
	"testing"
)

type review struct {
	Players []struct {
		Seat, Decisions, Graded int
		Loss, Luck              float64
	}
	Decisions []decision
}

type decision struct {
	Seq, Seat, Hand int
	Action          object
	Loss            *float64
	Choices         []object
	Ungraded        string
}

// nearly allows for the review's rounding.
func nearly(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

// without returns an action less the fields that stand beside its arguments.
func without(action object, fields ...string) object {
	bare := maps.Clone(action)
	for _, field := range fields {
		delete(bare, field)
	}
	return bare
}

// review fetches the review, and holds it to the record and to its own sums.
func (tb *table) review() review {
	t := tb.t
	t.Helper()
	got, moves := decode[review](tb.get(spectator, "/review").want(200)), tb.steps(spectator, "move")
	if len(got.Decisions) != len(moves) {
		t.Fatalf("%d decisions for %d moves", len(got.Decisions), len(moves))
	}
	left := slices.Clone(got.Players)
	for i, d := range got.Decisions {
		wantJSON(t, moves[i], `{"seq":%d,"seat":%d,"action":%s}`, d.Seq, d.Seat, encode(d.Action))
		wantSoundGrade(t, d)
		if left[d.Seat-1].Decisions--; d.Loss != nil {
			left[d.Seat-1].Graded--
			left[d.Seat-1].Loss -= *d.Loss
		}
	}
	luck := 0.0
	for i, player := range left {
		if luck += player.Luck; player.Seat != i+1 || player.Decisions != 0 || player.Graded != 0 || !nearly(player.Loss, 0) {
			t.Errorf("the totals %+v are not those of seat %d's decisions", got.Players[i], i+1)
		}
	}
	if !nearly(luck, 0) {
		t.Errorf("the table's luck adds up to %v", luck)
	}
	return got
}

func wantSoundGrade(t *testing.T, d decision) {
	t.Helper()
	if (d.Loss == nil) != (d.Ungraded != "") || (d.Loss != nil && d.Choices == nil) {
		t.Errorf("want a loss with its choices, or else a reason: %s", encode(d))
	}
	total, best, made := 0.0, math.Inf(-1), math.NaN()
	for _, choice := range d.Choices {
		total += choice["probability"].(float64)
		value, isValued := choice["value"].(float64)
		if _, isThere := choice["value"]; !isThere || isValued != (d.Loss != nil) {
			t.Errorf("want values with a loss, and nulls without: %s", encode(d))
		}
		if best = max(best, value); maps.Equal(without(choice, "probability", "value"), d.Action) {
			made = value
		}
	}
	if d.Choices != nil && (!nearly(total, 1) || math.IsNaN(made)) {
		t.Errorf("want probabilities that add up to 1, and the move among them: %s", encode(d))
	}
	if d.Loss != nil && !nearly(*d.Loss, best-made) {
		t.Errorf("want a loss of %v: %s", best-made, encode(d))
	}
}

func TestAReviewHasTheContractsShapeAndIsTheSameForEveryone(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand, `{"dice":{"h1/s2/d1":6,"h1/s2/d2":6,"h1/s2/d3":6}}`)
	tb.play(2, `{"action":"fold","note":"Too good to be true.","fallback":true}`)
	public := tb.get(spectator, "/review").want(200).wantHeader("Content-Type", "application/json").wantHeader("Cache-Control", "no-store").has(`{
		"solver":"solver",
		"players":[{"seat":1,"decisions":0,"graded":0,"loss":0,"net":1},{"seat":2,"decisions":1,"graded":1,"net":-1}],
		"decisions":[{"seq":3,"seat":2,"hand":1,"phase":"bet1","action":{"action":"fold"},"mark":"blunder","default":true,
			"choices":[{"action":"check"},{"action":"bet"},{"action":"fold","probability":0,"value":-1}]}]}`)
	tb.review()
	for _, bearer := range []string{tb.tokens[1], tb.tokens[2], register(t).Key} {
		wantEqual(t, "a bearer's review", get(t, tb.path+"/review", bearer).want(200).body, public.body)
	}
	get(t, tb.path+"/review", "wrong").wantProblem(401, "unauthorized")
	post(t, tb.path+"/review", "", "{}").wantProblem(405, "method_not_allowed")
	get(t, "/api/sessions/nosuchsession/review", "").wantProblem(404, "not_found")
}

func TestAReviewHasAChoiceForEachLegalActionAndGradesAllPlayAgainstTheSolver(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"seats":[{"name":"Ada"},{"bot":"solver"},{"bot":"solver"}],"options":{"hands":3,"chips":100},"seed":"review"}`)
	offered := map[int][]object{}
	tb.playOut(func(s session) object {
		for _, action := range s.LegalActions {
			offered[s.Seq+1] = append(offered[s.Seq+1], without(action, "turn"))
		}
		return s.LegalActions[len(offered)%(len(s.LegalActions)-1)] // Any but the last, which would fold.
	})
	for _, d := range tb.review().Decisions {
		if d.Seat != 1 {
			continue
		}
		var choices []object
		for _, choice := range d.Choices {
			choices = append(choices, without(choice, "probability", "value"))
		}
		wantEqual(t, "the choices", choices, offered[d.Seq])
		wantEqual(t, "why it is ungraded", d.Ungraded, "")
	}
}

func TestOutsideWhatIsSolvedLossAndChoicesAreNull(t *testing.T) {
	t.Parallel()
	for _, change := range []string{
		`{"seats":[{"bot":"odds"},{"bot":"odds"},{"bot":"odds"},{"bot":"odds"}],"options":{"hands":1}}`,
		`{"seats":[{"bot":"odds"},{"bot":"odds"}],"options":{"hands":1,"chips":12}}`,
	} {
		tb := duel(t, change)
		tb.review()
		for _, d := range decode[struct{ Decisions []object }](tb.get(spectator, "/review")).Decisions {
			wantJSON(t, d, `{"loss":null,"choices":null,"ungraded":"…"}`)
		}
	}
}

func TestWhereTheSolverWouldNeverHaveComeOnlyProbabilitiesAreGiven(t *testing.T) {
	t.Parallel()
	tb := duel(t, `{"seats":[{"bot":"random"},{"bot":"random"},{"bot":"random"}],"options":{"hands":60,"chips":1000},"seed":"astray"}`)
	if !slices.ContainsFunc(tb.review().Decisions, func(d decision) bool { return d.Loss == nil && d.Choices != nil }) {
		t.Error("random play never left the solver's paths")
	}
}

func TestThePublishedGameIsGradedWhileTheStacksAreDeep(t *testing.T) {
	t.Parallel()
	tb, _ := playThePublishedGame(t)
	solved := map[int]bool{}
	for _, d := range tb.review().Decisions {
		solved[d.Hand] = d.Choices != nil
	}
	wantEqual(t, "the hands that are solved", solved, map[int]bool{1: true, 2: true, 3: false, 4: false, 5: true})
}

func TestARefusedReviewGivesItsCauseAndNothingElse(t *testing.T) {
	t.Parallel()
	const bots = `{"seats":[{"bot":"caller"},{"bot":"caller"}]}`
	for cause, changes := range map[string][]string{
		"active":    {},
		"waiting":   {oneOpen},
		"cancelled": {oneOpen, `{"join_seconds":1}`},
		"withheld":  {bots, `{"reveal_seed":false}`},
		"no solver": {bots, `{"game":"d12-poker"}`},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			var bodies []string
			for _, seed := range []string{"one-hidden-seed", "another-hidden-seed"} {
				tb := duel(t, append(changes, oneHand, encode(object{"seed": seed}))...)
				if cause == "cancelled" {
					tb.get(1, "?wait=25").has(`{"status":"cancelled"}`)
				}
				for _, seat := range []int{spectator, 1} {
					bodies = append(bodies, tb.get(seat, "/review").wantProblem(409, "not_reviewable", cause).hides(seed, "decisions").body)
				}
			}
			wantEqual(t, "the refusals that differ, by dice or by bearer", len(slices.Compact(bodies)), 1)
		})
	}
}

func TestAGameThatWasTakenDownHasNoReview(t *testing.T) {
	t.Parallel()
	tb := duel(t, oneHand)
	tb.play(2, fold)
	tb.get(spectator, "/review").want(200)
	remove(t, tb.path, operatorKey).want(204)
	tb.get(spectator, "/review").wantProblem(404, "not_found")
	tb.get(1, "/review").wantProblem(404, "not_found")
}
