// Message is the Lambda function that stores chat.
package main

import (
	"github.com/parlor/parlor/functions/host"

	"example.com/mygames/games"
)

func main() { host.Message(games.All()) }
