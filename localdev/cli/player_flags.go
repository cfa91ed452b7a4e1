package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/localdev/internal/cast"
	"github.com/parlor/parlor/localdev/players"
)

const endpointsHelp = `llm: seats follow OPENAI_BASE_URL and OPENAI_API_KEY, and anthropic: seats follow
ANTHROPIC_BASE_URL and ANTHROPIC_API_KEY. See parlor help models.`

func addMannerFlags(cmd *cobra.Command, manner *cast.Manner, usualRemarks int) {
	flags := cmd.Flags()
	flags.StringVar(&manner.Memory, "memory", "", "what a model is told: game (all of it so far, the default) or turn (the position alone)")
	flags.IntVar(&manner.MemoryTokens, "memory-tokens", 0,
		fmt.Sprintf("past about this many tokens, the oldest rounds in a model's memory shrink to their results (default %d)", players.UsualMemoryTokens))
	flags.StringVar(&manner.Answer, "answer", "", "how a model gives its move: text (the default), schema or tool")
	manner.Remarks = flags.Int("remarks", usualRemarks, "how often in a round a model may answer out of turn; with any, it may also say a closing line")
}

// castFlags say who plays, and with which of the game's options.
type castFlags struct {
	playersFile    string
	seats, options []string
}

func (f *castFlags) register(cmd *cobra.Command) {
	f.registerPlayers(cmd)
	f.registerOptions(cmd)
}

func (f *castFlags) registerOptions(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.options, "option", nil, "one of the game's options, as NAME=NUMBER (repeat it)")
}

func (f *castFlags) registerPlayers(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.seats, "seat", nil, "a player: "+players.SeatForms+" (repeat it)")
	flags.StringVar(&f.playersFile, "players", "", "a JSON file of players, who come before any --seat")
}

func (f *castFlags) read() (field []cast.Player, options map[string]int, err error) {
	if f.playersFile != "" {
		if field, err = cast.Read(f.playersFile); err != nil {
			return nil, nil, err
		}
	}
	for _, seat := range f.seats {
		field = append(field, cast.Player{Seat: seat})
	}
	options = map[string]int{}
	for _, option := range f.options {
		name, value, _ := strings.Cut(option, "=")
		if options[strings.ToLower(strings.TrimSpace(name))], err = strconv.Atoi(strings.TrimSpace(value)); err != nil {
			return nil, nil, fmt.Errorf("--option is NAME=NUMBER, not %q", option)
		}
	}
	return field, options, nil
}

// describeCounts tells what a seat's moves took, with the three kinds of failure apart.
func describeCounts(result players.Result) string {
	text := fmt.Sprintf("moves %d, illegal %d, fallbacks %d", result.Moves, result.Illegal, result.Fallbacks)
	if used := result.Usage; result.ModelCalls+result.EndpointFaults > 0 {
		text += fmt.Sprintf(", model calls %d, tokens %d (input %d, cached %d, output %d, reasoning %d), cut off %d, endpoint faults %d",
			result.ModelCalls, used.Tokens, used.Input, used.Cached, used.Output, used.Reasoning, result.CutOff, result.EndpointFaults)
	}
	return text
}
