// Timeout-sweeper is the Lambda function that enforces deadlines when no
// request does.
package main

import (
	"github.com/parlor/parlor/functions/host"

	"example.com/mygames/games"
)

func main() { host.TimeoutSweeper(games.All()) }
