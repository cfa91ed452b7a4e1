package viewer

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/functions/api"
	"github.com/parlor/parlor/functions/web"
	"github.com/parlor/parlor/infra/memory"
	"github.com/parlor/parlor/localdev/internal/records"
)

// gamesKept covers the tabs that a reader has open.
const gamesKept = 8

// openGame is a record in an arena of its own, with a server's pages and JSON over it.
type openGame struct {
	*foundGame
	site  *web.Site
	json  http.Handler
	notes []string
}

func (v *Viewer) serveGame(w http.ResponseWriter, r *http.Request) error {
	game, err := v.open(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		game.json.ServeHTTP(w, r)
		return nil
	}
	saved := &web.Saved{Nav: v.nav(game.file.path), Source: game.file.path, Verify: game.file.path, Notes: game.notes}
	if game.file.piped != nil {
		saved.Verify = "FILE"
	}
	for _, other := range game.siblings {
		link := web.SavedLink{Text: strconv.Itoa(other.number)}
		if other.ID != game.ID {
			link.URL = "/sessions/" + other.ID
		}
		saved.Others = append(saved.Others, link)
	}
	if r.PathValue("part") == "play" || !game.site.Serve(w, web.WithSaved(r, saved)) {
		return errNoPage
	}
	return nil
}

func (v *Viewer) open(ctx context.Context, id string) (*openGame, error) {
	found, err := v.find(ctx, id)
	if err != nil {
		return nil, err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if i := slices.IndexFunc(v.opened, func(game *openGame) bool { return game.ID == id }); i >= 0 {
		return v.opened[i], nil
	}
	game, err := v.load(ctx, found)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", found.location(), err)
	}
	v.opened = append([]*openGame{game}, v.opened[:min(len(v.opened), gamesKept-1)]...)
	return game, nil
}

func (v *Viewer) find(ctx context.Context, id string) (*foundGame, error) {
	if game := v.index.gameSoFar(id); game != nil {
		return game, nil
	}
	if game, missing := v.gameOfReport(ctx, id); game != nil || missing != nil {
		return game, missing
	}
	if game := v.index.game(ctx, id); game != nil {
		return game, nil
	}
	return nil, engine.Errorf(engine.NotFound, "These files have no game %s.", engine.Quote(id))
}

func (v *Viewer) load(ctx context.Context, found *foundGame) (*openGame, error) {
	record, err := found.read()
	if err != nil {
		return nil, err
	}
	restored, err := records.Restore(v.games, record)
	if err != nil {
		return nil, err
	}
	commit := arena.Commit{SessionID: found.ID, FirstSeq: 1, Snapshot: restored.Session.Encode()}
	for _, step := range restored.Journal {
		commit.Steps = append(commit.Steps, step.Encode())
	}
	store := memory.New()
	if err := store.Append(ctx, commit); err != nil {
		return nil, err
	}
	table := arena.New(arena.Config{Store: store, Games: engine.Catalog{restored.Game}, Log: v.log})
	return &openGame{
		foundGame: found, notes: notesOn(record, restored.Gap), site: web.New(table, v.log),
		json: api.NewHandler(table, api.Options{Log: v.log, MaxWait: new(time.Duration(0))}, api.Read()),
	}, nil
}

// notesOn says what a reader could not tell from the page.
func notesOn(record *client.Record, gap error) (notes []string) {
	if !record.Session.Status.Ended() {
		notes = append(notes, "This game was saved before it ended, and the copy goes no further.")
	}
	if gap != nil {
		notes = append(notes, fmt.Sprintf("The moves and chat are as saved, but the table is not drawn, since %s.", gap))
	}
	if record.PlayedBy != nil {
		notes = append(notes, "In play, each seat was known only by its number, as Player 1 and so on.")
	}
	return notes
}
