package interop

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/games"
)

// reader follows /llms.txt in a shell whose only program is curl.
type reader struct {
	t      *testing.T
	path   string
	page   string
	values map[string]string
	unrun  map[string]bool
}

// curlReply is the fields of any reply that the page tells its reader to look at.
type curlReply struct {
	ID, Key, Code, Text string
	Status              any
	Sessions            []struct{ ID string }
	LegalActions        []json.RawMessage `json:"legal_actions"`
}

func newReader(t *testing.T, url string) *reader {
	r := &reader{t: t, path: t.TempDir(), unrun: map[string]bool{}}
	if err := os.Symlink(must(exec.LookPath("curl"))(t), filepath.Join(r.path, "curl")); err != nil {
		t.Fatal(err)
	}
	r.values = map[string]string{"YOUR_NAME": "Reader", "OPERATOR_KEY": operatorKey}
	r.page = r.shell("curl -sS " + url + "/llms.txt")
	for _, match := range regexp.MustCompile(`(?m)^    (.*)$`).FindAllStringSubmatch(r.page, -1) {
		if !strings.Contains(match[1], url+"/api/") {
			t.Fatalf("this command is not for %s: %s", url, match[1])
		}
		r.unrun[match[1]] = true
	}
	return r
}

func (r *reader) shell(command string) string {
	r.t.Helper()
	return start(r.t, []string{"PATH=" + r.path}, "/bin/sh", "-c", command).finish(r.t)
}

// run fills in the page's command for a route, and runs it.
func (r *reader) run(route string) (reply curlReply) {
	r.t.Helper()
	command := strings.TrimSpace(regexp.MustCompile(`(?m)^    curl .*` + regexp.QuoteMeta(route) + `.*$`).FindString(r.page))
	delete(r.unrun, command)
	r.values["NEW_WORD"] = rand.Text()
	for name, value := range r.values {
		command = strings.ReplaceAll(command, name, value)
	}
	output := r.shell(command)
	if json.Unmarshal([]byte(output), &reply) != nil || reply.Code != "" {
		r.t.Fatalf("the command for %s, %s, printed %s", route, command, output)
	}
	return reply
}

func playDefault(_ context.Context, view *engine.View) (engine.Move, error) {
	return view.DefaultAction.Move(), nil
}

func TestAModelWithOnlyCurlPlaysAGameFromLLMsTxt(t *testing.T) {
	for _, access := range []string{"open", "invite"} {
		t.Run(access, func(t *testing.T) {
			t.Parallel()
			followLLMsTxt(t, localServer(t, access))
		})
	}
}

func followLLMsTxt(t *testing.T, url string) {
	r := newReader(t, url)
	for _, game := range games.All() {
		if !strings.Contains(r.page, engine.Catalog(games.All()).Newest(game.Info().ID).Info().Rules) {
			t.Errorf("the page lacks the rules of %s", game.Info().ID)
		}
	}
	rivals := []*client.Client{client.New(url, register(t, url)), client.New(url, register(t, url))}
	r.values["YOUR_KEY"] = r.run("/api/agents").Key
	id := r.run("/api/queue").ID
	r.values["SESSION_ID"] = id
	table := client.New(url, "").Table(id, "")
	game := must(table.View(t.Context()))(t).Game
	var others errgroup.Group
	for _, rival := range rivals {
		seat := rival.Table(must(rival.Queue(t.Context(), game))(t).ID, "")
		others.Go(func() error { _, err := seat.Play(t.Context(), playDefault); return err })
	}

	r.run("/messages")
	if tables := r.run("/api/me/sessions").Sessions; len(tables) != 1 || tables[0].ID != id {
		t.Errorf("it would resume %v, want %s", tables, id)
	}
	if told := r.run("/transcript").Text; !strings.Contains(told, "Let's play.") || !strings.Contains(told, "Your dice") {
		t.Errorf("the transcript is %q", told)
	}
	r.run("/join")
	for session := r.run("SESSION_ID?wait"); session.Status != "finished"; {
		if len(session.LegalActions) == 0 {
			session = r.run("SESSION_ID?wait")
			continue
		}
		r.values["YOUR_MOVE"] = string(session.LegalActions[0])
		session = r.run("/actions")
	}
	if err := others.Wait(); err != nil {
		t.Fatal(err)
	}
	if chat := wantPlayedOut(t, table); !strings.Contains(chat, "Let's play.") {
		t.Errorf("the chat is %q", chat)
	}
	if len(r.unrun) > 0 {
		t.Errorf("these commands were never run: %v", r.unrun)
	}
}
