// Create-session is the Lambda function that starts sessions.
package main

import (
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/host"
)

func main() { host.CreateSession(games.All()) }
