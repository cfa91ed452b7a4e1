package gametest

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/parlor/parlor/engine"
)

// checkReplay checks that every frame of the record can be drawn and narrated, as its page
// does once the seed is public.
func checkReplay(p *playthrough) error {
	public := *p
	public.spec.RevealSeed = nil
	at, err := public.create(nil)
	steps := at.steps
	for _, move := range p.moves {
		if err != nil {
			return err
		}
		at, err = at.after(move)
		steps = append(steps, at.steps...)
	}
	if err != nil {
		return err
	}
	names := make([]string, p.seats())
	replay, hasMoved := at.Replay(engine.Pictures{To: math.MaxInt}), false
	for _, step := range steps {
		frame, err := replay.Next(step)
		if hasMoved = hasMoved || frame.Step.Kind == engine.KindMove; err == nil && hasMoved {
			err = p.checkFrame(frame)
		}
		if err != nil {
			return fmt.Errorf("at step %d: %w", step.Seq(), err)
		}
		for _, part := range append([]engine.Step{frame.Step}, frame.Step.Asides...) {
			if part.Kind != engine.KindMessage {
				engine.Narrate(p.game, part, names)
			}
		}
	}
	return nil
}

// announcedFrames returns what a record's page shows of the position's own steps,
// if the game announced any. Those are drawn in the middle of the move.
func (at position) announcedFrames() (frames []engine.Frame) {
	if !slices.ContainsFunc(at.stepsSeenBy(engine.Spectator), func(step engine.Step) bool { return !isEngineStep(step.Kind) }) {
		return nil
	}
	replay := at.Replay(engine.Pictures{To: math.MaxInt})
	for _, step := range slices.Concat(at.sinceCheckpoint, at.steps) {
		frame, err := replay.Next(step)
		if err != nil {
			panic(err)
		}
		if step.Seq() >= at.steps[0].Seq() {
			frames = append(frames, engine.Frame{Scene: frame.Scene, Text: frame.Text})
		}
	}
	return frames
}

func (p *playthrough) checkFrame(frame engine.Frame) error {
	if _, isDrawn := p.game.(engine.Illustrator); isDrawn && frame.Scene == nil {
		return errors.New("the game is an Illustrator, but Draw gave no scene")
	}
	if frame.Scene == nil {
		if frame.Text == "" {
			return errors.New("the game's Describe gave no words")
		}
		return nil
	}
	return errors.Join(p.checkScene(frame.Scene), p.checkScene(frame.Open))
}

var cardName = regexp.MustCompile(`^([2-9TJQKA][cdhs])?$`)

func (p *playthrough) checkScene(scene *engine.Scene) error {
	if len(scene.Places) != p.seats() {
		return fmt.Errorf("the scene has %d places, for %d seats", len(scene.Places), p.seats())
	}
	cards := slices.Clone(scene.Board)
	for _, place := range scene.Places {
		cards = append(cards, place.Cards...)
	}
	for _, card := range cards {
		if !cardName.MatchString(card.Name) {
			return fmt.Errorf("the scene has the card %q, and a card is named as As or Td are", card.Name)
		}
	}
	return nil
}
