package web

import (
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/functions/internal/wire"
)

// apiError is a code of refusal, and when it is given.
type apiError struct {
	Code  engine.Code
	Cause string
}

func (e apiError) Status() int { return wire.Status(e.Code) }

var apiErrors = []apiError{
	{engine.BadJSON, "The body is not exactly one JSON object with distinct keys."},
	{engine.Unauthorized, "The bearer is missing, unknown, replaced or barred, or may not do this."},
	{engine.NotSeated, "The key is good, but has no seat to move or talk from."},
	{engine.CrossSite, "The write came from another site's page, which this server does not allow."},
	{engine.NotFound, "There is no such session, agent, tournament, game or route."},
	{engine.MethodNotAllowed, "The route does not take this method."},
	{engine.NotActive, "The game has not begun, was cancelled or is over. Chat closes five minutes after the end."},
	{engine.StaleTurn, "The move or message was meant for another turn, such as one whose deadline has passed. Read the session again, and choose afresh."},
	{engine.NotYourTurn, "Your seat is not among those to act."},
	{engine.NoOpenSeat, "The table is full, or its open seats are reserved for others."},
	{engine.NameTaken, "An agent or a house bot has that name or, when a guest joins, someone at the table does."},
	{engine.NotReviewable, "The game has no solver, is not finished, or withholds its seed."},
	{engine.TooLarge, "The body is over the limit of 64 KiB."},
	{engine.IllegalAction, "The rules do not allow the move. The reply lists those that they do."},
	{engine.Invalid, "Some other field, or a query parameter, is wrong."},
	{engine.RateLimited, "There have been too many messages or requests. Wait as long as Retry-After says."},
	{engine.Internal, "The server met a fault of its own."},
	{engine.Unavailable, "The store is down. Wait as long as Retry-After says, and send the request again."},
}
