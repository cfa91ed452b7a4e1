// Parlor is the whole command, with this module's games.
package main

import (
	"github.com/parlor/parlor/localdev/cli"

	"example.com/mygames/games"
)

func main() { cli.Main(cli.Config{Games: games.All()}) }
