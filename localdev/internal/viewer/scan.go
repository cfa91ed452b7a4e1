package viewer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/records"
	"github.com/parlor/parlor/localdev/match"
)

// mostSiblings is how many games a file may have for each to link to the others. A match's deal, which is one file, has no more.
const mostSiblings = 32

// scanner finds the games and reports in the sources. It reads no step.
type scanner struct {
	*index
	games engine.Catalog
	warn  func(problem string)

	seen int // Games, reports and problems.
}

func (s *scanner) scan(ctx context.Context, sources []source) {
	defer s.change(func(f *findings) { f.isComplete = true })
	for _, from := range sources {
		before, nothing := s.seen, records.ErrNotARecord
		if from.isFolder {
			s.scanFolder(ctx, from.path)
			nothing = errors.New("it holds no records in .json, .jsonl or .ndjson files")
		} else {
			s.scanFile(ctx, from)
		}
		if s.seen == before && ctx.Err() == nil {
			s.problem(from.path, nothing)
		}
	}
}

func (s *scanner) scanFolder(ctx context.Context, folder string) {
	// The separator makes the walk follow a folder that is itself a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, item fs.DirEntry, err error) error {
		switch path = filepath.Clean(path); {
		case err != nil:
			s.problem(path, withoutPath(err))
		case item.IsDir() && match.HasOnlyBookkeeping(path):
			return fs.SkipDir
		case item.IsDir() && match.IsFolder(path):
			s.seen++
			s.addReport(s.games, path)
		case !item.IsDir() && records.IsFileName(item.Name()) && !couldBlock(path):
			s.scanFile(ctx, source{path: path})
		}
		return ctx.Err()
	})
}

// couldBlock reports whether a path is a pipe or the like, which may never be written to.
func couldBlock(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func (s *scanner) scanFile(ctx context.Context, file source) {
	skim(ctx, file, s.problem, func(games []*foundGame) {
		s.seen += len(games)
		s.add(games, true)
	})
}

func (s *scanner) problem(location string, err error) {
	s.seen++
	if problem := location + ": " + err.Error(); s.addProblem(problem) {
		s.warn(problem)
	}
}

// skim passes on a file's games, a few at a time. It passes over JSON that is no record, such as a match's settings.
func skim(ctx context.Context, file source, problem func(location string, err error), add func([]*foundGame)) {
	var batch []*foundGame
	isSmall, namePlayers := true, match.NamerOf(file.path)
	err := file.read(func(text records.Text) error {
		for next := range text.Skim() {
			game := &foundGame{file: file, number: next.Number, offset: next.Offset}
			switch {
			case ctx.Err() != nil:
				return nil
			case next.Number == 0:
				return next.Err
			case errors.Is(next.Err, records.ErrNotARecord):
			case next.Err != nil:
				problem(game.location(), next.Err)
			case next.Record.Session == nil:
				problem(game.location(), errors.New(`it has no "session"`))
			case len(next.Record.Session.Seats) > engine.MaxSeats:
				problem(game.location(), fmt.Errorf("it has more than %d seats", engine.MaxSeats))
			default:
				namePlayers(next.Record)
				game.Summary, game.sessionID = next.Record.Session.Summary, next.Record.Session.ID
				if batch = append(batch, game); len(batch) > mostSiblings {
					add(batch)
					batch, isSmall = nil, false
				}
			}
		}
		return nil
	})
	if err != nil {
		problem(file.path, err)
	}
	if isSmall && len(batch) > 1 {
		for _, game := range batch {
			game.siblings = batch
		}
	}
	add(batch)
}
