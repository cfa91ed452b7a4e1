package cli

import (
	"context"
	"errors"
	"io"
	"net"
	"os"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/engine/limits"
	"github.com/parlor/parlor/functions/webhook"
	"github.com/parlor/parlor/localdev/internal/door"
	"github.com/parlor/parlor/localdev/internal/server"
)

const serveHelp = `Run the server until it is interrupted. See parlor help stores for --store.

PARLOR_OPERATOR_KEY sets the operator's bearer. PARLOR_ACCESS is open or invite.
It is invite once that key is set, and starting a game then takes a key.

PARLOR_WEBHOOKS says where agents' events may be sent: public (HTTPS at public
addresses, the default), any (for your own computer) or off.

PARLOR_LIMITS bounds what one caller may do; see parlor help limits. It is on if
--addr is beyond loopback, or if there is a --trusted-proxy.

A client has 10 seconds to send its headers, 15 for the whole request, and 60 to
take the reply. An idle connection is closed after 2 minutes. An X-Forwarded-Prefix
with anything but letters, digits and -._~/ is ignored.`

type serveFlags struct {
	addr, logLevel   string
	origins, proxies []string
	store            storeFlags
}

func serveCommand(games engine.Catalog, stores addedStores) *cobra.Command {
	flags := serveFlags{store: storeFlags{added: stores}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the server",
		Long:  serveHelp,
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return serve(cmd.Context(), games, flags, cmd.ErrOrStderr())
		},
	}
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:8080", "the address to listen on")
	cmd.Flags().StringVar(&flags.logLevel, "log-level", "info", "debug (every request), info, warn or error")
	cmd.Flags().StringArrayVar(&flags.origins, "cors", nil, "let this `origin`'s pages call the API, /mcp and the socket, such as https://example.com, or * for any (repeatable)")
	cmd.Flags().StringArrayVar(&flags.proxies, "trusted-proxy", nil, "believe X-Forwarded-For from this `network`, such as 10.0.0.0/8 (repeatable)")
	flags.store.register(cmd)
	return cmd
}

func serve(ctx context.Context, games engine.Catalog, flags serveFlags, stderr io.Writer) (err error) {
	log, err := loggerAt(stderr, flags.logLevel)
	if err != nil {
		return err
	}
	config, err := flags.config()
	if err != nil {
		return err
	}
	store, closeStore, err := flags.store.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, closeStore()) }()

	config.Store, config.Games, config.Log = store, games, log
	running, err := server.Start(config)
	if err != nil {
		return err
	}
	go limitGarbage(ctx)
	log.Info("listening", "url", running.URL, "store", flags.store.redacted(), "limits", config.Limits.IsOn())
	select {
	case <-ctx.Done():
		log.Info("shutting down")
	case err = <-running.Failed:
	}
	return errors.Join(err, running.Close())
}

// config reads the flags and the environment, and reports all that is wrong with them.
func (f serveFlags) config() (server.Config, error) {
	access, accessErr := arena.ParseAccess(os.Getenv("PARLOR_ACCESS"), os.Getenv("PARLOR_OPERATOR_KEY"))
	webhooks, webhooksErr := webhook.ParseMode(os.Getenv("PARLOR_WEBHOOKS"))
	origins, originsErr := door.ParseOrigins(f.origins)
	proxies, proxiesErr := door.ParseProxies(f.proxies)
	settings, limitsErr := limits.Parse(os.Getenv("PARLOR_LIMITS"), len(proxies) > 0 || !isLoopback(f.addr))
	return server.Config{Addr: f.addr, Access: access, Webhooks: webhooks, Limits: settings, Origins: origins, Proxies: proxies},
		errors.Join(accessErr, webhooksErr, originsErr, proxiesErr, limitsErr)
}

// isLoopback reports whether only this computer can reach an address that is listened on.
func isLoopback(addr string) bool {
	resolved, err := net.ResolveTCPAddr("tcp", addr)
	return err == nil && resolved.IP.IsLoopback()
}
