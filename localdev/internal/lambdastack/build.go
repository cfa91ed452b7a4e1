package lambdastack

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"
)

// Binaries is a folder with a bootstrap for each function. Stacks may share it.
type Binaries string

// Path returns where a function's bootstrap is.
func (b Binaries) Path(f *Function) string { return filepath.Join(string(b), f.ID, "bootstrap") }

// Remove deletes the folder.
func (b Binaries) Remove() { _ = os.RemoveAll(string(b)) }

// Build compiles the template's functions as they are deployed, but for this
// machine's processor, into a temporary folder that the caller must remove.
func Build(t *Template) (Binaries, error) {
	dir, err := os.MkdirTemp("", "parlor-stack-")
	if err != nil {
		return "", err
	}
	if err := compile(t, dir); err != nil {
		Binaries(dir).Remove()
		return "", err
	}
	return Binaries(dir), nil
}

// compile builds in a folder that lasts, where Go links only what has changed, and copies from there.
func compile(t *Template, dir string) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	built := filepath.Join(cache, "parlor", "functions")
	if err := os.MkdirAll(built, 0o755); err != nil {
		return err
	}
	lock := flock.New(built + ".lock") // Another checkout may be building other sources there.
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()

	args := []string{"build", "-trimpath", "-buildvcs=false", "-tags", "lambda.norpc", "-ldflags", "-s -w", "-o", built + string(filepath.Separator)}
	for _, f := range t.Functions {
		args = append(args, f.Package)
	}
	cmd := exec.Command("go", args...)
	cmd.Dir = t.Root
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOTMPDIR="+built) // So a program arrives whole, by a rename.
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build the functions: %w\n%s", err, output)
	}
	for _, f := range t.Functions {
		if err := copyProgram(filepath.Join(built, path.Base(f.Package)), Binaries(dir).Path(f)); err != nil {
			return err
		}
	}
	return nil
}

func copyProgram(from, to string) error {
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	// A child forked now would hold the file open for writing, and Linux would refuse to run it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(to, program, 0o755)
}
