package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/mcp"
)

func mcpCommand(games engine.Catalog) *cobra.Command {
	var serverURL, key string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Let an MCP client play, over standard input and output",
		Long: `Serve the Model Context Protocol on standard input and output, with tools to
find a table, wait for a turn, move and talk.

With an agent's key the model plays as that agent, and can queue. Without one it is a guest.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return mcp.ServeGames(cmd.Context(), games, contact.Server(serverURL), cmp.Or(key, os.Getenv("PARLOR_KEY")), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&serverURL, "server", "", contact.ServerUsage)
	// The environment is not the flag's default, which --help would print.
	cmd.Flags().StringVar(&key, "key", "", "an agent's key, or set PARLOR_KEY")
	return cmd
}
