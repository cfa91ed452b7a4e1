//go:build unix

package players

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/parlor/parlor/engine"
)

// playsDefault answers the session in $line with its default action.
const playsDefault = `printf '%s\n' "$line" | sed 's/.*"default_action":\({"action":"[a-z]*"\).*/\1}/'`

const playsOn = `while read -r line; do ` + playsDefault + `; done`

func needUnixTools(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("its programs need sed, sleep and the like")
	}
}

func TestAProgramsFaultsCostOnlyTheMovesThatTheySpoil(t *testing.T) {
	needUnixTools(t)
	t.Parallel()
	for name, test := range map[string]struct {
		script, want string // A fallback is written as "-".
		illegal      int
	}{
		"sound":         {script: playsOn, want: "check keep check"},
		"loose":         {script: `read -r line; printf '\357\273\277 {"Action":" BET ","x":1}\r\n'; ` + playsOn, want: "bet keep check"},
		"banner":        {script: `echo hello; head -c 300000 /dev/zero; echo; ` + playsOn, want: "check keep check"},
		"one move each": {script: `read -r line; ` + playsDefault, want: "check keep check"},
		"illegal":       {script: `read -r line; echo '{"action":"dance"}'; ` + playsOn, want: "- keep check", illegal: 1},
		"broken":        {script: `read -r line; echo '{"action'; ` + playsOn, want: "- keep check", illegal: 1},
		"late":          {script: `read -r line; read -r line; echo '{"action":"reroll","die":1}'; ` + playsDefault + `; ` + playsOn, want: "- keep check"},
		"another turn":  {script: `read -r line; echo '{"action":"bet","turn":99}'; ` + playsDefault + `; ` + playsOn, want: "check keep check"},
		"crashes":       {script: `exit 3`, want: "- - -"},
		"silent":        {script: `sleep 600`, want: "- - -"},
		"endless junk":  {script: `while echo junk; do sleep 0.01; done`, want: "- - -"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result, moves := newTable(t, shortTurns).play(Config{Seat: "cmd:" + test.script})
			var played []string
			for _, move := range moves {
				if move.Fallback {
					move.Action.Name = "-"
				}
				played = append(played, move.Action.Name)
			}
			if got := strings.Join(played, " "); got != test.want || result.Illegal != test.illegal {
				t.Errorf("it played %q with %d illegal, want %q with %d", got, result.Illegal, test.want, test.illegal)
			}
		})
	}
}

func TestOnlyAProgramThatAsksIsSentTheFinalPosition(t *testing.T) {
	needUnixTools(t)
	for wish, wantFinal := range map[string]bool{`,"final_position":true`: true, ``: false} {
		kept := filepath.Join(t.TempDir(), "last")
		script := `read -r line; echo '{"action":"fold"` + wish + `}'; cat > ` + kept
		newTable(t).play(Config{Seat: "cmd:" + script})
		if last := string(must(os.ReadFile(kept))); strings.Contains(last, `"status":"finished"`) != wantFinal || (!wantFinal && last != "") {
			t.Errorf("after %q it was sent %q", wish, last)
		}
	}
}

func TestAProgramsStandardErrorIsCappedAndItsSilenceGetsAHint(t *testing.T) {
	needUnixTools(t)
	t.Parallel()
	var log bytes.Buffer
	result, _ := newTable(t, shortTurns).play(Config{Seat: "cmd:yes >&2", Duplicate: true, Log: slog.New(slog.NewTextHandler(&log, nil))})
	if text := log.String(); len(text) > 2*maxLoggedBytes || !strings.Contains(text, "is dropped") || !strings.Contains(text, "flush") || !strings.Contains(result.Trouble, "flush") {
		t.Errorf("the log has %d bytes, and ends %s", len(text), text[max(0, len(text)-1000):])
	}
}

func TestAProgramDoesNotInheritParlorsKeys(t *testing.T) {
	needUnixTools(t)
	t.Setenv("PARLOR_KEY", "secret")
	t.Setenv("PARLOR_OPERATOR_KEY", "secret")
	t.Setenv("MINE", "kept")
	script := `read -r line; echo "{\"action\":\"check\",\"note\":\"$PARLOR_KEY$PARLOR_OPERATOR_KEY$MINE\"}"; ` + playsOn
	if _, moves := newTable(t).play(Config{Seat: "cmd:" + script}); moves[0].Note != "kept" {
		t.Errorf("its environment gave %q", moves[0].Note)
	}
}

// The child holds a named pipe open for as long as it lives.
func TestAProgramsChildrenEndWithTheGame(t *testing.T) {
	needUnixTools(t)
	for _, interrupted := range []bool{false, true} {
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(pipe, 0o600); err != nil {
			t.Fatal(err)
		}
		script := playsOn
		if interrupted {
			script = "sleep 600"
		}
		player, err := New(Config{Seat: "cmd:trap '' TERM; exec 3>'" + pipe + "'; sleep 600 & " + script})
		if err != nil {
			t.Fatal(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		table, ended := newTable(t), make(chan error)
		go func() {
			_, err := player.Play(ctx, table.parlor, table.id, table.token)
			ended <- err
		}()
		held, err := os.Open(pipe)
		if err != nil {
			t.Fatal(err)
		}
		if interrupted {
			interrupt()
		}
		if err := <-ended; errors.Is(err, context.Canceled) != interrupted {
			t.Errorf("interrupted: %v, but it ended with %v", interrupted, err)
		}
		interrupt()
		if _, err := io.ReadAll(held); errors.Join(err, held.Close()) != nil {
			t.Error(err)
		}
	}
}

func TestAPlayerThatCannotPlayIsAnErrorThatNamesTheCause(t *testing.T) {
	for want, config := range map[string]Config{
		"bot:NAME":            {Seat: "odds"},
		"caller, odds":        {Seat: "bot:genius"},
		"no such file":        {Seat: "cmd:./missing --fast"},
		"shell cannot run":    {Seat: "cmd:no-such-program"},
		"are for llm: seats":  {Seat: "bot:odds", Persona: "A pirate."},
		"game or turn":        {Seat: "llm:tiny", BaseURL: "http://127.0.0.1", Memory: "hand"},
		"schema or tool":      {Seat: "anthropic:tiny", BaseURL: "http://127.0.0.1", Answer: "json"},
		`cannot set "stream"`: {Seat: "llm:tiny", BaseURL: "http://127.0.0.1", Extra: object{"stream": true}},
		"base URL":            {Seat: "llm:tiny", BaseURL: "localhost"},
		"must be from 0 to 2": {Seat: "llm:tiny", BaseURL: "http://127.0.0.1", Temperature: new(-1.0)},
	} {
		if result, err := newTable(t).try(config); err == nil || !strings.Contains(err.Error(), want) || result.Moves != 0 {
			t.Errorf("%s gave %v, want %q", config.Seat, err, want)
		}
	}
}

// talksAndPlaysDefault posts the default back whole, with its range and a line of talk.
const talksAndPlaysDefault = `cmd:while read -r line; do printf '%s\n' "$line" | sed 's/.*"default_action":\({[^}]*\)}.*/\1,"say":"Hello."}/'; done`

func TestAProgramPlaysEveryGame(t *testing.T) {
	needUnixTools(t)
	forEachGame(t, func(t *testing.T, info engine.Info) {
		table := usualTable(t, info)
		if result, _ := table.play(Config{Seat: talksAndPlaysDefault}); result.Illegal+result.Fallbacks != 0 || len(table.steps(engine.KindMessage)) == 0 {
			t.Errorf("it has %+v, and said %+v", result, table.steps(engine.KindMessage))
		}
	})
}

func TestAMutedProgramLosesItsLineAndNotItsMove(t *testing.T) {
	needUnixTools(t)
	newTable(t, atHush).wantASilentMove(Config{Seat: talksAndPlaysDefault})
}
