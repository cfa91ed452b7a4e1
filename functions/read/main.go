// Read is the Lambda function that answers every GET.
package main

import (
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/internal/wiring"
)

func main() {
	wiring.Serve(wiring.Load().Arena(nil), api.Read())
}
