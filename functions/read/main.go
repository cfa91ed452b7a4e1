// Read is the Lambda function that answers every GET, pages included.
package main

import (
	"log/slog"

	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/internal/wiring"
	"github.com/parlor/parlor/functions/web"
)

func main() {
	tables := wiring.Load().Arena(nil)
	wiring.ServeWithPages(tables, api.Read(), web.New(tables, slog.Default()).Serve)
}
