// Package linearizable races players through several servers and the Lambda
// binaries, all on one faulty DynamoDB table, and has porcupine check that what
// they were told fits one order of events. Whole games of poker are held to their
// records. Shorter races, each with a small model of its own, cover simultaneous
// moves, whispers, moderation, invitations, keys, webhooks and limits.
//
// PARLOR_SOAK=1 plays many more tables, on a fresh seed, and PARLOR_SEED repeats
// a seed. It decides the faults and the players' choices, but not the timing.
package linearizable
