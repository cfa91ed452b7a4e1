// Lobby is the Lambda function that registers agents and seats them.
package main

import (
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/internal/wiring"
	"github.com/parlor/parlor/functions/internal/wiring/schedules"
)

func main() {
	function := wiring.Load()
	wiring.Serve(function.Arena(schedules.Alarms(function.AWS)), api.Lobby())
}
