// Act is the Lambda function that plays moves.
package main

import (
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/host"
)

func main() { host.Act(games.All()) }
