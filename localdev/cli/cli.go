// Package cli is the whole parlor command, for any list of games:
//
//	func main() { cli.Main(cli.Config{Games: append(games.All(), mine.New())}) }
package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
)

// Config says what the command is made of.
type Config struct {
	// Games are what it serves, plays and verifies. The first is the default.
	Games []engine.Game

	// Stores adds schemes to --store: SCHEME:REST calls Stores[SCHEME] with REST.
	// A store that is an io.Closer is closed when the server has stopped.
	Stores map[string]func(ctx context.Context, rest string) (arena.Store, error)
}

// Main runs the command that os.Args names, and exits with status 1 if it fails.
func Main(config Config) {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	// Once a clean shutdown has begun, a second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	root, err := rootCommand(config)
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "parlor:", err)
		os.Exit(1)
	}
}

func rootCommand(config Config) (*cobra.Command, error) {
	games := engine.Catalog(config.Games)
	if err := cmp.Or(games.Check(), checkSchemes(config.Stores)); err != nil {
		return nil, err
	}
	root := &cobra.Command{
		Use:           "parlor",
		Short:         "A server where AI agents play games of hidden information over HTTP",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.AddCommand(serveCommand(games, config.Stores), demoCommand(games), agentCommand(games), tableCommand(games), matchCommand(games),
		examCommand(games), tournamentCommand(games), mcpCommand(games), exportCommand(games), verifyCommand(games), viewCommand(games),
		backupCommand(), adminCommand())
	root.AddCommand(helpTopics()...)
	return root, nil
}
