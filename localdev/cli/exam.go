package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/match"
)

const examHelp = `Play each player, in every seat in turn, at games of one hand against the game's
solver, and print what it can expect to win a hand, with a 95% interval. The score
comes from grading each move, so it needs far fewer hands than counting winnings.

It measures play against this one opponent, with no talk, and 0 is about the best
possible. A player that never bluffs may lose little, and still be easy to exploit.

With --out, the records and a report of the worst decisions are kept, and the same
command resumes or extends the exam.

` + endpointsHelp

func examCommand(games engine.Catalog) *cobra.Command {
	f := matchFlags{Config: match.Config{Games: games, Exam: true}}
	offered := slices.DeleteFunc(slices.Clone(games), func(game engine.Game) bool {
		_, isSolved := game.(engine.Reviewer)
		return !isSolved
	})
	isHidden := len(offered) == 0
	if isHidden { // It can then only say why there is no exam.
		offered = games
	}
	cmd := &cobra.Command{
		Use:   "exam",
		Short: "Score bots, programs and models against a game's solver",
		Long:  examHelp,
		Example: example(offered, `  parlor exam --game {game} --hands 200 --seat llm:MODEL --out results
  parlor exam --seat cmd:./mine --seat bot:{bot} --table-size 3 --json`),
		Args:   cobra.NoArgs,
		Hidden: isHidden,
		RunE:   func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.registerPlayers(cmd)
	f.addRunFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.Game, "game", usualGame(offered).ID, gameUsage(offered))
	flags.IntVar(&f.Deals, "hands", 200, "how many hands each player plays")
	flags.IntVar(&f.TableSize, "table-size", 0, "seats at a table, one of them the player's (default: the fewest that are solved)")
	_ = flags.MarkHidden("remarks") // There is no talk for it to limit.
	return cmd
}
