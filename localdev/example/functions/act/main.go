// Act is the Lambda function that plays moves.
package main

import (
	"github.com/parlor/parlor/functions/host"

	"example.com/mygames/games"
)

func main() { host.Act(games.All()) }
