package viewer

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
)

// drawnTable is missing where a table has only its seats and words.
const drawnTable = `class="stage"`

func TestEveryGameOpensWithItsTableAndNoDeadEnd(t *testing.T) {
	var all []*client.Record
	for i, game := range catalog {
		spec := specOf(game.Info().ID)
		spec.Seats[0].Bot = game.Info().Regular // Going away would have counted differently in a rated game.
		record := played(fmt.Sprint("game", i), spec)
		// On a server these would link to an agent, a leaderboard and a tournament.
		ada := &record.Session.Seats[0]
		ada.Bot, ada.Registered, record.Session.Rated, record.Session.Tournament = "", true, true, "cup"
		all = append(all, record)
	}
	file := write(t, t.TempDir(), "my games.jsonl", lines(all...))
	r := view(t, file)
	r.want("/", http.StatusOK, fmt.Sprint(len(all), " games in"))
	reached := r.wantNoDeadEnds()
	for i, record := range all {
		address := "/sessions/" + record.Session.ID
		page := r.want(address, http.StatusOK, catalog[i].Info().Title, "Ada", "parlor verify '"+file+"'")
		if !reached[address] || !reached[address+"/record.txt"] || !strings.Contains(page, drawnTable) {
			t.Errorf("%s is out of reach, or has no table", record.Session.Game)
		}
	}
}

func TestExportsOfEarlierReleasesOpenWithTheirTables(t *testing.T) {
	r := view(t, "../records/testdata/saved.jsonl")
	r.wantNoDeadEnds()
	for _, game := range r.index.soFar().games {
		if page := r.want("/sessions/"+game.ID, http.StatusOK); !strings.Contains(page, drawnTable) {
			t.Errorf("%s has no table", game.location())
		}
	}
	if len(r.warnings) > 0 {
		t.Errorf("got the warnings %q", r.warnings)
	}
}

// Without the seed the viewer rolls dice of its own, and none of those may show.
func TestAReplayIsWhatItsServerShowedWithOrWithoutTheSeed(t *testing.T) {
	for _, game := range catalog {
		for _, isRevealed := range []bool{true, false} {
			for _, id := range []string{"one", "two", "three"} {
				spec := specOf(game.Info().ID)
				spec.RevealSeed = &isRevealed
				at := begun(id, spec).ended()
				r, server := view(t, write(t, t.TempDir(), "a.json", lines(at.record()))), at.site(t)
				for after := 0; after < len(at.record().Steps); after += 50 {
					address, want := fmt.Sprintf("/sessions/%s/frames?after=%d", id, after), httptest.NewRecorder()
					server.Serve(want, httptest.NewRequest(http.MethodGet, address, nil))
					if got := r.ask(http.MethodGet, address).Body.String(); got != want.Body.String() || !strings.Contains(got, drawnTable) {
						t.Errorf("%s, revealed %t: %s is\n%s\nwant\n%s", spec.Game, isRevealed, address, got, want.Body)
					}
				}
				if !isRevealed && id == "one" {
					r.want("/", http.StatusOK, "Withheld by whoever created the game", at.record().Session.Commitment)
					r.wantNoDeadEnds()
				}
			}
		}
	}
}

func TestAGameThatNeverEndedSaysSoAndOffersNoSeat(t *testing.T) {
	open := specOf("lucky-hand")
	open.Seats[1] = engine.SeatSpec{Open: true}
	r := view(t, write(t, t.TempDir(), "a.jsonl", lines(begun("active", specOf("lucky-hand")).record(), begun("waiting", open).record(), played("cancelled", open))))
	r.want("/", http.StatusOK, "unfinished", "cancelled")
	r.want("/sessions/active", http.StatusOK, "saved before it ended")
	r.want("/sessions/waiting", http.StatusOK, "saved before it ended")
	r.want("/sessions/cancelled", http.StatusOK, "No game was played")
	r.want("/sessions/waiting/play", http.StatusNotFound)
	r.wantNoDeadEnds()
	if reply := r.ask(http.MethodPost, "/api/sessions/waiting/join"); reply.Code != http.StatusMethodNotAllowed {
		t.Errorf("joining gave %d", reply.Code)
	}
}

func TestDamageIsNamedAndTheRestIsShown(t *testing.T) {
	folder, spec := t.TempDir(), specOf("lucky-hand")
	forged, gapped, unknown := played("forged", spec), played("gapped", spec), played("unknown", spec)
	*forged.Session.Seats[0].Score += 100
	gapped.Steps = gapped.Steps[1:]
	unknown.Session.Game = "whist"
	write(t, folder, "a.jsonl", lines(played("before", spec))+lines(played("torn", spec))[:300]+"\n"+lines(played("after", spec), forged, gapped, unknown))
	write(t, folder, "b.json", "")
	write(t, folder, "c.json", lines(played("cut", spec))[:300])
	write(t, folder, "d.json", "\x1f\x8b\x08")
	write(t, folder, "settings.json", `{"theme":"dark"}`)
	r := view(t, folder)
	problems := []string{"a.jsonl, record 2: it is not sound JSON", "b.json: it is empty", "c.json, record 1: it is cut short", "d.json: it is compressed"}
	r.want("/", http.StatusOK, append(problems, "5 games in")...)
	if len(r.warnings) != len(problems) {
		t.Errorf("the warnings are %q", r.warnings)
	}
	r.want("/sessions/before", http.StatusOK, "Ada")
	r.want("/sessions/after", http.StatusOK, "Ada")
	if strings.Contains(r.want("/sessions/forged", http.StatusOK, "the table is not drawn, since it differs", "score"), drawnTable) {
		t.Error("a forged record has a table")
	}
	r.want("/sessions/unknown", http.StatusOK, `has no game "whist"`, "Ada")
	r.want("/sessions/gapped", http.StatusUnprocessableEntity, "a.jsonl, record 5: step 1 is missing")
	r.want("/sessions/torn", http.StatusNotFound, "no game")

	view(t, write(t, t.TempDir(), "a.json", lines(gapped))).want("/", http.StatusOK, "1 game in")
}

func TestWithNothingToShowItSaysWhy(t *testing.T) {
	folder := t.TempDir()
	for path, want := range map[string]string{
		filepath.Join(folder, "gone"):          "no such file",
		"http://127.0.0.1:8080/sessions/x":     "files, not addresses",
		t.TempDir():                            "holds no records",
		write(t, folder, "a.json", `{"a":1}`):  "it is not a record",
		write(t, folder, "a.csv", "seq,at\n1"): "not sound JSON",
	} {
		var said []string
		_, err := Open(t.Context(), Config{Paths: []string{path}, Games: catalog, Warn: func(problem string) { said = append(said, problem) }})
		if err == nil || !strings.Contains(fmt.Sprint(said, err), want) {
			t.Errorf("%s gave %q and %v, want %q", path, said, err, want)
		}
	}
}

func TestALongListIsPagedAndReadsNoGame(t *testing.T) {
	record, text := played("x", specOf("lucky-hand")), ""
	for i := range gamesPerPage + 5 {
		record.Session.ID = fmt.Sprint("game", i)
		text += lines(record)
	}
	folder := t.TempDir()
	r := view(t, write(t, folder, "a.jsonl", text))
	for address, want := range map[string]int{"/sessions": gamesPerPage, "/sessions?page=2": 5, "/sessions?page=99": 5, "/sessions?page=x": gamesPerPage} {
		if got := len(gameLink.FindAllString(r.want(address, http.StatusOK, "55 games"), -1)); got != want || len(r.opened) > 0 {
			t.Errorf("%s has %d games, want %d, and %d have been read", address, got, want, len(r.opened))
		}
	}
	for i := range gamesKept + 2 {
		r.want(fmt.Sprint("/sessions/game", i), http.StatusOK)
	}
	if len(r.opened) != gamesKept {
		t.Errorf("%d games are held", len(r.opened))
	}
	record.Session.ID = "other"
	write(t, folder, "a.jsonl", lines(record))
	r.want("/sessions/game0", http.StatusUnprocessableEntity, "the file has changed")
}

func TestTheFirstGamesAreServedWhileTheRestAreBeingRead(t *testing.T) {
	folder, spec := t.TempDir(), specOf("lucky-hand")
	write(t, folder, "a.json", lines(played("first", spec)))
	write(t, folder, "b.json", "")
	write(t, folder, "c.json", lines(played("last", spec)))
	goOn := make(chan struct{}) // The scan waits at the damaged file.
	r := &reader{t: t, Viewer: must(Open(t.Context(), Config{Paths: []string{folder}, Games: catalog, Warn: func(string) { <-goOn }}))}
	r.want("/sessions/first", http.StatusOK, "Ada")
	close(goOn)
	r.want("/sessions/last", http.StatusOK, "Ada")
}

func TestCopiesAndOddIDsEachGetAnAddressAndTextStaysText(t *testing.T) {
	spec := specOf("lucky-hand")
	spec.Seats[0].Name = `<i>href="/x"`
	r := view(t, write(t, t.TempDir(), "<i>.jsonl", lines(played("same", spec), played("same", specOf("liars-dice")), played("../a b", spec))))
	list := r.want("/", http.StatusOK, `<i>href="/x"`, "<i>.jsonl")
	links := gameLink.FindAllStringSubmatch(list, -1)
	if len(links) != 3 {
		t.Fatalf("the links are %q", links)
	}
	for i, title := range []string{"Lucky Hand", "Liar's Dice", "Lucky Hand"} {
		if page := r.want(links[i][1], http.StatusOK, title, "<i>.jsonl"); strings.Contains(page+list, "<i>href") || strings.Contains(page+list, "<i>.jsonl") {
			t.Errorf("%s has markup from the file", links[i][1])
		}
	}
}

func TestItAnswersOnlyToLoopbackNames(t *testing.T) {
	r := view(t, write(t, t.TempDir(), "a.json", lines(played("one", specOf("lucky-hand")))))
	for host, want := range map[string]int{"localhost:8090": http.StatusOK, "[::1]:8090": http.StatusOK, "example.com:8090": http.StatusMisdirectedRequest} {
		reply := httptest.NewRecorder()
		if r.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "http://"+host+"/sessions/one", nil)); reply.Code != want {
			t.Errorf("%s gave %d, want %d", host, reply.Code, want)
		}
	}
}

func TestAPlayerWithSeveralSeatsHasEachNumbered(t *testing.T) {
	record := played("twice", specOf("werewolf"))
	for i, name := range []string{"model", "rival", "model"} {
		record.Session.Seats[i].Name = name
	}
	page := view(t, write(t, t.TempDir(), "games.jsonl", lines(record))).want("/sessions/twice", http.StatusOK, "model (seat 1)", "model (seat 3)")
	if strings.Contains(page, "rival (seat") {
		t.Error("a player with one seat is numbered")
	}
}
