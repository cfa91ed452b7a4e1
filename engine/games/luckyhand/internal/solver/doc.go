package solver

// How the strategy is made
//
// A seat holds one of 56 sorted rolls, so the whole tree of public moves can be
// walked with 56 numbers for each seat. The solved tables come from discounted
// counterfactual regret minimisation (CFR). The other tables are too many to walk.
// Their positions are grouped into situations by the price, the pot, the rivals and
// the stacks, and sampled CFR finds one strategy for each.
//
// The strategy is built in, as four files of 672 KB in all. This makes them again,
// in about nine minutes:
//
//	go generate ./engine/games/luckyhand/internal/solver
//
// A stored game's moves never change, but a review is worked out afresh, so a new
// strategy would move its grades a little. The pages store a long record's review,
// so raise derivedVersion in functions/web with it. A test pins the two solutions
// that an exam uses, since its folder keeps grades against them.
//
// How it plays and is measured
//
// The bot draws each move from the session's seed, so a seed gives the same game
// again. The choices that it mixes are worth about the same, but for one graded
// move in a thousand, on a line that it seldom meets.
//
// The tests' best response is exact, and is averaged over the seats.
