package viewer

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/parlor/parlor/engine"
)

// problemsKept bounds what a folder of the wrong files can print, or put on a page.
const problemsKept = 20

// entry is a game that has been found, and where.
type entry struct {
	// Summary's ID is the game's address here, and sessionID what its record says.
	engine.Summary
	sessionID string

	file   source
	number int
	offset int64

	// inFile has all the games of its file, if they are few enough to be offered.
	inFile []*entry
}

func (e *entry) place() string { return fmt.Sprintf("%s, record %d", e.file.path, e.number) }

// found is what has been found so far. Its lists only grow, so a copy stays true.
type found struct {
	games        []*entry
	reports      []*report
	problems     []string
	moreProblems int
	isComplete   bool
}

// index is filled in the background, while pages wait for the part that they need.
type index struct {
	mu      sync.Mutex
	found   found
	byID    map[string]*entry
	changed chan struct{} // Closed, and replaced, at each change.
}

func newIndex() *index { return &index{byID: map[string]*entry{}, changed: make(chan struct{})} }

func (x *index) change(apply func(*found)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	apply(&x.found)
	close(x.changed)
	x.changed = make(chan struct{})
}

// until returns once isEnough holds, all is read, or the context ends.
func (x *index) until(ctx context.Context, isEnough func(found) bool) found {
	for {
		x.mu.Lock()
		now, changed, isDone := x.found, x.changed, x.found.isComplete || isEnough(x.found)
		x.mu.Unlock()
		if isDone || ctx.Err() != nil {
			return now
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// game waits for a game to be found, and returns nil if it never is.
func (x *index) game(ctx context.Context, id string) *entry {
	x.until(ctx, func(found) bool { return x.byID[id] != nil })
	return x.gameSoFar(id)
}

func (x *index) gameSoFar(id string) *entry {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.byID[id]
}

var usableID = regexp.MustCompile(`^[a-z0-9]{1,64}$`)

// add lists games, which a report may have had read already. A game whose id is
// taken, as a copy's is, gets an address of its own, since it may differ.
func (x *index) add(games []*entry, isListed bool) {
	x.change(func(f *found) {
		for _, game := range games {
			if other := x.byID[game.ID]; !usableID.MatchString(game.ID) || (other != nil && other.place() != game.place()) {
				game.ID = fmt.Sprintf("%.12x", sha256.Sum256([]byte(game.place())))
			}
			x.byID[game.ID] = game
		}
		if isListed {
			f.games = append(f.games, games...)
		}
	})
}

// addProblem reports whether the problem is among those that are shown.
func (x *index) addProblem(problem string) (isKept bool) {
	x.change(func(f *found) {
		if isKept = len(f.problems) < problemsKept; isKept {
			f.problems = append(slices.Clip(f.problems), problem)
		} else {
			f.moreProblems++
		}
	})
	return isKept
}
