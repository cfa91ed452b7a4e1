package interop

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/checkout"
)

const packageDir = repoRoot + "/client/python"

func runAll(commands ...[]string) error {
	for _, command := range commands {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	return nil
}

// installPackage makes an environment in dir, has pip install source there, and
// returns its python. No registry is needed: the environment starts with the pinned
// copies of what pyproject.toml asks for, and nothing else.
func installPackage(dir, source string) (string, error) {
	checkout.DependOnSources()
	pinned, err := standin.Tool("python")
	if err != nil {
		return "", err
	}
	const link = `import pathlib, sys, sysconfig
here, pinned = pathlib.Path(sysconfig.get_path("purelib")), sysconfig.get_path("purelib", vars={"base": sys.argv[1]})
for name in ["flit_core", "standardwebhooks", "websockets"]:
    for path in pathlib.Path(pinned).glob(name + "*"):
        (here / path.name).symlink_to(path)`
	fresh := filepath.Join(dir, "bin", "python")
	return fresh, runAll(
		[]string{pinned, "-m", "venv", "--without-pip", dir},
		[]string{fresh, "-c", link, filepath.Dir(filepath.Dir(pinned))},
		[]string{pinned, "-m", "pip", "--isolated", "--python", fresh, "install", "--no-index", "--no-build-isolation", "--no-cache-dir", source},
	)
}

var pythonWithPackage = sync.OnceValues(func() (string, error) {
	return installPackage(filepath.Join(scratch, "venv"), packageDir)
})

// withPackage runs a script where the package was installed from its path.
func withPackage(t *testing.T, env []string, script string, args ...string) *program {
	t.Helper()
	args = append([]string{"-B", "-W", "error", must(filepath.Abs(script))(t)}, args...)
	return start(t, env, must(pythonWithPackage())(t), args...)
}

// manualsPython returns the manual's blocks that use the package: an agent, a follower
// of invitations and a webhook's receiver.
func manualsPython(t *testing.T) (blocks []string) {
	_, manual, _ := strings.Cut(string(must(os.ReadFile(repoRoot+"/docs/agents/start.md"))(t)), "\n## Python\n")
	manual += string(must(os.ReadFile(repoRoot + "/docs/agents/push.md"))(t))
	for _, match := range regexp.MustCompile("(?s)```python\n(.+?)```").FindAllStringSubmatch(manual, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestThePackageInstallsFromItsPathAndLeavesNothingThere(t *testing.T) {
	t.Parallel()
	const isTyped = `import importlib.resources as r; assert (r.files("parlor_arena") / "py.typed").is_file()`
	start(t, nil, must(pythonWithPackage())(t), "-c", isTyped).finish(t)
	for _, pattern := range []string{"build", "dist", "*.egg-info", "*.dist-info"} {
		if left := must(filepath.Glob(filepath.Join(packageDir, pattern)))(t); left != nil {
			t.Errorf("building left %v", left)
		}
	}
}

func TestThePackageInstallsFromGitAndTheManualsAgentPlays(t *testing.T) {
	t.Parallel()
	repo := t.TempDir()
	if err := os.CopyFS(filepath.Join(repo, "client/python"), os.DirFS(packageDir)); err != nil {
		t.Fatal(err)
	}
	git := func(args ...string) {
		start(t, nil, "git", append([]string{"-C", repo, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).finish(t)
	}
	git("init")
	git("add", ".")
	git("commit", "-m", "Copy the package")
	python := must(installPackage(t.TempDir(), "git+file://"+repo+"#subdirectory=client/python"))(t)

	server := localServer(t, "open")
	var rivals errgroup.Group
	var table *client.Table
	for range 2 {
		rival := client.New(server, register(t, server))
		seat := rival.Table(must(rival.Queue(t.Context(), "lucky-hand"))(t).ID, "")
		rivals.Go(func() error {
			_, err := seat.Play(t.Context(), playDefault)
			return err
		})
		table = seat
	}
	output := start(t, []string{"PARLOR_URL=" + server}, python, "-B", "-c", manualsPython(t)[0]).finish(t)
	if err := rivals.Wait(); err != nil {
		t.Fatal(err)
	}
	wantPlayedOut(t, table)
	if !regexp.MustCompile(`(?s)Nova.*The game is over|The game is over.*Nova`).MatchString(output) {
		t.Errorf("it printed %s", output)
	}
}
