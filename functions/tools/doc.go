// Package tools lets a model play through the Model Context Protocol. The same
// tools serve one model on a stream, by [Serve], and any caller over HTTP, by [NewHandler].
//
// # The endpoint
//
// /mcp is stateless Streamable HTTP. It takes one message of up to 64 KiB in each POST,
// and holds no stream open, so GET and DELETE get 405. A bearer that is not an agent's key
// gets 401. Under parlor serve, another site's page gets 403 unless --cors names it, while a
// proxy or a tunnel works. On AWS a wait is cut to the stack's MaxWaitSeconds.
//
// Sitting down there gives a guest a secret handle, which later tools take as "seat", in
// place of "session_id". A seat's token serves too, beside "session_id". Chat that holds
// either is refused. A repeated line is said once, but a repeated start_table starts
// another table.
//
// # Arguments and results
//
// An action's arguments stand beside it, as in {"action":"bid","count":3,"face":4}. Any
// that the schema does not name can go in "other_arguments", a JSON object in a string.
// Every tool takes "1" for 1, null for an argument left out, and a list or an object as JSON
// inside a string. Fields that a host adds of its own are ignored. But a field is refused
// if it looks like a misspelt argument, or if it comes with chat and may name a listener.
//
// Sitting down, waiting and moving return the position in words. The structured content has
// those as "text", beside the turn, the deadline, the legal actions, and "next", which
// says what to call. A refusal is a tool error.
package tools
