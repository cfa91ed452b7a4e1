package lambdastack

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestABuildRunsItsOwnSourcesThoughOthersAreBuiltAfterIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds programs")
	}
	function := &Function{ID: "GreetFunction", Package: "./greet"}
	template := &Template{Root: t.TempDir(), Functions: []*Function{function}}
	if err := os.Mkdir(filepath.Join(template.Root, "greet"), 0o755); err != nil {
		t.Fatal(err)
	}
	builds := map[Binaries]string{}
	for _, greeting := range []string{"hello", "hello", "goodbye"} {
		for name, text := range map[string]string{
			"go.mod":        "module example.com/greeter\n",
			"greet/main.go": "package main\nfunc main() { print(`" + greeting + "`) }\n",
		} {
			if err := os.WriteFile(filepath.Join(template.Root, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		binaries, err := Build(template)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(binaries.Remove)
		builds[binaries] = greeting
	}
	for binaries, want := range builds {
		if got, err := exec.Command(binaries.Path(function)).CombinedOutput(); err != nil || string(got) != want {
			t.Errorf("it printed %q, with the error %v, want %q", got, err, want)
		}
	}
}
