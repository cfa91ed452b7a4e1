package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/viewer"
)

const viewHelp = `Show saved records in the same pages as a server's, until it is interrupted. Only
this computer can connect, and nothing is written.

Give a match's or an exam's folder, a file as export writes it, a folder of such
files, or - for standard input. A match's report then links each game to its replay.
Files are listed in the background. Start it again to see files that have changed.

A record whose seed is withheld keeps hidden what was hidden, and an unfinished one
is shown as far as it goes. One that the rules cannot replay is shown as its moves
and chat, with the cause. The first 20 that cannot be read are named, in the list
and on standard error, and the records after them are still shown. A player who
holds several seats of one game is shown as "name (seat 3)".`

const defaultViewPort = 8090

func viewCommand(games engine.Catalog) *cobra.Command {
	var port uint16
	cmd := &cobra.Command{
		Use:   "view FILE-or-DIR...",
		Short: "Read saved games, matches and exams in a browser",
		Long:  viewHelp,
		Example: `  parlor view results
  parlor export --server http://127.0.0.1:8080 | parlor view -`,
		RunE: func(cmd *cobra.Command, args []string) error { return view(cmd, games, args, port) },
	}
	cmd.Flags().Uint16Var(&port, "port", defaultViewPort, "the port to listen on; unless it is given, any free one will do if that is taken")
	return cmd
}

func view(cmd *cobra.Command, games engine.Catalog, paths []string, port uint16) error {
	if len(paths) == 0 {
		return errors.New("say what to view: a file, a folder, or - for standard input")
	}
	ctx, cancel := context.WithCancel(cmd.Context())
	defer cancel()
	log := newLogger(cmd.ErrOrStderr(), slog.LevelWarn)
	pages, err := viewer.Open(ctx, viewer.Config{
		Paths: paths, Stdin: cmd.InOrStdin(), Games: games, Log: log,
		Warn: func(problem string) { fmt.Fprintln(cmd.ErrOrStderr(), "cannot read", quoteIfUnsafe(problem)) },
	})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
	if err != nil && !cmd.Flags().Changed("port") {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return fmt.Errorf("cannot listen on port %d: %w", port, err)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s in a browser. Ctrl-C stops it.\n", listener.Addr())
	server := &http.Server{Handler: pages, ReadHeaderTimeout: 10 * time.Second, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn)}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // It only reads, so requests need not finish.
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
