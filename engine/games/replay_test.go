package games_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

var everything = engine.Pictures{To: math.MaxInt}

func replayed(t *testing.T, game engine.Game, revealSeed bool) (*engine.View, []engine.Frame) {
	t.Helper()
	spec := engine.Spec{RevealSeed: &revealSeed, Seats: slices.Repeat([]engine.SeatSpec{{Bot: "caller"}}, game.Info().TableSize())}
	spec.Seats[0].Bot = "random"
	return replayOf(t, game, spec, everything)
}

func replayOf(t *testing.T, game engine.Game, spec engine.Spec, pictures engine.Pictures) (*engine.View, []engine.Frame) {
	t.Helper()
	session, steps, err := engine.Create(game, spec, engine.Origin{Seed: "replay"}, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	for !session.Status().Ended() {
		var more []engine.RawStep
		session, more = session.Expire(engine.Spectator, time.Now())
		steps = append(steps, more...)
	}
	frames, replay := make([]engine.Frame, len(steps)), session.Replay(pictures)
	for i, step := range steps {
		if frames[i], err = replay.Next(step); err != nil {
			t.Fatal(err)
		}
	}
	return session.View(engine.Spectator), frames
}

func TestAReplayEndsOnTheFinalPosition(t *testing.T) {
	for _, game := range games.All() {
		view, frames := replayed(t, game, true)
		if diff := cmp.Diff(engine.Draw(game, view), frames[len(frames)-1].Scene); diff != "" {
			t.Errorf("%s (-stored +replayed):\n%s", view.Game, diff)
		}
	}
}

func TestTheOpeningPositionIsDrawnBeforeTheFirstMove(t *testing.T) {
	for _, game := range games.All() {
		_, frames := replayed(t, game, true)
		first := slices.IndexFunc(frames, func(frame engine.Frame) bool { return frame.Step.Kind == engine.KindMove })
		if opening := frames[first-1]; opening.Scene == nil || !slices.Contains(opening.ToAct, frames[first].Step.Seat) {
			t.Errorf("%s opens with %+v", game.Info().ID, opening)
		}
	}
}

func pokers() []engine.Game {
	return slices.DeleteFunc(games.All(), func(game engine.Game) bool { _, ok := game.(engine.Banker); return !ok })
}

func TestAHandIsPicturedAsSettledAtItsOwnStepAndNotBefore(t *testing.T) {
	for _, game := range pokers() {
		_, frames := replayed(t, game, true)
		hand := 1
		for _, frame := range frames {
			kind := frame.Step.Kind
			if kind != engine.KindMove && kind != "hand" {
				continue
			}
			if frame.Scene.Chapter != hand || frame.Scene.Settled != (kind == "hand") {
				t.Fatalf("step %d, a %s of hand %d, is pictured as %+v", frame.Step.Seq, kind, hand, frame.Scene)
			}
			if kind == "hand" {
				hand++
			}
		}
	}
}

func chipsOf(frame engine.Frame, seat int) int { return *frame.Scene.Places[seat-1].Chips }

func TestEveryMoveIsPicturedAsMadeAndCostsItsPrice(t *testing.T) {
	for _, game := range pokers() {
		spec := engine.Spec{Options: map[string]int{"hands": 30, "chips": 1000}, Seats: []engine.SeatSpec{{Bot: "random"}, {Bot: "caller"}, {Bot: "odds"}}}
		_, frames := replayOf(t, game, spec, everything)
		closingCalls := 0
		for i, frame := range frames {
			if frame.Step.Kind != engine.KindMove || frames[i-1].Scene.Settled {
				continue
			}
			step := frame.Step
			if paid := chipsOf(frames[i-1], step.Seat) - chipsOf(frame, step.Seat); paid != frame.Price.Cost {
				t.Errorf("%s, step %d: %+v took %d chips, and its price is %+v", game.Info().ID, step.Seq, step.Action, paid, frame.Price)
			}
			if isOut := frame.Scene.Places[step.Seat-1].Idle; isOut != (step.Action.Name == "fold") {
				t.Errorf("%s, step %d: after %s the seat is out of the hand: %t", game.Info().ID, step.Seq, step.Action.Name, isOut)
			}
			if step.Action.Name == "call" && frames[i+1].Step.Kind == "hand" {
				closingCalls++
			}
		}
		if closingCalls == 0 {
			t.Errorf("no hand of %s ended with a call", game.Info().ID)
		}
	}
}

func TestHandsThatEndBeforeTheFirstMoveArePictured(t *testing.T) {
	for _, game := range pokers() {
		spec := engine.Spec{Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}}, Options: map[string]int{}}
		for name, option := range game.Info().Options {
			if spec.Options[name] = option.Default; name == "chips" {
				spec.Options[name] = option.Min
			} else if name == "ante" || name == "small_blind" || name == "big_blind" {
				spec.Options[name] = game.Info().Options["chips"].Min
			}
		}
		_, frames := replayOf(t, game, spec, everything)
		for _, frame := range frames[1:] {
			if frame.Scene == nil || (frame.Step.Kind == "hand" && !frame.Scene.Settled) {
				t.Errorf("%s: step %d, of kind %s, is pictured as %+v", game.Info().ID, frame.Step.Seq, frame.Step.Kind, frame.Scene)
			}
		}
	}
}

func TestEveryonesSecretsShowOnlyWithThePublicSeed(t *testing.T) {
	for _, game := range games.All() {
		for _, public := range []bool{true, false} {
			_, frames := replayed(t, game, public)
			for _, frame := range frames {
				if (frame.Open != nil) != (public && frame.Scene != nil) {
					t.Fatalf("with the seed public %t, step %d has the open scene %+v", public, frame.Step.Seq, frame.Open)
				}
			}
		}
	}
}

func TestAFocusChangesNoPictureThatItAsksFor(t *testing.T) {
	long := engine.Spec{Options: map[string]int{"hands": 50, "chips": 1000}, Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}}}
	for _, game := range pokers() {
		_, whole := replayOf(t, game, long, everything)
		for step := 300; step < 320; step++ {
			_, frames := replayOf(t, game, long, engine.Pictures{From: step, To: step, Outline: true})
			if diff := cmp.Diff(whole[step-1].Open, frames[step-1].Open); diff != "" || frames[step-1].Open == nil {
				t.Fatalf("step %d (-whole +focused):\n%s", step, diff)
			}
			if early := frames[9]; early.Open != nil || !cmp.Equal(early.Scene, whole[9].Scene) {
				t.Fatalf("outside the focus, a frame is %+v", early)
			}
		}
	}
}
