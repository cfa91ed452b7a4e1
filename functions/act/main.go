// Act is the Lambda function that plays moves.
package main

import (
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/internal/wiring"
)

func main() {
	wiring.Serve(wiring.Load().Arena(nil), api.Act())
}
