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

An exam has 1 to 32 players and up to 100,000 hands. Several players get the same
hands, and are compared pair by pair. A --server must run the same release, since
moves are graded against this one's solver. Failures, --dry-run and --max-tokens
are as in parlor match --help.

With --out, the records and a report of the worst decisions are kept, and the same
command resumes or extends the exam. The folder has exam.json in place of
match.json, and neither command takes the other's.

The JSON is a match's (see parlor help results), with hands, solver and limits.
Each player also has:

  mean, ci95           the score, which is par less loss
  par, loss            what the best play could expect, and what its moves gave away
  raw_mean, raw_ci95   what it really won, which estimates the same thing. The
                       interval is null if its results never differed
  loss_by_phase,       each part's name, loss, and the moves that lost anything. A kind
  loss_by_kind         names the move and the best choice; close calls lost under 0.01
  worst                its ten worst decisions: hand, session, seat, phase, kind, loss
                       and position. That has the seq, its holding, the pot, the hand
                       so_far, its action and note, and the choices, each with its
                       value and the solver's probability
  solver_habits        the solver's habits in the same positions

A default that was played after a timeout or a failed answer counts in the score.
It is a kind of its own, and is never among the worst decisions or the habits.

` + endpointsHelp

func examCommand(games engine.Catalog) *cobra.Command {
	f := matchFlags{Config: match.Config{Games: games, Exam: true}}
	offered := slices.DeleteFunc(slices.Clone(games), func(game engine.Game) bool {
		_, isSolved := game.(engine.Reviewer)
		return !isSolved
	})
	isHidden := len(offered) == 0
	if isHidden { // Running it then only says that no game is solved.
		offered = games
	}
	cmd := &cobra.Command{
		Use:   "exam",
		Short: "Score bots, programs and models against a game's solver",
		Long:  examHelp,
		Example: fillExample(offered, `  parlor exam --game {game} --hands 200 --seat llm:MODEL --out results
  parlor exam --seat cmd:./mine --seat bot:{bot} --table-size 3 --json`),
		Args:   cobra.NoArgs,
		Hidden: isHidden,
		RunE:   func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.players.register(cmd)
	f.addRunFlags(cmd)
	flags := cmd.Flags()
	addGameFlag(cmd, &f.Game, offered)
	flags.IntVar(&f.Deals, "hands", 200, "how many hands each player plays")
	flags.IntVar(&f.TableSize, "table-size", 0, "seats at a table, one of them the player's (default: the fewest that are solved)")
	_ = flags.MarkHidden("remarks") // There is no talk for it to limit.
	return cmd
}
