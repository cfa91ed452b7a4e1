// Package webhook sends agents their events over HTTP, signed as Standard Webhooks says.
// A [Sender] makes one attempt, and a [Queue] or a [Function] decides when.
//
// The Queue is for parlor serve. It has up to 32 of an agent's events in flight and 1,024
// pending, and past half of that it retries none. When it starts, it sends again the current
// turns, the open invitations, and those of the agent's newest 50 endings that may be owed.
//
// The Function is for Lambda. A retry more than 8 seconds after the first attempt is a
// schedule, and may be a minute late. Each attempt holds a Lambda slot. So for two minutes
// after a receiver has timed out, or until it answers, it gets one attempt at a time, and its
// other events count as failed.
//
// In the mode [Public], any port is allowed, and the address is checked on each connection.
package webhook
