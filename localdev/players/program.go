package players

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/jsonline"
)

const (
	errSilent  = noAnswer("The program did not answer in time.")
	errExited  = noAnswer("The program ended without answering.")
	errGivenUp = noAnswer("The program had fallen silent, and was not waited for.")

	flushHint = "Check that it prints each move as one line, and flushes its output, as print(move, flush=True) does in Python."
)

// command is a shell command that plays over its standard input and output.
type command struct {
	line      string
	duplicate bool
}

// newCommand returns an error if the command begins with a plain path that cannot be run.
// Anything less simple is left to the shell.
func newCommand(line string, duplicate bool) (*command, error) {
	if path := strings.Fields(line)[0]; strings.Contains(path, "/") && !strings.ContainsAny(path, "\"'`$~=*?[\\(){};&|<>") {
		if _, err := exec.LookPath(path); err != nil {
			return nil, fmt.Errorf("cannot run the program: %w", err)
		}
	}
	return &command{line: line, duplicate: duplicate}, nil
}

func (*command) check(*client.Game) error { return nil }

func (c *command) begin(_ context.Context, s *seat, _ *engine.View) (chooser, error) {
	p := &program{command: c, seat: s, stderr: &stderrLog{log: s.log}}
	var err error
	p.running, err = startProcess(c.line, p.stderr)
	return p, err
}

// program is a command in one game.
type program struct {
	command *command
	seat    *seat
	stderr  *stderrLog
	running *process // Nil once stopped, until the next turn starts another.

	answered bool // This process has given a move.
	isBehind bool // Its next move answers a position that has passed.
	givenUp  bool // It is not asked again in this game.

	wantsFinal bool // It has asked to be sent the final position.
	final      []byte
}

func (*program) tries() int { return 1 }

func (p *program) close() {
	if p.running != nil {
		p.running.stop(p.final)
	}
	p.running, p.answered, p.isBehind = nil, false, false
}

// answer sends the position and waits for a move. It starts the program again if it has
// ended after an earlier move, and kills one that has missed two turns in a row.
func (p *program) answer(ctx context.Context, view *engine.View, _ string) (move, error) {
	if p.givenUp {
		return nil, errGivenUp
	}
	if p.running == nil {
		var err error
		if p.running, err = startProcess(p.command.line, p.stderr); err != nil {
			return nil, err
		}
	}
	p.dropUnasked()
	wasBehind, hadAnswered := p.isBehind, p.answered
	answer, err := p.ask(ctx, view)
	switch {
	case errors.Is(err, errSilent) && wasBehind:
		// There is no telling which position its next line would answer.
		p.running.kill()
		p.close()
		p.givenUp = p.command.duplicate
	case errors.Is(err, errSilent):
		if p.isBehind = true; !hadAnswered {
			p.seat.log.Warn("the program has given no move yet. " + flushHint)
			p.seat.result.Trouble = "It gave no move in time. " + flushHint
		}
	case errors.Is(err, errExited):
		ended := p.running
		p.close()
		if hadAnswered {
			return p.answer(ctx, view, "")
		}
		if ended.couldNotStart() {
			return nil, fmt.Errorf("the shell cannot run %s: %s", engine.Quote(p.command.line), ended.cmd.ProcessState)
		}
		p.seat.result.Trouble = fmt.Sprintf("It ended without answering, with %s. Its standard error ends %q.", ended.cmd.ProcessState, p.stderr.lastWords())
	}
	return answer, err
}

// dropUnasked discards what was printed before this position was sent.
func (p *program) dropUnasked() {
	for range len(p.running.lines) {
		if _, isMove := p.moveLine(<-p.running.lines); isMove {
			p.isBehind = false
		}
	}
}

// end leaves the final position for close to send, if the program has asked for it.
func (p *program) end(_ context.Context, view *engine.View) (err error) {
	if p.wantsFinal {
		p.final, err = p.lineOf(view)
	}
	return err
}

func (p *program) lineOf(view *engine.View) ([]byte, error) {
	shown := *view
	if p.command.duplicate {
		shown.Commitment = ""
	}
	return jsonline.Marshal(&shown)
}

func (p *program) ask(ctx context.Context, view *engine.View) (move, error) {
	session, err := p.lineOf(view)
	if err != nil {
		return nil, err
	}
	p.running.send(session)
	for {
		select {
		case <-ctx.Done():
			return nil, errSilent
		case line, open := <-p.running.lines:
			if !open {
				return nil, errExited
			}
			if answer, err := p.read(line, view.Turn); answer != nil || err != nil {
				p.answered = true
				return answer, err
			}
		}
	}
}

// read decodes a line of output. It returns nil and no error for one that is not the
// answer to this turn.
func (p *program) read(line []byte, turn int) (move, error) {
	line, isMove := p.moveLine(line)
	if !isMove {
		return nil, nil
	}
	answer, err := parseMove(line)
	late := p.isBehind
	if named, err := strconv.ParseFloat(strings.Trim(string(answer.get("turn")), `" `), 64); err == nil {
		late = named != float64(turn)
	}
	if p.isBehind = false; late {
		p.seat.log.Info("dropped a move that was meant for another turn", "turn", turn)
		return nil, nil
	}
	if err != nil {
		p.seat.result.Trouble = fmt.Sprintf("It printed %.300q, which is not one JSON object with each key given once.", line)
		return nil, unreadable("The line is not one JSON object with each key given once.")
	}
	if wish := answer.take("final_position"); wish != nil {
		p.wantsFinal = string(wish) == "true"
	}
	return answer, nil
}

// moveLine trims a line, and reports whether it is meant as a move. It warns of other
// output, such as a banner.
func (p *program) moveLine(line []byte) ([]byte, bool) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	isMove := bytes.HasPrefix(line, []byte("{"))
	if !isMove && len(line) > 0 {
		p.running.warnOfJunk(line)
	}
	return line, isMove
}
