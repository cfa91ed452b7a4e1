package lambdastack

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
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

func compile(t *Template, dir string) error {
	args := []string{"build", "-trimpath", "-buildvcs=false", "-tags", "lambda.norpc", "-ldflags", "-s -w", "-o", dir + string(filepath.Separator)}
	for _, f := range t.Functions {
		args = append(args, f.Package)
	}
	cmd := exec.Command("go", args...)
	cmd.Dir = t.Root
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build the functions: %w\n%s", err, output)
	}
	for _, f := range t.Functions {
		bootstrap := Binaries(dir).Path(f)
		if err := os.MkdirAll(filepath.Dir(bootstrap), 0o755); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(dir, path.Base(f.Package)), bootstrap); err != nil {
			return err
		}
	}
	return nil
}
