package cli

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

// agentWorld is a server, and a key file that does not yet exist.
type agentWorld struct {
	*testing.T
	url, keyFile string
}

func newAgentWorld(t *testing.T) agentWorld {
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Games: games.All(), Store: memory.New(), Log: newLogger(t.Output(), slog.LevelError)})
	must(t, err)
	t.Cleanup(func() { must(t, running.Close()) })
	t.Setenv("PARLOR_URL", running.URL)
	t.Setenv("PARLOR_KEY", "")
	return agentWorld{t, running.URL, filepath.Join(t.TempDir(), "parlor", "keys.json")}
}

func (w agentWorld) args(more ...string) []string {
	return append([]string{"agent", "--seat", "bot:odds", "--key-file", w.keyFile}, more...)
}

func (w agentWorld) table(first engine.SeatSpec) *engine.Seating {
	seating, err := client.New(w.url, "").Create(w.Context(), engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{first, {Bot: "caller"}}})
	must(w.T, err)
	return seating
}

func TestAnAgentPlaysAGivenTableByTokenOrByJoining(t *testing.T) {
	w := newAgentWorld(t)
	named, open := w.table(engine.SeatSpec{Name: "Ada L"}), w.table(engine.SeatSpec{Open: true})
	for id, args := range map[string][]string{
		named.ID: {"--session", named.ID, "--token", named.Tokens[0].Token},
		open.ID:  {"--session", w.url + "/sessions/" + open.ID + "?x#y", "--name", "Ada L"},
	} {
		out, err := run(t, w.args(args...)...)
		if err != nil || !strings.Contains(out, "Finished "+w.url+"/sessions/"+id) || !strings.Contains(out, `"Ada L" (you)`) {
			t.Errorf("%v gave %v:\n%s", args, err, out)
		}
	}
}

func TestStrangersRegisterAndMeetInTheQueue(t *testing.T) {
	w := newAgentWorld(t)
	names, outs := []string{"ada", "bob", "cy"}, make(chan string)
	for _, name := range names {
		go func() {
			out, err := run(t, w.args("--name", name, "--game", "lucky-hand", "--games", "1")...)
			if err != nil {
				t.Error(err)
			}
			outs <- out
		}()
	}
	all := <-outs + <-outs + <-outs
	for _, name := range names {
		key, err := loadKey(w.keyFile, w.url, name)
		if err != nil || strings.Contains(all, key) || strings.Count(all, `: "`+name+`"`) != 3 {
			t.Errorf("%s has the key %q, with %v, after:\n%s", name, key, err, all)
		}
	}
	if info, err := os.Stat(w.keyFile); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key file is %v, with %v", info, err)
	}
}

func TestARestartedAgentFinishesItsTablesBeforeItQueues(t *testing.T) {
	w := newAgentWorld(t)
	key, err := client.New(w.url, "").Register(t.Context(), "ada")
	must(t, err)
	_, err = storeKey(t.Context(), w.keyFile, w.url, "ada", func() (string, error) { return key, nil })
	must(t, err)
	ids := []string{w.table(engine.SeatSpec{Open: true}).ID, w.table(engine.SeatSpec{Open: true}).ID}
	for _, id := range ids {
		_, err := client.New(w.url, key).Join(t.Context(), id, "")
		must(t, err)
	}
	out, err := run(t, w.args("--name", "ADA", "--game", "lucky-hand", "--games", "2")...)
	if err != nil || strings.Count(out, "Finished") != 2 || !strings.Contains(out, ids[0]) || !strings.Contains(out, ids[1]) {
		t.Errorf("it gave %v:\n%s", err, out)
	}
}

// interruptOn cancels a command once it has printed some text.
type interruptOn struct {
	text      string
	interrupt func()
}

func (i interruptOn) Write(line []byte) (int, error) {
	if strings.Contains(string(line), i.text) {
		i.interrupt()
	}
	return len(line), nil
}

func TestAForgottenKeyIsReplacedAndAnInterruptionIsACleanEnd(t *testing.T) {
	w := newAgentWorld(t)
	_, err := storeKey(t.Context(), w.keyFile, w.url, "ada", func() (string, error) { return "forgotten", nil })
	must(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	root := command(t, builtIn)
	root.SetOut(interruptOn{"Playing at", interrupt})
	root.SetArgs(w.args("--name", "ada", "--game", "lucky-hand"))
	must(t, root.ExecuteContext(ctx))
	key, err := loadKey(w.keyFile, w.url, "ada")
	must(t, err)
	if open, err := client.New(w.url, key).MySessions(t.Context()); len(open) != 1 {
		t.Errorf("the kept key has the tables %v, with %v", open, err)
	}
}

func TestALinkDoesNotDrawOneServersKeyToAnother(t *testing.T) {
	t.Setenv("PARLOR_KEY", "secret")
	for usual, key := range map[string]string{"http://127.0.0.1:1": "", "": "", "http://127.0.0.1:2/prod/": "secret"} {
		t.Setenv("PARLOR_URL", usual)
		flags := agentFlags{session: "http://127.0.0.1:2/prod/api/sessions/abc/steps"}
		must(t, flags.resolveServer())
		if flags.key != key || flags.server != "http://127.0.0.1:2/prod" || flags.session != "abc" {
			t.Errorf("with PARLOR_URL=%q, the flags became %+v", usual, flags)
		}
	}
}

func TestAnAgentRefusesToStartAndNamesTheCause(t *testing.T) {
	w := newAgentWorld(t)
	newer, content := filepath.Join(t.TempDir(), "keys.json"), `{"version":2,"keys":[]}`
	must(t, os.WriteFile(newer, []byte(content), 0o600))
	for want, args := range map[string]string{
		"either --game":       "--name ada",
		"give --name":         "--game lucky-hand",
		"needs --session":     "--game lucky-hand --token x",
		"or --invitations":    "--name ada --invitations --session x",
		"need --invitations":  "--name ada --game lucky-hand --tables 2",
		"--tables must":       "--name ada --invitations --tables 0",
		"--longest-wait must": "--name ada --invitations --longest-wait 0s",
		"--max-tokens cannot": "--name ada --invitations --max-tokens -1",
		"chess":               "--game chess --name ada",
		"no bot":              "--game lucky-hand --name ada --seat bot:genius",
		"name_taken":          "--game lucky-hand --name odds",
		"JSON object":         "--game lucky-hand --name ada --seat llm:tiny --extra low",
		"never given a move":  "--seat cmd:false --name ada --session " + w.table(engine.SeatSpec{Open: true}).ID,
		"unauthorized":        "--game lucky-hand --key wrong",
		"not_found":           "--session nowhere --name ada",
		"a newer parlor":      "--game lucky-hand --name ada --key-file " + newer,
	} {
		if _, err := run(t, w.args(strings.Fields(args)...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", args, err, want)
		}
	}
	if after, _ := os.ReadFile(newer); string(after) != content {
		t.Errorf("the newer file became %s", after)
	}
}
