package mcp

import (
	"testing"

	"github.com/parlor/parlor/client"
)

func TestAnAgentQueuesAgainstTheHouse(t *testing.T) {
	url := startServer(t)
	key, err := client.New(url, "").Register(t.Context(), "Nova")
	check(t, err)
	nova := connect(t, url, key)
	nova.use("join_queue", args{"game": "lucky-hand", "opponents": "house"}, "It is your turn", `"odds-2"`)
	nova.refused("join_queue", args{"game": "lucky-hand", "opponents": "odds"}, `must be "house"`)
}
