package match

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/parlor/parlor/localdev/internal/jsonline"
)

// formatVersion covers the files, and the schedule that a seed gives.
const formatVersion = 1

// formatOf returns the newest format of a file's contents. Settings are at 2,
// since a release that knows only 1 would resume a model without its memory.
func formatOf(contents any) int {
	if _, ok := contents.(settings); ok {
		return 2
	}
	return formatVersion
}

const (
	spentFile   = "tokens.json"
	seedFile    = "private/seed.json"
	dealFile    = "deals/%06d.json"
	recordsFile = "games/%06d.jsonl"
	gameFile    = "private/%06d-%d.json"
	partsFolder = "private/parts"
)

// folder keeps a match on disk. A nil folder keeps nothing.
type folder struct {
	path string
	kind kind
	lock *flock.Flock
}

// stored is a file's contents, with their format.
type stored[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

// lockFolder makes the folder if it is new, and locks it. It returns an error if the
// folder holds another kind of run or other files, or is in use.
func lockFolder(path string, k kind) (*folder, error) {
	f := &folder{path: path, kind: k, lock: flock.New(filepath.Join(path, ".lock"))}
	if err := f.checkKind(); err != nil {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(path, 0o755), f.checkIsOurs()); err != nil {
		return nil, fmt.Errorf("cannot keep the %s in %s: %w", k.name, path, err)
	}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	} else if !locked {
		return nil, fmt.Errorf("another %s is running in %s", k.name, path)
	}
	return f, nil
}

// checkKind returns an error if a match is given an exam's folder, or an exam a match's.
func (f *folder) checkKind() error {
	for _, other := range []kind{aMatch, anExam} {
		if _, err := os.Stat(f.at(other.settingsFile())); err == nil && other != f.kind {
			return fmt.Errorf("%s holds %s, not %s; resume it with parlor %s, or choose another --out", f.path, other.withArticle, f.kind.withArticle, other.name)
		}
	}
	return nil
}

// checkIsOurs returns an error if the folder has no settings, and yet has files that a run
// would write over.
func (f *folder) checkIsOurs() error {
	if _, err := os.Stat(f.at(f.kind.settingsFile())); err == nil {
		return nil
	}
	entries, _ := os.ReadDir(f.path) // Whatever stops this also stops the first write.
	for _, entry := range entries {
		if name := entry.Name(); name == spentFile || name == "deals" || name == "games" || name == "result.json" || name == "report.html" {
			return fmt.Errorf("it has a %s but no %s; choose another folder", name, f.kind.settingsFile())
		}
	}
	return nil
}

func (f *folder) unlock() {
	if f != nil {
		_ = f.lock.Unlock() // The lock ends with the process in any case.
	}
}

func (f *folder) at(name string) string { return filepath.Join(f.path, filepath.FromSlash(name)) }

// begin clears away half-written files and, in a new folder, saves the seed and the
// settings. The seed comes first, so that a folder with settings always has one.
func (f *folder) begin(s settings, seed string) error {
	if f == nil {
		return nil
	}
	err := errors.Join(os.RemoveAll(f.at(partsFolder)), os.MkdirAll(f.at(partsFolder), 0o700))
	if _, missing := os.Stat(f.at(f.kind.settingsFile())); err != nil || missing == nil {
		return err
	}
	if err := f.save(seedFile, seed); err != nil {
		return err
	}
	return f.save(f.kind.settingsFile(), s)
}

func (f *folder) saveSpent(tokens int) error { return f.save(spentFile, tokens) }

func (f *folder) saveGame(number, rotation int, game *played) error {
	return f.save(fmt.Sprintf(gameFile, number, rotation), game)
}

// saveDeal saves a finished deal, and removes its games' own files. The outcomes are
// written after the records, since they mark the deal as done.
func (f *folder) saveDeal(number int, games []*played, outcomes []outcome) error {
	if f == nil {
		return nil
	}
	var lines bytes.Buffer
	for _, game := range games {
		if err := jsonline.Write(&lines, game.Record); err != nil {
			return err
		}
	}
	if err := f.write(fmt.Sprintf(recordsFile, number), lines.Bytes()); err != nil {
		return err
	}
	if err := f.save(fmt.Sprintf(dealFile, number), outcomes); err != nil {
		return err
	}
	for rotation := range games {
		_ = os.Remove(f.at(fmt.Sprintf(gameFile, number, rotation))) // One left behind is never read.
	}
	return nil
}

func (f *folder) saveResult(result *Result) error {
	if f == nil {
		return nil
	}
	var page, data bytes.Buffer
	if err := errors.Join(writeReport(&page, result), result.WriteJSON(&data)); err != nil {
		return err
	}
	return errors.Join(f.write("report.html", page.Bytes()), f.write("result.json", data.Bytes()))
}

func (f *folder) save(name string, value any) error {
	if f == nil {
		return nil
	}
	data, err := jsonline.Marshal(stored[any]{Version: formatOf(value), Data: value})
	if err != nil {
		return err
	}
	return f.write(name, data)
}

// write replaces a file whole, or not at all.
func (f *folder) write(name string, data []byte) error {
	part, err := os.CreateTemp(f.at(partsFolder), "")
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", f.at(name), err)
	}
	if !strings.HasPrefix(name, "private/") {
		_ = part.Chmod(0o644) // Some file systems have no modes.
	}
	_, err = part.Write(data)
	if err = errors.Join(err, part.Sync(), part.Close(), os.MkdirAll(filepath.Dir(f.at(name)), 0o755)); err == nil {
		err = os.Rename(part.Name(), f.at(name))
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", f.at(name), err)
	}
	return nil
}
