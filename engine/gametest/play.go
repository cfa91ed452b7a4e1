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

	// rolls[i] were made on the way to positions[i] from the one before.
	rolls [][]engine.Roll

	// states[i] is the game's whole state at positions[i], as playBare writes it.
	states []string

	// seen keeps what each viewer can learn of a position, by moves and viewer.
	seen map[[2]int]string

	// ended is a session that is over, and so shows any step whole.
	ended *engine.Session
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
	return &playthrough{game: game, checks: checks, spec: spec, number: number, seen: map[[2]int]string{}}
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

// create starts the game, with some rolls fixed.
func (p *playthrough) create(rolls map[string]int) (position, error) {
	session, entries, err := engine.Create(p.game, p.spec, engine.Origin{ID: "gametest", Rolls: rolls}, now)
	return position{Session: session, steps: gather(entries)}, err
}

// createEnded returns a table of the game that never filled.
func (p *playthrough) createEnded() (*engine.Session, error) {
	spec := p.spec
	spec.Seats = slices.Repeat([]engine.SeatSpec{{Open: true}}, p.seats())
	session, _, err := engine.Create(p.game, spec, engine.Origin{}, now)
	if err == nil {
		session, _ = session.Expire(engine.Spectator, session.Deadline())
	}
	return session, err
}

func gather(entries []engine.RawStep) (steps []engine.RawStep) {
	var gatherer engine.Gatherer
	for _, entry := range entries {
		if step, isWhole := gatherer.Add(entry); isWhole {
			steps = append(steps, step)
		}
	}
	return steps
}

func (at position) after(move seatMove) (position, error) {
	session, entries, err := at.Act(move.seat, move.Move, at.Turn(), now)
	earlier := slices.Concat(at.sinceCheckpoint, at.steps)
	if first := slices.IndexFunc(at.steps, engine.RawStep.IsCheckpoint); first >= 0 {
		earlier = at.steps[first:]
	}
	return position{session, gather(entries), earlier}, err
}

func (p *playthrough) play() (err error) {
	if p.ended, err = p.createEnded(); err != nil {
		return err
	}
	rng := p.random()
	at, err := p.create(nil)
	for err == nil {
		p.positions, p.prints = append(p.positions, at), append(p.prints, p.print(at))
		if at.Status().Ended() {
			p.rolls, p.states = p.playBare(*p.spec.Seed, nil)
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
	return at.quieted(seatMove{seat, move})
}

// quieted takes the words from the move of a seat that may not talk.
func (at position) quieted(move seatMove) seatMove {
	if move.Say != "" && at.View(move.seat).Voice.Muted != "" {
		move.Say, move.To = "", 0
	}
	return move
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

// wholeSteps returns steps with nothing hidden.
func (p *playthrough) wholeSteps(raw []engine.RawStep) (steps []engine.Step) {
	for _, step := range raw {
		steps = append(steps, p.ended.Show(step, engine.Spectator))
	}
	return steps
}

// print writes out all that can be known of a position.
func (p *playthrough) print(at position) string {
	out := string(at.Encode()) + "\n" + toJSON(p.wholeSteps(at.steps))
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
