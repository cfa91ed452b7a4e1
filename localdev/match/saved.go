package match

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/bounded"
)

// Saved is the report of a folder, worked out again from its deals. So an older folder
// gets the present report too, whose games are links.
type Saved struct {
	result *Result
	files  map[string]string
}

// IsFolder reports whether a folder is a match's or an exam's.
func IsFolder(path string) bool { return folderAt(path) != nil }

// HasOnlyBookkeeping reports whether a folder is a part of a match's that holds no records to show.
func HasOnlyBookkeeping(path string) bool {
	name := filepath.Base(path)
	return (name == "deals" || name == "private") && IsFolder(filepath.Dir(path))
}

// folderAt returns the match's or exam's folder at a path, or nil. It takes no lock, so it
// is only for reading.
func folderAt(path string) *folder {
	for _, k := range []kind{aMatch, anExam} {
		f := &folder{path: path, kind: k}
		// An export may have the same name as the settings.
		if isThere(f.at(k.settingsFile())) && (isThere(f.at("deals")) || isThere(f.at("private")) || isThere(f.at("report.html"))) {
			return f
		}
	}
	return nil
}

func isThere(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// lastRun is the part of result.json that no other file has.
type lastRun struct {
	Deals       int              `json:"deals"`
	Solver      string           `json:"solver"`
	Score       engine.ScoreKind `json:"score"`
	TokensSpent int              `json:"tokens_spent"`
	Stopped     string           `json:"stopped"`
	Players     []struct {
		Dollars *float64 `json:"dollars"`
	} `json:"players"`
}

// ReadSaved reads a folder, and changes nothing in it. It needs neither private/ nor the folder's lock.
func ReadSaved(games engine.Catalog, path string) (*Saved, error) {
	f := folderAt(path)
	if f == nil {
		return nil, fmt.Errorf("%s holds no match or exam", path)
	}
	var last lastRun
	if data, err := bounded.ReadText(f.at("result.json"), 8*bounded.SmallFile); err != nil || json.Unmarshal(data, &last) != nil {
		last = lastRun{} // The first run has not ended, and the deals say enough.
	}
	s, err := f.savedSettings()
	if err != nil {
		return nil, err
	}
	c := f.configOf(games, s, last)
	saved := &Saved{files: map[string]string{}}
	deals, gap := f.savedDeals(c, last.Deals)
	if len(deals) == 0 {
		return nil, cmp.Or(gap, fmt.Errorf("%s has no finished %s yet", path, f.kind.deal))
	}
	for i, games := range deals {
		for _, game := range games {
			saved.files[game.Session] = f.at(fmt.Sprintf(recordsFile, i+1))
		}
	}
	r := summarize(c, deals)
	r.RulesVersion, r.TokensSpent, r.Stopped, r.gap = s.RulesVersion, last.TokensSpent, last.Stopped, gap
	if r.Deals == last.Deals && len(last.Players) == len(r.Players) { // A folder keeps no prices.
		for i, p := range last.Players {
			r.Players[i].Dollars = p.Dollars
		}
	}
	saved.result = r
	return saved, nil
}

func (f *folder) savedSettings() (s settings, _ error) {
	if _, err := load(f.at(f.kind.settingsFile()), &s); err != nil {
		return s, err
	}
	if s.Game == "" || s.TableSize < 1 || len(s.Players) < f.kind.fewestPlayers || len(s.Players) > maxPlayers {
		return s, damaged(f.at(f.kind.settingsFile()))
	}
	return s, nil
}

func (f *folder) configOf(games engine.Catalog, s settings, last lastRun) *Config {
	c := &Config{
		Games: games, Game: s.Game, Options: s.Options, Talk: s.Talk, TableSize: s.TableSize, Players: withFormat1Memories(s.Players),
		Exam: f.kind == anExam, score: last.Score, solver: last.Solver,
	}
	if game := games.Newest(s.Game); game != nil {
		c.score = cmp.Or(c.score, game.Info().Score)
		if reviewer, ok := game.(engine.Reviewer); ok {
			c.solver = cmp.Or(c.solver, reviewer.Solver().Bot)
		}
	}
	return c
}

// savedDeals reads the first count deals, or all if count is 0. If it stops short, gap says why.
func (f *folder) savedDeals(c *Config, count int) (deals [][]outcome, gap error) {
	for number := 1; count <= 0 || number <= count; number++ {
		path := f.at(fmt.Sprintf(dealFile, number))
		if !isThere(path) && count > 0 {
			return deals, fmt.Errorf("%s is missing", path)
		} else if !isThere(path) {
			break
		}
		games, err := c.loadDeal(path)
		if err != nil {
			return deals, err
		}
		c.restoreHabits(f.at(fmt.Sprintf(recordsFile, number)), games)
		deals = append(deals, games)
	}
	return deals, nil
}

// WriteReport writes the report with one page of its deals, from 1. It links each game to /sessions/ID.
func (s *Saved) WriteReport(w io.Writer, page int) error { return s.result.writePage(w, page, true) }

// FileOf returns the file that should hold a game's record, or "" if the report has no such game.
func (s *Saved) FileOf(session string) string { return s.files[session] }
