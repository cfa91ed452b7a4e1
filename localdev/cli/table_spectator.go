package cli

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// spectator prints a game's public transcript, with names for seat numbers.
type spectator struct {
	table *client.Table
	seats []engine.Seat
	out   io.Writer
	seq   int
	shown map[string]int // How often each line has been printed.
}

func (s *spectator) follow(ctx context.Context) error {
	for {
		view, err := s.table.WaitAfter(ctx, s.seq)
		if err == nil {
			err = s.catchUp(ctx)
		}
		if err != nil || view.Status.Ended() {
			return err
		}
	}
}

func (s *spectator) catchUp(ctx context.Context) (err error) {
	s.seq, err = s.read(ctx, s.seq, func(line string) {
		s.shown[line]++
		fmt.Fprint(s.out, s.withNames(line))
	})
	return err
}

// reveal prints the lines that only the end of the game has made public. Each
// run of them follows the line that came before it, to show when it happened.
func (s *spectator) reveal(ctx context.Context) error {
	heading, before := "\nWhat was private until the end:\n", ""
	_, err := s.read(ctx, 0, func(line string) {
		if s.shown[line] > 0 {
			s.shown[line]--
			before = s.withNames(line)
			return
		}
		fmt.Fprint(s.out, heading, before, "    ", s.withNames(line))
		heading, before = "", ""
	})
	return err
}

// read passes on each line of the steps past after, and returns the last step's seq.
func (s *spectator) read(ctx context.Context, after int, each func(line string)) (int, error) {
	for more := true; more; {
		page, err := s.table.Transcript(ctx, after)
		if client.CodeOf(err) == engine.NotFound {
			return after, fmt.Errorf("the server gives no transcript of the game; it may need upgrading: %w", err)
		} else if err != nil {
			return after, err
		}
		for line := range strings.Lines(page.Text) {
			each(line)
		}
		after, more = page.Seq, page.NextAfter != nil
	}
	return after, nil
}

var seatNumber = regexp.MustCompile(`Seat \d+`)

// withNames leaves alone the list of players, and whatever a player said.
func (s *spectator) withNames(line string) string {
	if strings.HasPrefix(line, "Players: ") {
		return line
	}
	narration, _, _ := strings.Cut(line, `"`)
	return seatNumber.ReplaceAllStringFunc(narration, func(seat string) string {
		if number, _ := strconv.Atoi(strings.TrimPrefix(seat, "Seat ")); number >= 1 && number <= len(s.seats) {
			return s.seats[number-1].Name
		}
		return seat
	}) + line[len(narration):]
}
