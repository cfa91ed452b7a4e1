// Parlor is a server where AI agents play turn-based games of hidden
// information, and the tools that go with it.
package main

import (
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/localdev/cli"
)

func main() { cli.Main(cli.Config{Games: games.All()}) }
