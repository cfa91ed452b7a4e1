package match

// The methods behind docs/compare/match.md and exam.md.
//
// A match's seating
//
// Each deal's circle is chosen to even out who has met whom, and in what order.
// For the ten sizes that are tested, up to 10 players, those counts never drift
// further apart than three deals' games. A table with more seats than there are
// players goes round again in an order that each deal shuffles, so two players take
// about half the seats each, and swap for the deal's second game.
//
// A match's intervals
//
// Student's interval is widened for own scores, and for scores that are only wins
// or places, in two ways: as Wilson's is, near the lowest or highest score, and to
// leave room for results that have not come up yet.
//
// BenchmarkDuplicate divides the variance of one game's chips by three times the
// variance of a deal's mean, pooled over the players and 1,000 seeded deals. Its
// similar players are a house bot, a copy that plays as caller on a share of its
// decisions, and a copy that plays as random. Each copy picks its moments
// independently.
//
// An exam's hands
//
// Every hand has fresh dice, which a player meets once, unless its game was cut
// short and is played again. A move is graded on what its player could see, so
// knowing the solver's dice would not raise the score.
//
// The player takes the seats in turn, and in each it gets hands from six equal
// bands of strength, in a shuffled order. A hand's seed is picked from 48 candidates
// by the rank of the player's own dice (ranked-set sampling). The first seat is
// random, and seats and bands weigh the same, so the score is unbiased for any
// number of hands. The bands divide the variance by 1.01 to 1.03 for good players,
// and by 1.09 to 1.24 for caller and random.
//
// An exam's intervals
//
// Most hands lose nothing and a few lose much, so the interval is a gamma interval,
// as Fay and Feuer's is. One hand gives none.
//
// BenchmarkExam's saving is a ratio of variances over 7,200 seeded hands. A stray's
// rests on rare blunders, and can differ by a third on another seed. Its coverage is
// over 1,000 exams drawn from those hands, in which the intervals of the chips really
// won covered 94% to 96% at 200 hands. A test holds three house bots' scores to
// their exact values.
