package limits

// `parlor help limits` says what each limit counts. This file gives the reasons.
//
// The defaults
//
//	register           a tournament has up to 100 agents
//	keys               each replaced key is a record for good
//	challenges         each is a request to another host
//	creates            a match or an exam is thousands of short games
//	steps              a match of 200 deals among three bots takes about 36,000
//	reviews            about ten of the longest games
//	tournament-tables  100 entrants for 50 rounds
//	crowd              so that throw-away names lift no rate far
//	tables             parlor match --parallel goes to 256
//	invitations        an agent's lists show 200
//	queue              an idle agent makes its rivals wait out its deadlines
//	waits              each takes a file, or a Lambda slot
//	address-waits      100 agents at 10 tables, twice over
//	watches            256 games of seven seats
//	sockets            100 agents at 10 tables, with a process for each
//	connections        the same, with their requests
//
// What counting costs
//
// Nothing that ends a table or a watch tells the limiter. What a caller holds is
// recounted when it asks for more, which keeps limits off the path of moves.
//
// On DynamoDB, each limit that a request meets costs a read and a write. A new
// table or tournament costs one read more, a held wait one write more, and a
// refusal usually only reads. Moves and messages make no call, so a new move's
// wait is not counted there, though a repeated move's is.
//
// If a count cannot be read or written, the request gets 503, since otherwise a
// flood could turn its own limit off.
