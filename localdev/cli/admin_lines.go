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

func (f *operatorFlags) lines(cmd *cobra.Command, args []string) error {
	server, id, err := f.connectTo(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	record, err := server.Table(id, "").Record(cmd.Context())
	if err != nil {
		return server.explain(err)
	}
	lines := removableLines(record)
	if !record.Session.Status.Ended() {
		fmt.Fprintln(cmd.ErrOrStderr(), "parlor: notes and private lines stay hidden until the game ends")
	}
	if len(lines) == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "parlor: there is no chat line or note to show")
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(lines, ""))
	return err
}

// removableLines gives a line for each message and note, which begins with the arguments that
// remove it. Quoting keeps a player's text from passing for another line, or commanding the terminal.
func removableLines(record *client.Record) (lines []string) {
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

func (f *operatorFlags) removeCommand() *cobra.Command {
	var aside string
	cmd := subcommand("remove SESSION SEQ", "Remove one chat line, or a move's note", func(cmd *cobra.Command, args []string) error {
		return f.remove(cmd, args, aside)
	})
	cmd.Flags().StringVar(&aside, "aside", "", "remove a private line that the step holds instead: its number, or all")
	return cmd
}

func (f *operatorFlags) remove(cmd *cobra.Command, args []string, asideFlag string) error {
	seq, err := strconv.Atoi(args[1])
	if err != nil || seq < 1 {
		return fmt.Errorf("SEQ is a step's number, as parlor admin lines gives it, not %s", engine.Quote(args[1]))
	}
	aside, err := strconv.Atoi(asideFlag)
	if strings.EqualFold(asideFlag, "all") {
		aside = engine.AllAsides
	} else if cmd.Flags().Changed("aside") && (err != nil || aside < 1) {
		return fmt.Errorf("--aside is a number from 1, or all, not %s", engine.Quote(asideFlag))
	}
	server, id, err := f.connectTo(cmd.Context(), args[0])
	if err != nil {
		return err
	}
	if aside != 0 {
		return server.report(cmd, server.RemoveAside(cmd.Context(), id, seq, aside), fmt.Sprintf("Removed the private words (%s) at seq %d of %s", asideFlag, seq, id))
	}
	return server.report(cmd, server.RemoveMessage(cmd.Context(), id, seq), fmt.Sprintf("Removed the words at seq %d of %s", seq, id))
}
