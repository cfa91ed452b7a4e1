package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheDemoPlaysAGameToItsEnd(t *testing.T) {
	out, err := run(t, "demo")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Lucky Hand", "Abacus", "Bluster", "Clover", "finished"} {
		if !strings.Contains(out, want) {
			t.Errorf("the record lacks %q:\n%s", want, out)
		}
	}
}

func TestServeRefusesToStartAndNamesTheCause(t *testing.T) {
	for _, test := range []struct {
		access string
		args   []string
		want   string
	}{
		{access: "invite", want: "PARLOR_OPERATOR_KEY must be set"},
		{access: "closed", want: "open or invite"},
		{args: []string{"--store", "postgres:x"}, want: "--store must be"},
		{args: []string{"--store", "sqlite:" + filepath.Join(t.TempDir(), "missing", "x.db")}, want: "missing"},
		{args: []string{"--store", "memory", "--addr", "127.0.0.1:http-alt-x"}, want: "cannot listen"},
		{args: []string{"--log-level", "loud"}, want: "--log-level"},
	} {
		t.Setenv("PARLOR_OPERATOR_KEY", "")
		t.Setenv("PARLOR_ACCESS", test.access)
		if _, err := run(t, append([]string{"serve"}, test.args...)...); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("serve %v with access %q gave %v, want an error with %q", test.args, test.access, err, test.want)
		}
	}
}

// Its size stands for the time that a first build takes.
func TestTheBinaryStaysUnder50MB(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the binary")
	}
	binary := filepath.Join(t.TempDir(), "parlor")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../parlor").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	info, err := os.Stat(binary)
	if must(t, err); info.Size() >= 50e6 {
		t.Errorf("it has %d bytes", info.Size())
	}
}
