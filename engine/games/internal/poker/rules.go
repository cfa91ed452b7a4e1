package poker

// These are the sentences that every poker game's rules for players have in common.
const (
	// SeatRules says how seats are counted.
	SeatRules = `Seats are numbered from 1, and "left" means the next higher seat, with seat 1 after the last.`

	// RoundRules says who may put in chips, and when a betting round stops.
	RoundRules = `You can always call: if you are short, you go all-in. You can bet or raise only while some opponent in the hand has chips, and doing so gives every such opponent another turn. The round stops when all have had their turn, or when just one player in the hand has chips and owes nothing.`

	// PotRules covers side pots and ties.
	PotRules = `You can win from each opponent only as much as you staked yourself, so an all-in makes side pots, each won by the best hand among those who paid into it in full. Equal hands split a pot, and chips left over go one apiece to its winners, starting left of the button.`

	// ScoreRules covers the end of the game.
	ScoreRules = `The game ends after the last hand, or sooner if one seat holds every chip. Your score is your chips. Your rank is one more than the number of seats that scored higher, so equal scores share a rank.`
)
