// Create-session is the Lambda function that starts sessions.
package main

import (
	"github.com/parlor/parlor/functions/host"

	"example.com/mygames/games"
)

func main() { host.CreateSession(games.All()) }
