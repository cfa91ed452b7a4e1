package gametest

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/engine"
)

const maxMoves = 5000

// now is when everything happens, so that no deadline passes by itself.
var now = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// playthrough is one game from start to end. moves[i] is made in positions[i].
type playthrough struct {
	game   engine.Game
	checks Checks
	spec   engine.Spec
	number int

	positions []position
	moves     []seatMove

	// vocabulary has one of each action that was offered at any time.
	vocabulary []engine.Action

	// prints hold each position's snapshot and views as they were when it was new.
	prints []string
}

// position is a session, with the steps that led to it from the one before.
type position struct {
	*engine.Session
	steps []engine.RawStep

	// sinceCheckpoint are the steps that a transcript needs before those.
	sinceCheckpoint []engine.RawStep
}

type seatMove struct {
	seat int
	engine.Move
}

func newPlaythrough(game engine.Game, checks Checks, seats int, options map[string]int, number int) *playthrough {
	spec := engine.Spec{
		Game: game.Info().ID, Options: options, Talk: engine.TalkWhispers,
		Seed: new(fmt.Sprint("gametest-", number)),
		// What is secret at the end then stays so, and can be checked there too.
		RevealSeed: new(false),
	}
	for i := range seats {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprint("P", i+1)})
	}
	return &playthrough{game: game, checks: checks, spec: spec, number: number}
}

func (p *playthrough) String() string {
	return fmt.Sprintf("%d seats, options %v, seed %s", p.seats(), p.spec.Options, *p.spec.Seed)
}

func (p *playthrough) seats() int { return len(p.spec.Seats) }

func (p *playthrough) random() *rand.Rand { return rand.New(rand.NewPCG(uint64(p.number), 0)) }

// viewers lists the spectator and every seat, but for some.
func (p *playthrough) viewers(except ...int) (viewers []int) {
	for viewer := engine.Spectator; viewer <= p.seats(); viewer++ {
		if !slices.Contains(except, viewer) {
			viewers = append(viewers, viewer)
		}
	}
	return viewers
}

func (p *playthrough) create(dice map[string]int) (position, error) {
	spec := p.spec
	spec.Dice = dice
	session, steps, err := engine.Create(p.game, spec, engine.Origin{ID: "gametest"}, now)
	return position{Session: session, steps: steps}, err
}

func (at position) after(move seatMove) (position, error) {
	session, steps, err := at.Act(move.seat, move.Move, at.Turn(), now)
	earlier := slices.Concat(at.sinceCheckpoint, at.steps)
	if first := slices.IndexFunc(at.steps, engine.RawStep.IsCheckpoint); first >= 0 {
		earlier = at.steps[first:]
	}
	return position{session, steps, earlier}, err
}

func (p *playthrough) play() error {
	rng := p.random()
	at, err := p.create(nil)
	for err == nil {
		p.positions, p.prints = append(p.positions, at), append(p.prints, p.print(at))
		if at.Status().Ended() {
			return nil
		}
		if len(p.moves) == maxMoves {
			return fmt.Errorf("the game has not ended after %d moves", maxMoves)
		}
		move := p.choose(at, rng)
		p.moves = append(p.moves, move)
		if at, err = at.after(move); err != nil {
			err = fmt.Errorf("move %d, %s, was listed but refused: %w", len(p.moves), toJSON(move.Action), err)
		}
	}
	return err
}

// choose mixes in the caller bot, more in some games than in others, since
// wholly random players seldom reach the late part of a game.
func (p *playthrough) choose(at position, rng *rand.Rand) seatMove {
	toAct := at.toAct()
	seat := toAct[rng.IntN(len(toAct))]
	view := at.View(seat)
	for _, choice := range view.LegalActions {
		if !slices.ContainsFunc(p.vocabulary, func(known engine.Action) bool { return known.Name == choice.Name }) {
			p.vocabulary = append(p.vocabulary, choice.Action)
		}
	}
	bot := "random"
	if rng.IntN(gamesPerTable) < p.number%gamesPerTable {
		bot = "caller"
	}
	move := engine.Move{Action: p.game.Info().Bot(bot)(view, rng)}
	switch rng.IntN(12) {
	case 0:
		move.Note = "a private thought"
	case 1:
		move.Say = "good luck"
	case 2:
		if p.seats() > 1 {
			move.Say, move.To = "between us", p.listener(seat)
		}
	}
	return seatMove{seat, move}
}

// listener returns the one seat that a seat whispers to.
func (p *playthrough) listener(seat int) int { return seat%p.seats() + 1 }

func (at position) toAct() []int { return at.View(engine.Spectator).ToAct }

// stepsSeenBy returns the position's own steps as a viewer may see them.
func (at position) stepsSeenBy(viewer int) (steps []engine.Step) {
	for _, raw := range at.steps {
		steps = append(steps, at.Show(raw, viewer))
	}
	return steps
}

// wholeSteps returns the position's own steps with nothing hidden.
func (at position) wholeSteps() []engine.Step {
	steps := at.stepsSeenBy(engine.Spectator)
	for i, step := range steps {
		steps[i] = at.Show(at.steps[i], step.Seat)
	}
	return steps
}

// print writes out all that can be known of a position.
func (p *playthrough) print(at position) string {
	out := string(at.Encode()) + "\n" + toJSON(at.wholeSteps())
	for _, viewer := range p.viewers() {
		out += "\n" + toJSON(at.View(viewer))
	}
	return out
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// differ returns an error that shows where two texts part, if they do.
func differ(what, a, b string) error {
	if a == b {
		return nil
	}
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	around := func(text string) string { return text[max(0, at-120):min(len(text), at+120)] }
	return fmt.Errorf("%s:\n…%s…\nagainst\n…%s…", what, around(a), around(b))
}
