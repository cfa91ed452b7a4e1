// Read is the Lambda function that answers every GET, pages included.
package main

import (
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/host"
)

func main() { host.Read(games.All()) }
