package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/players"
)

const endpointsHelp = `llm: seats follow OPENAI_BASE_URL and OPENAI_API_KEY, and anthropic: seats follow
ANTHROPIC_BASE_URL and ANTHROPIC_API_KEY. See parlor help models.`

func addMannerFlags(cmd *cobra.Command, manner *cast.Manner, defaultRemarks int) {
	flags := cmd.Flags()
	flags.StringVar(&manner.Memory, "memory", "", "what a model is told: game (all of it so far, the default) or turn (the position alone)")
	flags.IntVar(&manner.MemoryTokens, "memory-tokens", 0,
		fmt.Sprintf("past about this many tokens, the oldest rounds in a model's memory shrink to their results (default %d)", players.UsualMemoryTokens))
	flags.StringVar(&manner.Answer, "answer", "", "how a model gives its move: text (the default), schema or tool")
	manner.Remarks = flags.Int("remarks", defaultRemarks, "how often in a round a model may answer out of turn; with any, it may also say a closing line")
}

// playerFlags say who plays.
type playerFlags struct {
	playersFile string
	seats       []string
}

func (f *playerFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.seats, "seat", nil, "a player: "+players.SeatForms+" (repeat it)")
	flags.StringVar(&f.playersFile, "players", "", "a JSON file of players, who come before any --seat")
}

func (f *playerFlags) read() (field []cast.Player, err error) {
	if f.playersFile != "" {
		if field, err = cast.Read(f.playersFile); err != nil {
			return nil, err
		}
	}
	for _, seat := range f.seats {
		field = append(field, cast.Player{Seat: seat})
	}
	return field, nil
}
