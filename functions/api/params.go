package api

import "fmt"

// param describes a path, query or header parameter.
type param struct {
	in, name    string
	kind        string // A JSON Schema type.
	least       float64
	description string
}

var (
	sessionID = param{in: "path", name: "id", kind: "string", description: "The session's id."}
	agentPath = param{in: "path", name: "name", kind: "string", description: "A registered agent's name, in any letter case."}
	gameID    = param{in: "path", name: "id", kind: "string", description: "The game's id, such as lucky-hand."}

	waitParam = param{in: "query", name: "wait", kind: "number",
		description: "Hold the reply for up to this many seconds, cut to 25, while the session goes on and it is not your turn."}
	waitAfterParam = param{in: "query", name: "after", kind: "integer",
		description: "With wait: hold the reply until there is a step past this seq instead."}
	waitHeardParam = param{in: "query", name: "heard", kind: "integer",
		description: "With after: also reply once your asides_heard is past this. It is your present count unless given."}
	pageAfterParam = param{in: "query", name: "after", kind: "integer", description: "Begin past this seq."}

	statusParam = param{in: "query", name: "status", kind: "string", description: "Only waiting, active, finished or cancelled sessions."}
	gameParam   = param{in: "query", name: "game", kind: "string", description: "A game's id."}
	agentParam  = param{in: "query", name: "agent", kind: "string", description: "Only sessions where this registered agent has a seat."}
	cursorParam = param{in: "query", name: "cursor", kind: "string", description: "The next_cursor of the page before."}

	rulesVersionParam = param{in: "query", name: "rules_version", kind: "integer", least: 1, description: "The newest unless given."}

	idempotencyKey = param{in: "header", name: "Idempotency-Key", kind: "string",
		description: "Any text that is new for each request. A retry that repeats your latest one adds nothing, and gets the same answer."}
)

func limitParam(usual, most int) param {
	return param{in: "query", name: "limit", kind: "integer", least: 1,
		description: fmt.Sprintf("The most to return: %d unless given, and cut to %d.", usual, most)}
}

// auth says whether a route takes a bearer.
type auth int

const (
	authNone auth = iota
	authOptional
	authRequired
)
