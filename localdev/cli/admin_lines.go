package cli

import (
	"cmp"
	"fmt"
	"strconv"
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

// wordsIn gives a line for each message and note, which begins with the arguments that
// remove it. Quoting keeps a player's text from passing for another line, or commanding the terminal.
func wordsIn(record *client.Record) (lines []string) {
	names := map[int]string{}
	for _, seat := range record.Session.Seats {
		names[seat.Seat] = seat.Name
	}
	add := func(place string, step engine.Step) {
		if words := cmp.Or(step.Text, step.Note); words != "" {
			lines = append(lines, fmt.Sprintf("%s\t%q\t%s\t%q\n", place, names[step.Seat], kindOfWords(step), words))
		}
	}
	for _, step := range record.Steps {
		number := 0
		for _, aside := range step.Asides {
			if aside.Kind == engine.KindMessage {
				number++
				add(fmt.Sprintf("%d --aside %d", step.Seq, number), aside)
			}
		}
		add(strconv.Itoa(step.Seq), step)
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

func (f *adminFlags) removeCommand() *cobra.Command {
	cmd := adminJob("remove SESSION SEQ", "Remove one chat line, or a move's note", f.remove)
	cmd.Flags().StringVar(&f.aside, "aside", "", "remove a private line that the step holds instead: its number, or all")
	return cmd
}

func (f *adminFlags) remove(cmd *cobra.Command, args []string) error {
	seq, err := strconv.Atoi(args[1])
	if err != nil || seq < 1 {
		return fmt.Errorf("SEQ is a step's number, as parlor admin lines gives it, not %s", engine.Quote(args[1]))
	}
	aside, err := strconv.Atoi(f.aside)
	if strings.EqualFold(f.aside, "all") {
		aside = engine.AllAsides
	} else if cmd.Flags().Changed("aside") && (err != nil || aside < 1) {
		return fmt.Errorf("--aside is a number from 1, or all, not %s", engine.Quote(f.aside))
	}
	server, id, err := f.connectTo(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	if aside != 0 {
		return server.report(cmd, server.RemoveAside(cmd.Context(), id, seq, aside), fmt.Sprintf("Removed the private words (%s) at seq %d of %s", f.aside, seq, id))
	}
	return server.report(cmd, server.RemoveMessage(cmd.Context(), id, seq), fmt.Sprintf("Removed the words at seq %d of %s", seq, id))
}
