package promises

import (
	"errors"
	"flag"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	add  = flag.String("add", "", "add what is in no list to this file of testdata")
	tree = flag.String("tree", "../../..", "the copy of the repository to read")
)

const (
	firstList = "first-release.txt"
	addedList = "added.txt"
)

func TestWhatIsPublicIsWhatWasPromised(t *testing.T) {
	packages := publicPackages(t, *tree)
	public, without := readPublic(t, *tree, packages), aliasesIn(packages...).without
	if *add != "" {
		lines := slices.Concat(readList(t, *add), without(public, readList(t, firstList), readList(t, addedList)))
		slices.Sort(lines)
		check(t, os.WriteFile(filepath.Join("testdata", *add), []byte(strings.Join(lines, "\n")+"\n"), 0o644))
	}
	first, added := readList(t, firstList), readList(t, addedList)
	if len(first) == 0 {
		t.Fatalf("testdata/%s is missing", firstList)
	}
	if gone := without(slices.Concat(first, added), public); len(gone) > 0 {
		t.Errorf("These have gone or changed:\n\n%s\n\nPut each back, and give the new form a new name; a new method needs a new interface. "+
			"Only if a line of testdata/%s was never released may you delete it.", strings.Join(gone, "\n"), addedList)
	}
	t.Run("and all of it is listed", func(t *testing.T) {
		if added == nil {
			t.Skipf("-add %s begins the list", addedList)
		}
		if unlisted := without(public, first, added); len(unlisted) > 0 {
			t.Errorf("These are new:\n\n%s\n\nHide any that users do not need, and promise the rest with\n\n\tgo test ./localdev/e2e/promises -add %s",
				strings.Join(unlisted, "\n"), addedList)
		}
	})
}

// readPublic lists all that a copy of the repository offers its users, in order.
func readPublic(t *testing.T, root string, packages []*types.Package) []string {
	parlor := buildParlor(t, root)
	lines := slices.Concat(
		commandLines("parlor", helpOf(t, parlor)),
		toolLines(t, parlor),
		apiLines(t, readFile(t, root, "functions/api/openapi.json")),
		templateLines(t, readFile(t, root, "template.yaml")),
	)
	for _, pkg := range packages {
		lines = append(lines, goLines(pkg)...)
	}
	for _, source := range readSources(t, root, ".go", "client", "engine", "functions", "infra", "localdev") {
		lines = append(lines, variableLines(source)...)
	}
	for _, source := range readSources(t, root, ".go", "functions/web") {
		lines = append(lines, pageLines(source)...)
	}
	lines = append(lines, pythonLines(strings.Join(readSources(t, root, ".py", "client/python/parlor_arena"), "\n"))...)
	slices.Sort(lines)
	return slices.Compact(lines)
}

// readSources leaves out tests. Reading the code also keeps go test from reusing a pass after it changes.
func readSources(t *testing.T, root, extension string, folders ...string) (sources []string) {
	for _, folder := range folders {
		err := filepath.WalkDir(filepath.Join(root, folder), func(path string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(path, extension) && !strings.HasSuffix(path, "_test.go") {
				sources = append(sources, string(readFile(t, path)))
			}
			return err
		})
		if !errors.Is(err, fs.ErrNotExist) { // What the folder held is then reported as gone.
			check(t, err)
		}
	}
	return sources
}

func readList(t *testing.T, name string) []string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	check(t, err)
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

func readFile(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
