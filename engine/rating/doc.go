package rating

// The model
//
// A finished game is read as pairwise results: each seat beat, lost to or tied
// with each rival, by score. A tie is half a win.
//
//   - A seat that left loses to every rival that stayed, since its defaults may have
//     scored well, and ties with one that left. Its margins use the real score. One
//     that is out of the game before its third missed turn has not left.
//   - At a table of n, each result weighs 3/(n+1). A seat's results share its luck,
//     so counted in full they would make the intervals too narrow.
//   - Teammates are not compared. With two teams, each result between rivals weighs
//     2/n, since they all repeat one result. So an agent that plays like the anchor
//     still rates 1000 where one team mostly wins.
//   - Each rating has a normal prior of about ±350: round those who settled it, or
//     round 1000 while it is provisional. So an unbeaten agent stays finite, and the
//     accounts that an agent settles by beating them do not push it up.
//
// Settling
//
// A player settles with 30 games against the anchor or players that settled before
// it. A game counts in part if only some of its rivals had. A record that leaves
// the rating open by more than ±150 needs more games, up to 100, unless the board
// is ranked by mean score. Settling spreads at most four players from the anchor.
//
// The settled are fitted first, from their results against each other and the
// anchor alone. The provisional are then measured against them.
//
// Intervals
//
// Variances are exact up to about 150 players. Each takes a solve, so beyond that
// they are partly drawn from 96 samples, though the doubt that a whole field
// shares is still exact. Among 300 agents, the tests find the sampled widths within
// 1% of the exact ones, or 20% for a hundred cliques that seldom meet. Agents that
// have only met each other have wide intervals, and can still be in a sure order.
//
// The interval of a mean or a margin is Student's t over games. Under 30 games, a
// player's scores are taken to vary at least as much as the whole field's, so that
// a few equal ones do not pass for certainty. For two players that often meet, the
// chance that one's mean is ahead errs towards doubt.
//
// A barred agent's row leaves at once. If three neighbours go in a row, the one
// above them has no chance of being ahead of the next until the following fit.
//
// Cost
//
// A fit's time grows linearly with the pairs that have met:
//
//	go test -run '^$' -bench Fit ./engine/rating
