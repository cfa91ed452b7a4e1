package engine

import (
	"slices"
	"time"
)

// draft is a private copy of a session that one pure step is changing, with
// the steps that it has added.
type draft struct {
	*Session
	steps     []RawStep
	ownsState bool
}

func (s *Session) draft(now time.Time) *draft {
	next := *s
	next.data.Seats = slices.Clone(s.data.Seats)
	// Servers' clocks differ a little, and steps must stay in order.
	next.data.UpdatedAt = max(s.data.UpdatedAt, millisOf(now))
	return &draft{Session: &next}
}

func (d *draft) add(step Step) *RawStep {
	d.data.Seq++
	step.Seq, step.At = d.data.Seq, Time{d.data.UpdatedAt.time()}
	d.steps = append(d.steps, RawStep{step: step})
	return &d.steps[len(d.steps)-1]
}

func (s *Session) table() *Table {
	return &Table{Seats: len(s.data.Seats), Options: s.data.Options, Seed: s.data.Seed, Fixed: s.data.Fixed}
}

func (d *draft) start() {
	d.data.Status = Active
	d.add(Step{Kind: KindStart})
	table := d.table()
	d.state, d.ownsState = d.game.Start(table), true
	d.follow(table, nil)
}

// recordMove and applyMove are two halves of a move, as its say goes between.
func (d *draft) recordMove(step Step, choice Choice) {
	step.Kind, step.Action = KindMove, &choice.Action
	raw := d.add(step)
	if choice.Secret {
		raw.cover = choice.Name
		if slices.ContainsFunc(d.state.Choices(step.Seat), func(c Choice) bool { return c.Secret && c.Name != choice.Name }) {
			raw.cover = "secret"
		}
	}
	if d.data.Moves++; d.data.Moves%movesPerCheckpoint == 0 {
		raw.before = mustJSON(d.state)
	}
	d.markChatRead(step.Seat)
}

func (d *draft) applyMove(seat int, action Action) {
	if !d.ownsState {
		d.state, d.ownsState = cloneState(d.game, d.state), true
	}
	others := slices.DeleteFunc(slices.Clone(d.toAct()), func(other int) bool { return other == seat })
	table := d.table()
	d.state.Play(table, seat, action)
	d.follow(table, others)
}

// follow records what the game announced, and then ends the game or opens the
// next turn, unless the others in a simultaneous one have yet to move.
func (d *draft) follow(table *Table, others []int) {
	for _, step := range table.Announced {
		d.add(step)
	}
	switch toAct := d.toAct(); {
	case len(toAct) == 0:
		d.end(Finished)
	case !slices.Equal(toAct, others):
		d.data.Turn++
		d.data.DueAt = d.data.UpdatedAt.plusSeconds(d.data.TurnSeconds)
		d.resetChatLimits()
	}
}

func (d *draft) end(status Status) {
	d.data.Status, d.data.EndedAt, d.data.DueAt = status, d.data.UpdatedAt, 0
	d.resetChatLimits()
	scores := d.scores()
	d.add(Step{Kind: KindEnd, Facts: mustJSON(ending{Status: status, Scores: scores, Ranks: ranks(scores)})})
}

type ending struct {
	Status Status `json:"status"`
	Scores []int  `json:"scores"`
	Ranks  []int  `json:"ranks"`
}

func (s *Session) scores() []int {
	if s.data.Status != Finished {
		return []int{}
	}
	return s.state.Scores()
}

// ranks gives each score 1 plus the number of higher ones.
func ranks(scores []int) []int {
	ranks := make([]int, len(scores))
	for i, score := range scores {
		ranks[i] = 1
		for _, other := range scores {
			if other > score {
				ranks[i]++
			}
		}
	}
	return ranks
}
