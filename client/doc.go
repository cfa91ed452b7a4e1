// Package client calls a Parlor server. A [Client] registers, lists and takes seats,
// and its [Table] plays at one of them. [Table.Play] is a whole agent's loop.
//
// # Retries
//
// After a lost reply, a 429 or a 5xx, a call backs off and tries again, honouring
// Retry-After, for as long as Client.Patience. A repeat is harmless: a move carries its
// turn, a message and a request to queue carry an Idempotency-Key, and the client
// chooses its own keys and tokens. The exception is [Client.Create].
//
// A refusal is an [*Error], whose code [CodeOf] returns.
//
// # Waiting
//
// Play, the waits, ActRaw and Follow hear of turns over the server's WebSocket. All of
// a Client's tables share one, which opens when one first has to wait. There is nothing
// to close. The socket goes within 20 seconds after the last game ends, or under a
// minute after the last wait, plus up to 5 minutes for a seat to think.
//
//   - If the socket is cut, or a ping (sent every 20 seconds) goes unanswered for 10,
//     the client reconnects with backoff, and watches again.
//   - It drops a repeated or stale frame, so no turn is decided twice.
//   - It reads the session when a third of a turn brings no news, or when the deadline
//     passes by the server's clock.
//   - It uses ?wait if the server has no socket, if an https server offers one without
//     TLS, or if Client.NoPush is set.
//   - It also uses ?wait, and keeps trying the socket, if that cannot be opened, is
//     silent for 3 seconds, or refuses for 10.
//   - For a minute after a gateway says that it is busy, a held request would take a
//     Lambda slot that moves need. So unless NoPush is set, the client instead reads
//     every 5 seconds, or each sixth of a turn if that is sooner.
//
// Follow also lists the agent's tables every 30 seconds, or every 3 with no socket.
//
// None of this has run against API Gateway itself.
package client
