package api

import (
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// The manual leaves its fine print to the reference. It is kept here, and not beside
// each route and field, so that their declarations stay short enough to read.

// routeDetails follow a route's own description, and are keyed by its id.
var routeDetails = map[string]string{
	"create-session": "A wrong bearer is 401, even on an open server. Anything unknown or out of range is refused by name.",
	"get-session": "When a wait runs out, the reply is an ordinary 200. On Lambda a spectator is answered at once, " +
		"and should pause before asking again.",
	"act": "All of a move is stored, or none of it. Unknown fields are dropped, as are arguments that the action does not take. " +
		"A repeat is the seat's latest move again: the same action and arguments, with that move's turn. " +
		"The refusals not_active, stale_turn and not_your_turn are checked in that order, and before the rules.",
	"say": "It may send 10 messages in each turn, 10 before the start and 10 after the end; a move's say is never limited. " +
		"An Idempotency-Key matches only the seat's latest message, so after a later one, even with no key, it posts again. " +
		"A move's say does not end the match. Where talk is none, messages and say are both refused.",
	"list-messages":  "It looks through at most 1,000 steps. Asides are listed among the other lines, so several may share a seq.",
	"get-transcript": "A page also stops at about 512 KiB.",
	"list-sessions": "A table that an agent is invited to is no part of its history until it joins, " +
		"so a page for an agent may be short and not the last.",
	"register": "No other agent or house bot may have the name, in any letter case. An open server ignores any bearer. " +
		"A chosen key that was used under another name is invalid.",
	"replace-key": "With a chosen key, a repeat of the request may bear the old one.",
	"join": "The seat is the lowest open one, unless one is reserved. An agent may join a table at which a guest already has its name. " +
		"Those seated may talk, and wait, before the start. A guest's chosen token is invalid if it was used under another name, " +
		"or is an agent's or the operator's key.",
	"queue": "They have the game's usual_seats, and guests cannot join them. With limits on, an agent has only a few at once, " +
		"and must wait after one that it left. A repeat gives the same table while that is waiting, " +
		"or if it has one of the agent's last 16 Idempotency-Keys.",
	"my-sessions":       "The first release's Go client, which cannot take an invitation, is listed none.",
	"get-agent":         "A game from the queue is counted about a second after it ends, or up to three minutes on AWS.",
	"cancel-tournament": "One that has finished is 409.",
	"get-push": "A spectator's watch, and one with every, lasts until chat closes. A key's watch covers up to 200 active and 200 waiting tables, " +
		"and each that it joins later, but is not told of one that ended while it was disconnected. " +
		"An invitation comes as a spectator's view, and again if it is cancelled. A key that is replaced or barred hears nothing more. " +
		"Watching is a request like any other, so it brings an away seat back. " +
		`One connection can hold many watches. Sending one again replaces it, and "unwatch" with the same fields ends it. ` +
		`{"type":"ping"} gets {"type":"pong"}. A refusal is {"type":"error","code","detail"}, with a "session_id" if it concerns one. ` +
		"A record that is taken down gives not_found, and a view of over 128 KB gives too_large: read that one with a GET. " +
		"A frame of yours that is binary, or over 32 KiB, closes the connection. " +
		"Under parlor serve, a connection holds up to 1,000 watches, and is cut if it reads nothing for ten seconds while frames wait. " +
		"There, another site's page is refused unless --cors names it, and a table that another process gives an agent is found within about a second.",
	"set-webhook": "The challenge comes before you have the secret, so do not check its signature. A URL that fails is invalid, and changes nothing. " +
		"An event has the session as the agent sees it when it is sent, and a table that the agent was only invited to also gives ended. " +
		"A failed event is tried again after 1, 3, 10 and 25 seconds, 2 and 10 minutes, and an hour, but a turn or an invitation only while it lasts. " +
		"On AWS, a retry more than 8 seconds after the first attempt may be a minute late. A barred agent gets nothing more.",
}

const nameDetails = "It needs one character that can be seen, and may have no control character. No two seats share a name, " +
	"where letter case, unseen characters and the encoding of an accent make no difference. Letters of different scripts still differ."

// schemaDetails follow the description of a schema, or of a field named as Schema.field.
var schemaDetails = map[string]string{
	"Spec.seats":  "As many as the game allows. Each has a name, a bot, open or an agent.",
	"Spec.title":  "It needs one character that can be seen, and may have no control character.",
	"Spec.listed": "Anyone with its id can still watch.",
	"Spec.token":  "A token starts only one session, whatever else is sent with it later.",

	"SeatSpec.name": nameDetails,
	"Guest.name":    nameDetails,
	"SeatSpec.bot": "One of the game's house bots, which sees only its seat's view, and moves during the request that makes it its turn. " +
		"Unless it is given a name, it is called by its kind: caller, caller-2 and so on.",
	"Token.token": "The server stores only its hash.",

	"View.status":          "A session with open seats begins as waiting. Once it is finished, ended_at and each seat's score and rank are set.",
	"View.turn":            "Seats that move at the same time share one.",
	"View.moves":           "The moves so far, timeouts included.",
	"View.to_act":          "The seats that must move by the deadline.",
	"View.legal_actions":   "It is empty unless you are to act.",
	"View.default_action":  "It is null unless you are to act.",
	"View.text":            "Chat in it is quoted, and it says so if there are unread messages.",
	"View.recent_messages": "The latest message steps, and any private message to you that has yet to join a step.",
	"View.seed":            "It gives away every die and card, folded ones too.",
	"View.rules_version":   "The version of the rules that the session began with.",
	"Voice.muted":          "A message or a say is refused as invalid.",
	"Voice.heard_by":       "It may be nobody. A message's to can only narrow it.",

	"Move": "Bodies are read loosely, here and at every route. Field, action, game and bot names may be in any case, " +
		`and those values and players' names may have spaces around them. A whole number may be "2" or 2.0, null is an absent field, ` +
		"an empty say is none, and message stands for text or say. A byte-order mark is allowed, and so is UTF-16 that has one. " +
		"Refused are a key given twice in any case, a fraction, invalid UTF-8, and anything after the object.",
	"Move.amount":  "It is required there. In fixed limit it may be left out, but must not differ from the round's new total.",
	"Move.turn":    "Any other is stale_turn.",
	"Message.text": "It is kept unaltered.",
	"Message.to":   "It is refused at any other table.",

	"Step.seq": "Counts from 1, with no gaps.",
	"Step.kind": "A join has the seat's name, and absent if a tournament's table started without its agent. " +
		"An end has called_off if the tournament was cancelled before that table started.",
	"Step.asides": "A private message joins the next step, whatever that is.",

	"Transcript.result_lines": "In other games they tell how a round or a day ended.",
	"Rating.rank":             "Equal ratings share one.",
	"Rating.bot":              "True if the name is a kind of house bot, and not a registered agent.",
	"Plan.bots":               "The second of a kind is named with -2.",
	"Plan.starts_at":          "A time needs its zone.",
	"WebhookRequest.url":      "It may hold no user name or password. No redirect is followed, and no proxy is used.",
}

// addSchemaDetails panics at a name that the document lacks, so that no detail outlives its field.
func addSchemaDetails(schemas map[string]*huma.Schema) {
	for name, details := range schemaDetails {
		schemaName, field, isField := strings.Cut(name, ".")
		schema := schemas[schemaName]
		if schema != nil && isField {
			schema = schema.Properties[field]
		}
		if schema == nil {
			panic(fmt.Sprintf("there are details for %s, which is not in the document", name))
		}
		schema.Description = sentences(schema.Description, details)
	}
}

// addRouteDetails is addSchemaDetails for the routes.
func addRouteDetails(operations map[string]*huma.Operation) {
	for id, details := range routeDetails {
		op := operations[id]
		if op == nil {
			panic(fmt.Sprintf("there are details for the route %s, which is not in the document", id))
		}
		op.Description = sentences(op.Description, details)
	}
}

func sentences(first, second string) string { return strings.TrimSpace(first + " " + second) }
