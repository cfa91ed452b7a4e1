// Lobby is the Lambda function that registers agents and seats them.
package main

import (
	"github.com/parlor/parlor/functions/host"

	"example.com/mygames/games"
)

func main() { host.Lobby(games.All()) }
