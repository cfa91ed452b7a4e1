//go:build unix

package sam

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnotherModuleBuildsOurTemplateWithItsOwnFunctions(t *testing.T) {
	t.Parallel()
	parlor, dir := checkout(t), t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(root+"/localdev/example")))
	goMod := strings.Replace(string(read(t, dir+"/go.mod")), "=> ../..", "=> "+parlor, 1)
	write(t, dir, "go.mod", []byte(goMod))

	sam := tool(t, nowhere, "sam")
	build := exec.CommandContext(t.Context(), "make", "sam-build")
	build.Dir, build.Env = dir, append(sam.Env, "PATH="+filepath.Dir(sam.Path)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	run(t, build)

	built := map[string]bool{}
	for id := range functions(t) {
		bootstrap := filepath.Join(dir, ".aws-sam", "build", id, "bootstrap")
		checkBootstrap(t, bootstrap)
		info, err := buildinfo.ReadFile(bootstrap)
		must(t, err)
		if !strings.HasPrefix(info.Path, "example.com/mygames/functions/") || built[info.Path] {
			t.Errorf("%s was built from %s", id, info.Path)
		}
		built[info.Path] = true
	}
	if _, err := os.Stat(filepath.Join(parlor, ".aws-sam")); err == nil {
		t.Error("SAM wrote in Parlor's folder, which is read-only in the module cache")
	}
}
