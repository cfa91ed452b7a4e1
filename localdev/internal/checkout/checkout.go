// Package checkout is for tests whose subject is built from this repository by another process.
package checkout

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// BuildParlor puts the parlor command in a folder, and returns its path.
// It leaves out the debugger's tables, which take a third of the linker's time.
func BuildParlor(dir string) (string, error) {
	binary := filepath.Join(dir, "parlor")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "github.com/parlor/parlor/localdev/parlor")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build parlor: %w\n%s", err, output)
	}
	return binary, nil
}

// DependOnSources keeps go test from reusing a pass after a source changes. Go watches only what a
// test imports or opens, so this lists the sources. Call it from a test: TestMain is not watched.
var DependOnSources = sync.OnceFunc(func() {
	for _, name := range []string{"client", "docs", "engine", "functions", "infra", "localdev", "go.mod", "template.yaml", "README.md"} {
		_ = filepath.WalkDir(filepath.Join(root(), name), func(string, fs.DirEntry, error) error { return nil })
	}
})

func root() string {
	dir, _ := os.Getwd() // Each test runs in its package's folder.
	for dir != filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}
