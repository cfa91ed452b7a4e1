package dynamodb

// Items
//
// The keys pk and sk are strings. A position is CREATED_MILLISECONDS#SESSION.
//
//	item       pk                          sk                  attributes
//	commit     c#SESSION                   its first seq,      d the snapshot and steps, w write id
//	                                       in 10 digits
//	block      b#SESSION                   likewise            d 100 steps, copied from commits
//	listing    l#SESSION                   l                   q seq, g game, s status, t created, a agents,
//	                                                           d summary, w write id of the last re-arm,
//	                                                           and the indexes' keys
//	agent row  a#GAME#STATUS#LISTED#AGENT  position            q seq
//	record     r#GROUP#SHARD               its name            q version, d the value, w write id
//	watch      w#s#SESSION or w#a#AGENT    its connection and  d the viewer, expires
//	                                       its token's hash
//	limit      q#LIMIT#CALLER              q                   t when a rate's allowance is all back,
//	                                                           or h the set of holds; expires
//
// A listing is l#0t… for a tournament, l#0r… for a fit of ratings, and l#0eSESSION
// for a listed game's end. In an agent row, the agent ~ID stands for a tournament.
// The registry's records have 4 shards, by the CRC-32 of their names.
//
// Writes are billed by the kilobyte, so a commit's d is one DEFLATE stream: the
// snapshot and then each step, each after a 4-byte big-endian length.
//
// Blocks are made by the first reader of a long journal, as blocks.go says. Any may be missing.
//
// Every item has its format version in v. An item with a higher one than this
// release knows is never changed: the request gets a 500 that says so, and the log
// names the item.
//
// Only watches and limits, which only the Lambda functions store, have the TTL
// attribute expires. Never give it to a commit: expiry comes in no order, so an old
// one could be left as a session's newest. A watch is also deleted once its
// connection is found gone, or its game is over.
//
// Indexes
//
//	index  partition key              sort key               holds
//	wakes  wake_shard, one of 4       wake_at, milliseconds  the keys of listings that have a wake-up
//	lists  list: GAME#STATUS#SHARD,   list_at, the position  the listings of listed sessions, and of
//	       with 2 shards                                     their ends under the game ~ended-GAME
//
// A session's shard is the CRC-32 of its id modulo the count, so the counts are
// part of the format. Both indexes may lag behind the table.
//
// An agent's list does not lag: it reads the agent's rows, and then each listing. A
// row is written before its listing changes status, and the old row is deleted
// afterwards. One that a crash leaves behind is skipped, and a later list deletes it.
//
// Calls
//
//	an ordinary move or message       a Query and a PutItem; with an agent's key, a GetItem more
//	telling watchers of a commit      a Query, and one for each registered agent; a GetItem for
//	                                  each key that is sent a frame
//	a poll with no news               a Query, which returns no item
//	a page of steps                   a Query, or two from the middle of a commit. In a long
//	                                  journal it reads blocks, and writes those that are missing
//	a change of status, or a wake-up  an UpdateItem more, and one or two writes for each
//	                                  registered agent
//	a listed game's end               a Query, a PutItem and an UpdateItem more
//	a page of an agent's open tables  four Queries for each game and two for each table, in parallel
//	a page of everyone's list         a Query for each game, status and shard, in parallel
//	a page of "Recently finished"     twice that, and up to a Query more for each game that it
//	                                  shows or passes over
//	a page that names an agent        a Query for each of 4 shards, for the barred names
//	recording a rated game            three GetItems and a PutItem; later two GetItems and a
//	                                  PutItem to mark it
//	a fit, for a burst of games       about ten small calls, a Query for each shard of four groups,
//	                                  up to 32 GetItems, and the board; beyond 1,500 players, a
//	                                  GetItem and a PutItem of about 20 KB for each 250
//	a sweep                           a Query for each shard, in parallel
//
// Failures
//
// A call is tried 5 times, with pauses of at most 750 ms in all, and a connection
// that is silent for 1.5 s is given up. After the last try, or after 4 s, the request
// gets a 503 with Retry-After. A retry that finds its own write id counts as a
// success, so a lost reply neither doubles a move nor refuses it. Tests inject these
// faults with the loopback proxy in infra/standin.
