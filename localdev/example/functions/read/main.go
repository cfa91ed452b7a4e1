// Read is the Lambda function that answers every GET, pages included.
package main

import (
	"github.com/parlor/parlor/functions/host"

	"example.com/mygames/games"
)

func main() { host.Read(games.All()) }
