package games_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/engine/games"
)

// source leaves out what else a clone may hold, such as a match's folder.
var source = regexp.MustCompile(`^(client|engine|functions|infra|localdev)/.*\.(go|js|css|html|txt|json|py|yaml)$|^template\.yaml$`)

// mayNameAGame matches the games, tests and benchmarks' workloads.
var mayNameAGame = regexp.MustCompile(`^(engine/games|localdev/bench|localdev/example)/|_test\.go$|/testdata/`)

// releasedExamples name the first game in the API's reference, and as a flag's default.
var releasedExamples = []string{
	"engine/spec.go", "functions/api/create_session.go", "functions/api/lobby.go", "functions/api/params.go",
	"functions/api/tournaments.go", "functions/api/openapi.json", "client/python/agent.py",
}

func TestNoCodeOutsideTheGamesNamesOne(t *testing.T) {
	repo, read := os.DirFS("../.."), 0
	err := fs.WalkDir(repo, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !source.MatchString(name) || mayNameAGame.MatchString(name) {
			return err
		}
		data, err := fs.ReadFile(repo, name)
		read++
		text := strings.ToLower(string(data))
		for i, game := range games.All() {
			info := game.Info()
			isNamed := strings.Contains(text, info.ID) || strings.Contains(text, strings.ToLower(info.Title))
			if isNamed && (i > 0 || !slices.Contains(releasedExamples, name)) {
				t.Errorf("%s names %s", name, info.Title)
			}
		}
		return err
	})
	if err != nil || read < 100 {
		t.Fatalf("%d files were read: %v", read, err)
	}
}
