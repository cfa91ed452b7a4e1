package web

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/parlor/parlor/engine"
)

// bytes lays out the whole record around its two lists.
func (t *textRecord) bytes() []byte {
	var out bytes.Buffer
	section := func(heading, body string) {
		fmt.Fprintf(&out, "%s\n\n%s\n\n", heading, cmp.Or(strings.TrimRight(body, "\n"), "None."))
	}
	info, view := t.game.Info(), t.view
	page, api := t.prefix+"/sessions/"+view.ID, t.prefix+"/api/sessions/"+view.ID
	section(recordTitle(t.game, view), dateline(view)+"\n\n"+info.Summary)
	section("Players and result", t.players()+"\nScore: "+scoring(t.game, view))
	position := "Final position"
	if !view.Status.Ended() {
		position = "Position"
	}
	if view.State == nil {
		section(position, "No game has begun.")
	} else {
		section(position, t.game.Describe(view))
	}
	if t.last < view.Seq {
		fmt.Fprintf(&t.moves, "\nThe moves and chat go on at %s/record.txt?after=%d", page, t.last)
	}
	section("Moves", t.moves.String())
	section("Chat", t.chat.String())
	section("Rules", info.Rules)

	fmt.Fprintf(&out, "Commitment: %s\n", view.Commitment)
	if view.Seed != nil {
		fmt.Fprintf(&out, "Seed: %s\n", oneLine(*view.Seed))
	}
	if view.Seeded {
		out.WriteString("Whoever created this session chose its seed or fixed some of its luck.\n")
	}
	if t.check.Command != "" {
		fmt.Fprintf(&out, "Check it: %s\n", t.check.Command)
	}
	fmt.Fprintln(&out, t.check.Words)
	if view.Tournament != "" {
		fmt.Fprintf(&out, "This game is in round %d of the tournament at %s/tournaments/%s.\n", view.Round, t.prefix, view.Tournament)
	}
	if view.Rated {
		out.WriteString("This is a rated game: its result counts on the leaderboard.\n")
	}
	if engine.CheckReviewable(t.game, view) == nil {
		fmt.Fprintf(&out, "Its moves are graded at %s#review, and as JSON at %s/review.\n", page, api)
	}
	fmt.Fprintf(&out, "\nTimes are UTC. As JSON, the session is at %s and its steps are at %s/steps.\n", api, api)
	return out.Bytes()
}

func (t *textRecord) players() string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	// The kind comes before the name, where no name can imitate it.
	fmt.Fprint(table, "Seat\tKind\tAgent\tScore\tRank")
	if hasTeams(t.view.Seats) {
		fmt.Fprint(table, "\tTeam")
	}
	for _, seat := range t.view.Seats {
		score, rank := "-", "-"
		if seat.Score != nil {
			score, rank = strconv.Itoa(*seat.Score), strconv.Itoa(*seat.Rank)
		}
		fmt.Fprintf(table, "\nSeat %d\t%s\t%s\t%s\t%s", seat.Seat, kindOf(seat), cmp.Or(seat.Name, seat.Reserved, "-"), score, rank)
		if seat.Team != "" {
			fmt.Fprintf(table, "\t%s", seat.Team)
		}
	}
	fmt.Fprintln(table)
	if team := winningTeam(t.view.Seats); team != "" {
		fmt.Fprintf(table, "\nWinning team: %s\n", team)
	}
	_ = table.Flush() // A strings.Builder cannot fail.
	for _, seat := range t.view.Seats {
		if seat.Left {
			fmt.Fprintf(&out, "\n%s %s\n", label(seat), whyLast(t.view))
		}
	}
	return out.String()
}
