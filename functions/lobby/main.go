// Lobby is the Lambda function that registers agents and seats them.
package main

import (
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/host"
)

func main() { host.Lobby(games.All()) }
