package match

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/jsonline"
	"github.com/parlor/parlor/localdev/players"
)

const (
	// rehearsalDeals is how many deals the count of model calls rests on, and
	// pricedDeals how many the cost of a call does.
	rehearsalDeals = 30
	pricedDeals    = 3

	// examMultiplier multiplies both counts for an exam, whose games are one hand long.
	examMultiplier = 2
)

// Plan is what a match or an exam would take.
type Plan struct {
	Hands       int `json:"hands,omitempty"` // For each player of an exam, where a deal is one hand.
	Deals       int `json:"deals"`
	Games       int `json:"games"`
	GamesToPlay int `json:"games_to_play"` // Less those that Out already has.
	ModelCalls  int `json:"model_calls"`   // An estimate, for the games to play.

	// Dollars is an estimate for the models that have a price, if their endpoints
	// cache every prompt's start. DollarsUncached is if none does.
	Dollars         *float64 `json:"dollars,omitempty"`
	DollarsUncached *float64 `json:"dollars_uncached,omitempty"`

	unpriced int    // Models.
	regular  string // The stand-in, unless that is caller.
	remarks  bool   // Some model may talk out of turn.
}

// DryRun checks a config and counts its cost. It calls no model or server,
// starts no program and writes nothing.
func DryRun(ctx context.Context, config Config) (*Plan, error) {
	config.Server = ""
	m, err := newRunner(ctx, config)
	if err != nil {
		return nil, err
	}
	defer m.close()
	if m.Out != "" {
		kept := &folder{path: m.Out, kind: m.kind()}
		if err := cmp.Or(kept.checkKind(), m.resume(kept)); err != nil {
			return nil, err
		}
	}
	plan := &Plan{Deals: m.Deals, Games: m.Deals * len(m.Players)}
	if m.Exam {
		plan.Hands = m.Deals
	}
	if plan.GamesToPlay = plan.Games - m.finished; !m.hasModel() {
		return plan, nil
	}
	plan.regular = m.regularStandIn()
	rehearsal, err := Run(ctx, m.rehearsal(rehearsalDeals, func(Player) bool { return false }))
	if err != nil {
		return nil, err
	}
	calls, all := make([]float64, len(m.Players)), 0.0
	for i, player := range m.Players {
		if player.IsModel() {
			calls[i] = float64(rehearsal.Players[i].Moves) / float64(rehearsal.Games) * float64(plan.GamesToPlay)
			all += calls[i]
			plan.remarks = plan.remarks || (player.Config().Remarks > 0 && m.Talk != engine.TalkNone)
		}
	}
	if plan.ModelCalls = int(math.Round(all)); !slices.ContainsFunc(m.Players, func(p Player) bool { return p.Price != nil }) {
		return plan, nil
	}
	return plan, plan.price(ctx, m.Config, calls)
}

// price estimates the dollars for these numbers of moves, by player. It rehearses with the
// real prompts, to learn what a move costs.
func (p *Plan) price(ctx context.Context, c Config, moves []float64) error {
	rehearsal, err := Run(ctx, c.rehearsal(pricedDeals, Player.IsModel))
	if err != nil {
		return err
	}
	var cached, uncached float64
	for i, player := range c.Players {
		if player.Price == nil && player.IsModel() {
			p.unpriced++
		}
		if counts := rehearsal.Players[i]; player.Price != nil && counts.Moves > 0 {
			cached += player.Price.Dollars(counts.Usage) / float64(counts.Moves) * moves[i]
			counts.Cached, counts.CacheWrites = 0, 0
			uncached += player.Price.Dollars(counts.Usage) / float64(counts.Moves) * moves[i]
		}
	}
	p.Dollars, p.DollarsUncached = &cached, &uncached
	return nil
}

// regularStandIn returns the house bot that stands in for a model in a rehearsal: the
// game's usual one, or "" for caller in a game with stakes. Caller never folds, so it
// makes about as many moves as a player can.
func (c Config) regularStandIn() string {
	game := c.Games.Newest(c.Game)
	if _, hasStakes := game.(engine.Banker); hasStakes {
		return ""
	}
	return cmp.Or(game.Info().Regular, "random")
}

// rehearsal returns the config of a short match on other dice. A house bot replaces each
// model or program for which isKept is false.
func (c Config) rehearsal(deals int, isKept func(Player) bool) Config {
	c.Out, c.Seed, c.Deals, c.MaxTokens, c.Progress, c.isRehearsal = "", "rehearsal", deals, 0, nil, true
	if c.Players = slices.Clone(c.Players); c.Exam {
		c.Deals *= examMultiplier
	}
	for i, player := range c.Players {
		if player.Bot() == "" && !isKept(player) {
			c.Players[i] = Player{Name: player.Name, Seat: "bot:" + cmp.Or(c.regularStandIn(), "caller")}
		}
	}
	return c
}

// WriteJSON writes the plan as one JSON object.
func (p *Plan) WriteJSON(w io.Writer) error { return jsonline.Write(w, p) }

// WriteText writes the plan for a terminal.
func (p *Plan) WriteText(w io.Writer) error {
	deals := count(p.Deals, "deal")
	if p.Hands > 0 {
		deals = count(p.Hands, "hand") + " for each player"
	}
	lines := []string{fmt.Sprintf("%s, %s, %d still to play.", deals, count(p.Games, "game"), p.GamesToPlay), "No model calls."}
	if p.ModelCalls > 0 {
		manner := "never fold"
		if p.regular != "" {
			manner = "make as many moves as bot:" + p.regular
		}
		lines[1] = fmt.Sprintf("About %d model calls, if the models %s. An illegal answer costs up to two more.", p.ModelCalls, manner)
	}
	if p.remarks {
		lines[1] += " Each remark and closing line is one more."
	}
	if p.Dollars != nil {
		lines = append(lines, fmt.Sprintf("About %s if the endpoints cache, and %s if not, with replies of %d tokens. A model that reasons at length costs far more.",
			dollars(p.Dollars), dollars(p.DollarsUncached), players.RehearsedReplyTokens))
	}
	if p.unpriced > 0 {
		lines = append(lines, "That leaves out "+count(p.unpriced, "model")+" with no price.")
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}
