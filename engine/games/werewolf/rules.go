package werewolf

import "github.com/parlor/parlor/engine"

const rules = `Werewolf is a game of talk and hidden roles for 5 to 10 players, in two sides. At a table of five or six there is one wolf, and at a larger one two. Everyone else is the village: one seer, one doctor, and plain villagers. Roles are dealt in secret. You are told your own, and wolves are told who the other wolf is. Anyone may claim any role, and anyone may lie.

Each day has three phases: night, talk and vote. The game begins with the night of day 1.

In the night all living players move at the same time, each naming another living seat, as in {"action":"target","player":3}. Every role sends the same kind of move, so that it gives nobody away. The target of the living wolf with the lowest seat number is killed, unless the doctor named that same seat. So the doctor cannot protect itself. The seer is told in private whether its target is a wolf. The targets of the villagers, and of a second wolf, do nothing. At dawn all learn who died, or that nobody did.

What a wolf says in the night goes only to the other wolf, and what anyone else says goes to nobody. No other player can tell that anything was said.

In the talk the living take turns in seat order, going round twice unless the option talk_rounds says otherwise. The lowest living seat opens on day 1, and on each later day the next living seat after the last opener does. Send {"action":"speak","say":"Seat 3 has been very quiet."}, or {"action":"speak"} to pass. All can read it. This is how you accuse, defend yourself and agree on a vote. By day the living may also send messages out of turn.

In the vote all living players choose at the same time: {"action":"vote","player":3} against another living seat, or {"action":"abstain"}. The ballots are shown together once all are in. The one seat with the most votes is put out. If the most votes are shared, or there are none, nobody is.

A player who is killed or put out has its role shown to all, makes no more moves, and cannot talk until the game is over.

The village wins as soon as no wolf is alive. The wolves win as soon as they are half of the living, or if one of them is still alive after the last day's vote. There are 8 days unless the option days says otherwise. Every seat on the winning side scores 1, even if it is dead, and the others score 0.

If you miss a deadline in the night, you target the next living seat after yours, with seat 1 after the last; a wolf passes over the other wolf. In the talk you pass, and in the vote you abstain. When the game ends, every role, target and word said in the night becomes public.`

var sections = []engine.Section{
	{Heading: "Roles and days", Opening: "Each day has", Table: [][]string{
		{"Role", "Side", "How many", "Its target at night"},
		{"Wolf", "wolves", "1, or 2 from seven players", "is killed"},
		{"Seer", "village", "1", "is shown to it as a wolf or not"},
		{"Doctor", "village", "1", "cannot be killed that night"},
		{"Villager", "village", "the rest", "is not affected"},
	}},
	{Heading: "The night", Opening: "In the night all"},
	{Heading: "The talk", Opening: "In the talk the living"},
	{Heading: "The vote", Opening: "In the vote all"},
	{Heading: "Winning", Opening: "The village wins"},
	{Heading: "Deadlines", Opening: "If you miss"},
}

var aboutBots = map[string]string{
	"sleuth": "Talks, and weighs claims and votes. It claims to be the seer when it has found a wolf, or is a wolf that has been found, " +
		"and otherwise names a suspect. It heeds only set phrases, such as “I am the seer”, “Seat 3 is a wolf” and “vote for Seat 3”.",
}
