package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/infra/sqlite"
)

// history compares a small store of finished games with a large one. The two
// take turns at everything, so that a slow spell falls on both.
type history struct {
	small, large    int
	open            int // Tables in play in each, for the moves and the sweep.
	samples, starts int
}

const pageSize = 20

type historyResult struct {
	history
	stores [2]*archive
}

// archive is one store, and what was measured on it.
type archive struct {
	database string
	server   *server
	store    *sqlite.Store
	tables   []*table

	listed     int // Finished games, as counted by paging through them.
	deepCursor string
	fileMB     float64

	fillingMB, servingMB                               sample
	startUp, move, firstPage, deepPage, filtered, scan sample
}

func (h history) measure(s site) (historyResult, error) {
	result := historyResult{h, [2]*archive{{database: "small.db"}, {database: "large.db"}}}
	for i, games := range []int{h.small, h.large} {
		if err := result.stores[i].fill(s, games, h.open); err != nil {
			return result, err
		}
	}
	for i := range 2 * h.starts {
		a := result.stores[i%2]
		srv, err := s.serve(a.database)
		if err != nil {
			return result, err
		}
		a.startUp.addTime(srv.startUp)
		srv.stop()
	}
	for _, a := range result.stores {
		var err error
		if a.server, err = s.serve(a.database); err != nil {
			return result, err
		}
		defer a.server.stop()
		if a.store, err = sqlite.Open(s.path(a.database)); err != nil {
			return result, err
		}
		defer a.store.Close()
	}
	for i := range 2 * h.samples {
		if err := result.stores[i%2].sampleEach(i / 2); err != nil {
			return result, err
		}
	}
	return result, nil
}

// fill has one server play every game, so its memory shows what they leave behind.
func (a *archive) fill(s site, games, open int) error {
	srv, err := s.serve(a.database)
	if err != nil {
		return err
	}
	defer srv.stop()
	if err := inParallel(games, srv.playBotGame); err != nil {
		return err
	}
	used, err := srv.usage()
	if err != nil {
		return err
	}
	a.fillingMB.add(used.PeakMB)
	a.tables = make([]*table, open)
	if err := inParallel(open, func(i int) (err error) { a.tables[i], err = srv.openTable(anHour); return err }); err != nil {
		return err
	}
	if err := a.pageThrough(srv, games-pageSize); err != nil {
		return err
	}
	if a.listed != games {
		return fmt.Errorf("%d games were played, but %d are listed as finished", games, a.listed)
	}
	file, err := os.Stat(s.path(a.database))
	if err == nil {
		a.fileMB = float64(file.Size()) / (1 << 20)
	}
	return err
}

// playBotGame plays one hand between two bots. Only the oldest page of games is
// D12 Poker, which is the worst case for a filter that had to scan.
func (s *server) playBotGame(i int) error {
	spec := engine.Spec{Game: "lucky-hand", Seats: []engine.SeatSpec{{Bot: "caller"}, {Bot: "caller"}}, Options: map[string]int{"hands": 1}}
	if i < pageSize {
		spec.Game = "d12-poker"
	}
	_, err := s.post("/api/sessions", "", spec, nil)
	return err
}

type page struct {
	Sessions   []struct{}
	NextCursor string `json:"next_cursor"`
}

// pageThrough counts the finished games, and keeps the last cursor within depth.
func (a *archive) pageThrough(srv *server, depth int) error {
	for cursor := ""; ; {
		var p page
		if _, err := srv.get(listPath+"&status=finished&cursor="+cursor, &p); err != nil {
			return err
		}
		if a.listed, cursor = a.listed+len(p.Sessions), p.NextCursor; cursor == "" {
			return nil
		}
		if a.listed <= depth {
			a.deepCursor = cursor
		}
	}
}

var listPath = "/api/sessions?limit=" + strconv.Itoa(pageSize)

func (a *archive) sampleEach(round int) error {
	t := a.tables[round%len(a.tables)]
	t.server = a.server
	cost, err := t.move()
	if err != nil {
		return err
	}
	a.move.addTime(cost.took)
	for query, into := range map[string]*sample{"": &a.firstPage, "&cursor=" + a.deepCursor: &a.deepPage, "&status=finished&game=d12-poker": &a.filtered} {
		var p page
		if cost, err = a.server.get(listPath+query, &p); err != nil {
			return err
		}
		if len(p.Sessions) != pageSize {
			return fmt.Errorf("%s has %d sessions", listPath+query, len(p.Sessions))
		}
		into.addTime(cost.took)
	}
	used, err := a.server.usage()
	if err != nil {
		return err
	}
	a.servingMB.add(used.ResidentMB)
	return a.sweep()
}

// sweep times the query of the server's sweep from here, as no request shows it.
// It looks far enough ahead to find every open table.
func (a *archive) sweep() error {
	began, found := time.Now(), 0
	for _, err := range a.store.Due(context.Background(), began.Add(2*anHour*time.Second)) {
		if err != nil {
			return err
		}
		found++
	}
	a.scan.addTime(time.Since(began))
	if found != len(a.tables) {
		return fmt.Errorf("the sweep found %d sessions, and %d are open", found, len(a.tables))
	}
	return nil
}

func (r historyResult) report() report {
	small, large := r.stores[0], r.stores[1]
	return report{
		fmt.Sprintf("A large store: %d → %d finished games, each one hand between two bots, played by the server", small.listed, large.listed),
		[]row{
			sameAs("a move, ms", "%.2f", small.move, large.move, sameCost),
			sameAs("the first page, ms", "%.2f", small.firstPage, large.firstPage, sameCost),
			sameAs("the last page, ms", "%.2f", small.deepPage, large.deepPage, sameCost),
			sameAs("a filtered page, ms", "%.2f", small.filtered, large.filtered, sameCost),
			sameAs("the sweep's query, ms", "%.3f", small.scan, large.scan, sameCost),
			sameAs("start-up, ms", "%.1f", small.startUp, large.startUp, sameCost),
			sameAs("peak memory playing them all, MB", "%.0f", small.fillingMB, large.fillingMB, sameCost),
			sameAs("memory after a restart, MB", "%.0f", small.servingMB, large.servingMB, sameCost),
			{name: "the file, MB", figure: fmt.Sprintf("%.0f → %.0f", small.fileMB, large.fileMB)},
		},
	}
}
