package arena

import (
	"context"
	"slices"
	"strconv"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/limits"
)

const (
	// shortGame is the length up to which a table with a player, or a refused rehearsal, costs no steps.
	shortGame = 100

	// longestRehearsal bounds the work of weighing a table.
	longestRehearsal = 50_000

	// refusedDiscount divides the cost of a rehearsal that led to nothing. At the full
	// price, a match's parallel games would use its allowance up in racing for the last of it.
	refusedDiscount = 10
)

// stepBudget is one of a caller's two allowances of limits.Steps: one for tables of bots
// alone, and one for the rest, so that a match of bots cannot keep a player from a table.
type stepBudget struct {
	name string
	free int
}

var (
	botsBudget    = stepBudget{name: "bots"}
	playersBudget = stepBudget{name: "players", free: shortGame}
)

func (b stepBudget) claim(cost int) limits.Claim {
	return limits.Claim{Limit: limits.Steps, Toward: b.name, Cost: cost}
}

// claims returns the claim for a table of so many steps, or none if it is free.
func (b stepBudget) claims(steps int) []limits.Claim {
	if steps <= b.free {
		return nil
	}
	return []limits.Claim{b.claim(steps - b.free)}
}

// rehearsal estimates a table's length by playing it in memory, on other dice and with every
// player away. That is the work that the table can cause with no further request. It is
// charged when the table is created, since it may later be done during another player's move.
type rehearsal struct {
	payer
	budget stepBudget
	most   int // It stops once it is past this step.
}

// weigh passes a table's steps to charge. A long rehearsal is paid for even if the request is then refused, or given up.
func (r rehearsal) weigh(ctx context.Context, game engine.Game, spec engine.Spec, charge func(steps int) error) error {
	spec.Seats = slices.Clone(spec.Seats)
	for i, seat := range spec.Seats {
		spec.Seats[i] = engine.SeatSpec{Name: strconv.Itoa(i + 1), Bot: seat.Bot}
	}
	session, _, err := engine.Create(game, spec, engine.Origin{Seed: newSeed()}, r.now())
	if err != nil {
		return err
	}
	playPast := func(step int) error {
		for !session.Status().Ended() && session.Seq() <= step && ctx.Err() == nil {
			session, _ = session.Expire(engine.Spectator, session.Deadline())
		}
		return r.fault(ctx, ctx.Err())
	}
	if err := playPast(shortGame); err != nil {
		return err
	}
	if session.Status().Ended() {
		return charge(session.Seq())
	}
	if err := r.check(ctx, r.budget.claim(1)); err != nil {
		return err
	}
	if err = playPast(r.most); err == nil {
		err = charge(session.Seq())
	}
	if err != nil {
		ctx, cancel := writing(ctx)
		defer cancel()
		_ = r.limiter.Owe(ctx, r.agent, r.budget.claim(session.Seq()/refusedDiscount)) // The refusal matters more.
	}
	return err
}
