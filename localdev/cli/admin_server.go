package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
)

type adminFlags struct{ server, aside string }

// operator is a client that bears the operator's key.
type operator struct {
	*client.Client
	address string
}

// connect sends the key nowhere until a Parlor server has answered without it.
func (f *adminFlags) connect(ctx context.Context) (operator, error) {
	key := strings.TrimSpace(os.Getenv("PARLOR_OPERATOR_KEY"))
	switch {
	case key == "":
		return operator{}, errors.New("set PARLOR_OPERATOR_KEY to the key that the server was started with")
	case strings.ContainsFunc(key, unicode.IsControl):
		return operator{}, errors.New("PARLOR_OPERATOR_KEY holds a line break or another control character")
	}
	address := contact.Server(f.server)
	if err := contact.Probe(ctx, address); err != nil {
		return operator{}, err
	}
	return operator{client.New(address, key), address}, nil
}

// connectTo also reads a session's id or address. An address is often pasted from
// a stranger's complaint, so it chooses where the key goes only on this computer.
func (f *adminFlags) connectTo(ctx context.Context, session string) (_ operator, id string, err error) {
	base, id, isAddress := splitSessionURL(session)
	switch {
	case !isAddress && strings.ContainsAny(session, "/."):
		return operator{}, "", errors.New("SESSION is an id, or an address like http://127.0.0.1:8080/sessions/ID")
	case !isAddress:
		id = session
	case contact.IsNamed(f.server):
	case isOnThisComputer(base):
		f.server = base
	default:
		return operator{}, "", fmt.Errorf("the operator's key goes only to a server that you name: if %s is yours, give it as --server or $PARLOR_URL", sourceName(base))
	}
	server, err := f.connect(ctx)
	return server, id, err
}

func isOnThisComputer(address string) bool {
	link, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(link.Hostname())
	return ip.IsLoopback() || link.Hostname() == "localhost"
}

// isRefusal reports whether the server said no, and so changed nothing.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && refusal.Status < http.StatusInternalServerError
}

// explain rewords the one refusal that speaks of headers and not of the command.
func (o operator) explain(err error) error {
	if client.CodeOf(err) == engine.Unauthorized {
		return fmt.Errorf("PARLOR_OPERATOR_KEY is not the operator's key of %s, or that server was started without one", o.address)
	}
	return err
}

// report says how a job went.
func (o operator) report(cmd *cobra.Command, err error, done string) error {
	if err != nil {
		return o.explain(err)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), done+".")
	return err
}
