package viewer

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"sync"
)

// problemsKept bounds what a folder of the wrong files can print, or put on a page.
const problemsKept = 20

// findings is what has been found so far. Its lists only grow, so a copy stays true.
type findings struct {
	games        []*foundGame
	reports      []*report
	problems     []string
	moreProblems int
	isComplete   bool
}

// index is filled in the background, while pages wait for the part that they need.
type index struct {
	mu      sync.Mutex
	found   findings
	byID    map[string]*foundGame
	changed chan struct{} // Closed, and replaced, at each change.
}

func newIndex() *index { return &index{byID: map[string]*foundGame{}, changed: make(chan struct{})} }

func (x *index) change(apply func(*findings)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	apply(&x.found)
	close(x.changed)
	x.changed = make(chan struct{})
}

// waitUntil returns once isEnough holds, all is read, or the context ends.
func (x *index) waitUntil(ctx context.Context, isEnough func(findings) bool) findings {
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

func (x *index) soFar() findings {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.found
}

// game waits for a game to be found, and returns nil if it never is.
func (x *index) game(ctx context.Context, id string) *foundGame {
	x.waitUntil(ctx, func(findings) bool { return x.byID[id] != nil })
	return x.gameSoFar(id)
}

func (x *index) gameSoFar(id string) *foundGame {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.byID[id]
}

var usableID = regexp.MustCompile(`^[a-z0-9]{1,64}$`)

// add lists games, which a report may have had read already. A game whose id is
// taken, as a copy's is, gets an address of its own, since it may differ.
func (x *index) add(games []*foundGame, isListed bool) {
	x.change(func(f *findings) {
		for _, game := range games {
			if other := x.byID[game.ID]; !usableID.MatchString(game.ID) || (other != nil && other.location() != game.location()) {
				game.ID = fmt.Sprintf("%.12x", sha256.Sum256([]byte(game.location())))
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
	x.change(func(f *findings) {
		if isKept = len(f.problems) < problemsKept; isKept {
			f.problems = append(slices.Clip(f.problems), problem)
		} else {
			f.moreProblems++
		}
	})
	return isKept
}
