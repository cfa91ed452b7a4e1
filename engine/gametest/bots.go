package gametest

import (
	"encoding/json"
	"fmt"

	"github.com/parlor/parlor/engine"
)

// checkBots checks that each house bot chooses a legal move, both from the view that the
// engine gives it and from that view sent as JSON.
func checkBots(p *playthrough, moves int) error {
	at, info, rng := p.positions[moves], p.game.Info(), p.random()
	for _, seat := range at.toAct() {
		direct, decoded := at.View(seat), &engine.View{}
		if err := json.Unmarshal([]byte(toJSON(direct)), decoded); err != nil {
			return fmt.Errorf("a client cannot read the view of seat %d: %w", seat, err)
		}
		direct.Text = ""
		for _, name := range info.BotNames() {
			for _, view := range []*engine.View{direct, decoded} {
				move := seatMove{seat, engine.Move{Action: info.Bot(name)(view, rng)}}
				if speaker := info.Speakers[name]; speaker != nil {
					move.Say = speaker(view, move.Action)
				}
				if _, err := at.after(at.silencedIfMuted(move)); err != nil {
					return fmt.Errorf("the bot %q in seat %d was refused: %w", name, seat, err)
				}
			}
		}
	}
	return nil
}
