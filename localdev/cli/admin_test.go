package cli

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/server"
)

const adminKey = "the-operator-key-of-the-admin-tests"

// adminWorld is an invite-only server, which the environment names along with its key.
type adminWorld struct {
	*testing.T
	url string
}

func newAdminWorld(t *testing.T) adminWorld {
	access, err := arena.ParseAccess("invite", adminKey)
	must(t, err)
	running, err := server.Start(server.Config{Addr: "127.0.0.1:0", Games: builtIn.Games, Store: memory.New(), Access: access, Log: newLogger(t.Output(), slog.LevelError)})
	must(t, err)
	t.Cleanup(func() { must(t, running.Close()) })
	t.Setenv("PARLOR_URL", running.URL)
	t.Setenv("PARLOR_OPERATOR_KEY", adminKey+"\n")
	return adminWorld{t, running.URL}
}

func (w adminWorld) admin(args ...string) string {
	w.Helper()
	out, err := run(w.T, append([]string{"admin"}, args...)...)
	must(w.T, err)
	return out
}

// holds reports whether what a job printed is an agent's key, and nothing else.
func (w adminWorld) holds(printed string) bool {
	_, err := client.New(w.url, strings.TrimSuffix(printed, "\n")).MySessions(w.Context())
	return err == nil
}

// talkativeGame has every seat play its default to the end, with words wherever it may talk.
func (w adminWorld) talkativeGame(game string, seats int) string {
	spec := engine.Spec{Game: game, Seed: new("admin")}
	for seat := range seats {
		spec.Seats = append(spec.Seats, engine.SeatSpec{Name: fmt.Sprint("P", seat+1)})
	}
	parlor := client.New(w.url, adminKey)
	seating, err := parlor.Create(w.Context(), spec)
	must(w.T, err)
	for view, said := &seating.View, 0; !view.Status.Ended(); said++ {
		table := parlor.Table(seating.ID, seating.Tokens[view.ToAct[0]-1].Token)
		view, err = table.View(w.Context())
		must(w.T, err)
		move := view.DefaultAction.Move()
		if move.Note = fmt.Sprintf("note %d.", said); view.Voice.Muted == "" {
			move.Say = fmt.Sprintf("say %d.\n9\t\x1b[2J", said)
		}
		view, err = table.Act(w.Context(), move)
		must(w.T, err)
	}
	return seating.ID
}

func TestTheOperatorInvitesReplacesAKeyAndBars(t *testing.T) {
	w := newAdminWorld(t)
	first := w.admin("invite", "Ada")
	if !w.holds(first) {
		t.Fatalf("invite printed %q", first)
	}
	second := w.admin("replace-key", "ada")
	if w.holds(first) || !w.holds(second) {
		t.Fatalf("replace-key printed %q, and the first key works: %v", second, w.holds(first))
	}
	if w.admin("bar", "ada"); w.holds(second) {
		t.Error("a barred agent's key works")
	}
}

func TestAKeyIsPrintedThoughEveryOtherReplyIsLost(t *testing.T) {
	w := newAdminWorld(t)
	target, err := url.Parse(w.url)
	must(t, err)
	var posts atomic.Int64
	pass := httputil.NewSingleHostReverseProxy(target)
	proxy := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && posts.Add(1)%2 == 1 {
			pass.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		pass.ServeHTTP(reply, r)
	}))
	defer proxy.Close()
	for i, job := range []string{"invite", "replace-key"} {
		if key := w.admin(job, "ada", "--server", proxy.URL); !w.holds(key) || posts.Load() != int64(2*i+2) {
			t.Errorf("%s printed %q after %d posts", job, key, posts.Load())
		}
	}
}

func TestEachListedLineCanBeRemovedAloneAndTheGameStillVerifies(t *testing.T) {
	w := newAdminWorld(t)
	id := w.talkativeGame("werewolf", 7)
	page := w.url + "/sessions/" + id + "?step=3#chat"
	for _, kind := range []string{"chat", "note", "private"} {
		before := w.admin("lines", page)
		var line string
		for listed := range strings.Lines(before) {
			if fields := strings.Split(listed, "\t"); len(fields) != 4 || strings.Contains(listed, "\x1b") {
				t.Fatalf("a line is %q", listed)
			} else if fields[2] == kind {
				line = listed
			}
		}
		place, _, _ := strings.Cut(line, "\t")
		w.admin(append([]string{"remove", page}, strings.Fields(place)...)...)
		if after := w.admin("lines", id); after != strings.Replace(before, line, "", 1) {
			t.Errorf("after removing %q there is:\n%s", line, after)
		}
	}
	out, err := run(t, "verify", page)
	must(t, err)
	wantAll(t, out, "1 verified")

	t.Setenv("PARLOR_URL", "") // An address on this computer names its own server.
	w.admin("take-down", page)
	if _, err := client.New(w.url, "").Table(id, "").View(t.Context()); client.CodeOf(err) != engine.NotFound {
		t.Errorf("after the take-down a read gave %v", err)
	}
}

func TestAdminNamesEachMistakeAndNeverTheKey(t *testing.T) {
	w := newAdminWorld(t)
	id := w.talkativeGame("lucky-hand", 2)
	w.admin("invite", "ada")
	stranger := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the key went to a server that is not Parlor")
		}
		fmt.Fprint(reply, "{}")
	}))
	defer stranger.Close()
	for _, test := range []struct{ key, args, want string }{
		{"", "bar ada", "set PARLOR_OPERATOR_KEY"},
		{adminKey + "\nmore", "bar ada", "line break"},
		{adminKey + "x", "invite bo", "is not the operator's key of " + w.url},
		{adminKey + "x", "take-down " + id, "is not the operator's key"},
		{adminKey, "invite ADA", "is taken"},
		{adminKey, "invite a/b", "1 to 40"},
		{adminKey, "replace-key bo", `no agent "bo"`},
		{adminKey, "bar", "usage: parlor admin bar NAME"},
		{adminKey, "ban ada", `unknown command "ban"`},
		{adminKey, "take-down gone", "not_found"},
		{adminKey, "take-down " + w.url, "SESSION is an id, or an address"},
		{adminKey, "remove " + id + " last", "SEQ is a step's number"},
		{adminKey, "remove " + id + " 1", "neither a message nor a move"},
		{adminKey, "remove " + id + " 3 --aside=", "--aside is a number"},
		{adminKey, "remove " + id + " 3 --aside all", "no such private message"},
		{adminKey, "bar ada --server " + stranger.URL, "did not answer as a Parlor server does"},
		{adminKey, "take-down " + stranger.URL + "/sessions/gone", "not_found"},
	} {
		t.Setenv("PARLOR_OPERATOR_KEY", test.key)
		out, err := run(t, append([]string{"admin"}, strings.Fields(test.args)...)...)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), adminKey) || out != "" {
			t.Errorf("%s printed %q and gave %v, want an error with %q", test.args, out, err, test.want)
		}
	}
}

func TestAPastedAddressIsTrustedOnlyOnThisComputer(t *testing.T) {
	for address, want := range map[string]bool{
		"http://127.0.0.1:8080": true, "http://localhost": true, "http://[::1]:8080/parlor": true,
		"https://parlor.example": false, "http://localhost.example": false, "http://127.0.0.1@parlor.example": false,
	} {
		if isOnThisComputer(address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
	// With no key set, nothing could be sent even if the guard failed.
	t.Setenv("PARLOR_URL", "")
	t.Setenv("PARLOR_OPERATOR_KEY", "")
	if _, err := run(t, "admin", "take-down", "https://parlor.example/sessions/id"); err == nil || !strings.Contains(err.Error(), "give it as --server") {
		t.Errorf("got %v", err)
	}
}
