// Message is the Lambda function that stores chat.
package main

import (
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/functions/host"
)

func main() { host.Message(games.All()) }
