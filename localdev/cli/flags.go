package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
)

func addGameFlag(cmd *cobra.Command, id *string, games engine.Catalog) {
	cmd.Flags().StringVar(id, "game", defaultGame(games).ID, "the game to play: "+strings.Join(games.IDs(), ", "))
}

// gameID reads a game's id as it was typed.
func gameID(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func addTalkFlag(cmd *cobra.Command, talk *engine.Talk) {
	cmd.Flags().StringVar((*string)(talk), "talk", "public", "the chat allowed: none, public or whispers")
}

// optionFlags are the values of --option.
type optionFlags []string

func (f *optionFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar((*[]string)(f), "option", nil, "one of the game's options, as NAME=NUMBER (repeat it)")
}

func (f optionFlags) read() (options map[string]int, err error) {
	options = map[string]int{}
	for _, option := range f {
		name, value, _ := strings.Cut(option, "=")
		if options[strings.ToLower(strings.TrimSpace(name))], err = strconv.Atoi(strings.TrimSpace(value)); err != nil {
			return nil, fmt.Errorf("--option is NAME=NUMBER, not %q", option)
		}
	}
	return options, nil
}

// keyFor returns the key of a command that starts its own server unless it is given one.
func keyFor(server, key string) (string, error) {
	if key != "" && server == "" {
		return "", errors.New("--key is for a server, so it needs --server")
	}
	return strings.TrimSpace(cmp.Or(key, os.Getenv("PARLOR_KEY"))), nil
}

// subcommand makes a command that takes exactly the arguments that use names, none of them empty.
func subcommand(use, short string, run func(*cobra.Command, []string) error) *cobra.Command {
	names := strings.Fields(use)[1:]
	return &cobra.Command{
		Use: use, Short: short, RunE: run,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != len(names) {
				return fmt.Errorf("usage: %s %s", cmd.Parent().CommandPath(), use)
			}
			for i := range args {
				if args[i] = strings.TrimSpace(args[i]); args[i] == "" {
					return fmt.Errorf("%s is empty", names[i])
				}
			}
			return nil
		},
	}
}
