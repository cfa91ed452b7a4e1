package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/server"
)

// market is a game of two moves for one seat, with kinds of choice that no listed game has.
type market struct{ Moves int }

func (*market) Info() engine.Info {
	return engine.Info{ID: "market", Title: "Market", RulesVersion: 1, MinSeats: 1, MaxSeats: 1}
}

func (*market) Start(*engine.Table) engine.State         { return new(market) }
func (*market) NewState() engine.State                   { return new(market) }
func (*market) Describe(*engine.View) string             { return "The stalls are open." }
func (m *market) Default(seat int) engine.Action         { return m.Choices(seat)[0].Action }
func (m *market) Play(*engine.Table, int, engine.Action) { m.Moves++ }
func (m *market) View(int) any                           { return *m }
func (*market) Scores() []int                            { return []int{0} }

func (m *market) ToAct() []int {
	if m.Moves == 2 {
		return nil
	}
	return []int{1}
}

func (*market) Choices(int) (choices []engine.Choice) {
	for stall := 1; stall <= 5; stall++ {
		choices = append(choices, engine.Choice{Action: engine.Action{Name: "visit", Args: engine.Args{"stall": stall}}})
	}
	offer := engine.Action{Name: "offer", Args: engine.Args{"figs": 0, "jars": 1, "rugs": 0}}
	return append(choices, engine.Choice{Action: offer, Most: engine.Args{"figs": 4, "jars": 3, "rugs": 1}})
}

func TestSeveralRangesAndALongListArePlayedAsChosen(t *testing.T) {
	t.Parallel()
	b := newBrowserOn(t, server.Config{Games: engine.Catalog{new(market)}})
	id := b.sitAt(engine.Spec{Game: "market", Seats: seatsNamed("Ada")}).ID
	b.see("#choices legend", "Visit stall")
	b.wantAll(".list button", "innerText", "1", "2", "3", "4", "5") // Stall 1 is not taken for seat 1.
	b.move(func() { b.click(".list button:last-child") })

	b.wantAll(".argument [type=number]", "ariaLabel", "Offer: figs, from 0 to 4", "Offer: jars, from 1 to 3", "Offer: rugs, from 0 to 1")
	b.typeInto(".argument [type=number]", kb.ArrowUp+kb.ArrowUp+kb.Tab+kb.Tab+kb.ArrowUp)
	b.lookEverywhere("play-ranges")
	b.move(func() { b.click("#choices [value=offer]") })
	moves := b.stepsBy(id, 1, engine.KindMove)
	if got := fmt.Sprint(moves[0].Action.Args, moves[1].Action.Args); got != "map[stall:5] map[figs:2 jars:1 rugs:1]" {
		t.Errorf("played %s", got)
	}
}
