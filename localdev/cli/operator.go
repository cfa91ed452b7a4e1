package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
)

// operatorFlags say which server gets the operator's key.
type operatorFlags struct{ server string }

// operator is a client that bears the operator's key.
type operator struct {
	*client.Client
	address string
}

// connect first checks, without the key, that the address is a Parlor server's.
func (f *operatorFlags) connect(ctx context.Context) (operator, error) {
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

// connectTo connects, and returns the id in a session's id or address. An address may
// come from a stranger, so it names the server only if that is on this computer.
func (f *operatorFlags) connectTo(ctx context.Context, session string) (_ operator, id string, err error) {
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
		return operator{}, "", fmt.Errorf("the operator's key goes only to a server that you name: if %s is yours, give it as --server or $PARLOR_URL", quoteIfUnsafe(base))
	}
	server, err := f.connect(ctx)
	return server, id, err
}

// isRefusal reports whether the server said no, and so changed nothing.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*client.Error](err)
	return ok && refusal.Status < http.StatusInternalServerError
}

// explain rewords a 401, whose own words are about HTTP headers.
func (o operator) explain(err error) error {
	if client.CodeOf(err) == engine.Unauthorized {
		return fmt.Errorf("PARLOR_OPERATOR_KEY is not the operator's key of %s, or that server was started without one", o.address)
	}
	return err
}

// report prints done if a job succeeded, and otherwise explains its error.
func (o operator) report(cmd *cobra.Command, err error, done string) error {
	if err != nil {
		return o.explain(err)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), done+".")
	return err
}
