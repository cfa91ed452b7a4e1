// Package contact says where the commands look for a server, and for how long.
package contact

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/parlor/parlor/client"
)

// FirstPatience is how long to retry a server that has not yet answered at all.
// It is short, so that a mistyped URL is soon reported.
const FirstPatience = 3 * time.Second

const localURL = "http://127.0.0.1:8080"

// ServerUsage describes a flag whose value is passed to Server.
const ServerUsage = "the server's URL (default $PARLOR_URL, or " + localURL + ")"

// Server returns the URL that was given, or else the environment's, or else the local one.
func Server(given string) string {
	return strings.TrimRight(cmp.Or(given, os.Getenv("PARLOR_URL"), localURL), "/")
}

// IsNamed reports whether the user chose the server, by the flag or the environment.
func IsNamed(given string) bool { return cmp.Or(given, os.Getenv("PARLOR_URL")) != "" }

// Probe checks, briefly and with no key, that a Parlor server is at the address.
func Probe(ctx context.Context, address string) error {
	probe := client.New(address, "")
	probe.Patience = FirstPatience
	games, err := probe.Games(ctx)
	if err != nil {
		return fmt.Errorf("reach %s: %w", address, err)
	}
	if len(games) == 0 {
		return fmt.Errorf("%s did not answer as a Parlor server does: it lists no games", address)
	}
	return nil
}
