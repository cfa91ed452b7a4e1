// Package contact says where the commands look for a server, and for how long.
package contact

import (
	"cmp"
	"os"
	"strings"
	"time"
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
