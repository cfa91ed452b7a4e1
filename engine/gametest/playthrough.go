package gametest

import (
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

	// offered has one of each action that was offered at any time.
	offered []engine.Action

	// dumps hold each position's snapshot and views as they were when it was new.
	dumps []string

	// rolls[i] were made on the way to positions[i] from the one before.
	rolls [][]engine.Roll

	// states[i] is the game's whole state at positions[i], as playWithoutSession writes it.
	states []string

	// seen keeps what each viewer can learn of a position, by moves and viewer.
	seen map[[2]int]string

	// ended is a session that is over, and so shows any step whole.
	ended *engine.Session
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

// viewers lists the spectator and every seat, except those given.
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
	return position{Session: session, steps: joinAsides(entries)}, err
}

// createEnded returns a session that was cancelled before it filled. Being over, it shows
// any step with nothing hidden.
func (p *playthrough) createEnded() (*engine.Session, error) {
	spec := p.spec
	spec.Seats = slices.Repeat([]engine.SeatSpec{{Open: true}}, p.seats())
	session, _, err := engine.Create(p.game, spec, engine.Origin{}, now)
	if err == nil {
		session, _ = session.Expire(engine.Spectator, session.Deadline())
	}
	return session, err
}

// play plays the game to its end, and records every position.
func (p *playthrough) play() (err error) {
	if p.ended, err = p.createEnded(); err != nil {
		return err
	}
	rng := p.random()
	at, err := p.create(nil)
	for err == nil {
		p.positions, p.dumps = append(p.positions, at), append(p.dumps, p.dump(at))
		if at.Status().Ended() {
			p.rolls, p.states = p.playWithoutSession(*p.spec.Seed, nil)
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

// choose picks a random move, sometimes with a note or chat. It mixes in the caller bot,
// more in some games than in others, since wholly random players seldom reach the late
// part of a game.
func (p *playthrough) choose(at position, rng *rand.Rand) seatMove {
	toAct := at.toAct()
	seat := toAct[rng.IntN(len(toAct))]
	view := at.View(seat)
	for _, choice := range view.LegalActions {
		if !slices.ContainsFunc(p.offered, func(known engine.Action) bool { return known.Name == choice.Name }) {
			p.offered = append(p.offered, choice.Action)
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
	return at.silencedIfMuted(seatMove{seat, move})
}

// listener returns the one seat that a seat whispers to.
func (p *playthrough) listener(seat int) int { return seat%p.seats() + 1 }

// unhiddenSteps returns steps with nothing hidden.
func (p *playthrough) unhiddenSteps(raw []engine.RawStep) (steps []engine.Step) {
	for _, step := range raw {
		steps = append(steps, p.ended.Show(step, engine.Spectator))
	}
	return steps
}

// dump writes out all that can be known of a position.
func (p *playthrough) dump(at position) string {
	out := string(at.Encode()) + "\n" + toJSON(p.unhiddenSteps(at.steps))
	for _, viewer := range p.viewers() {
		out += "\n" + toJSON(at.View(viewer))
	}
	return out
}

func (p *playthrough) options() map[string]int { return p.ended.View(engine.Spectator).Options }
