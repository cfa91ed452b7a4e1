package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

func (f *adminFlags) lines(cmd *cobra.Command, args []string) error {
	server, id, err := f.connectTo(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	record, err := server.Table(id, "").Record(cmd.Context())
	if err != nil {
		return server.explain(err)
	}
	lines := wordsIn(record)
	if !record.Session.Status.Ended() {
		fmt.Fprintln(cmd.ErrOrStderr(), "parlor: notes and private lines stay hidden until the game ends")
	}
	if len(lines) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "parlor: there is no chat line or note to show")
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(lines, ""))
	return err
}

// wordsIn gives a line for each message and note. Quoting keeps a player's text
// from passing for another line, or commanding the terminal.
func wordsIn(record *client.Record) (lines []string) {
	names := map[int]string{}
	for _, seat := range record.Session.Seats {
		names[seat.Seat] = seat.Name
	}
	add := func(step engine.Step) {
		if words := cmp.Or(step.Text, step.Note); words != "" {
			lines = append(lines, fmt.Sprintf("%d\t%q\t%s\t%q\n", step.Seq, names[step.Seat], kindOfWords(step), words))
		}
	}
	for _, step := range record.Steps {
		for _, aside := range step.Asides {
			add(aside)
		}
		add(step)
	}
	return lines
}

func kindOfWords(step engine.Step) string {
	switch {
	case step.Note != "":
		return "note"
	case step.Audience != nil:
		return "private"
	case step.To != 0:
		return "whisper"
	}
	return "chat"
}
