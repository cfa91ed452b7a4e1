package cli

import (
	"io"
	"strings"
	"testing"
)

func TestATerminalGetsNoControlsButTabsAndLineBreaks(t *testing.T) {
	var shown strings.Builder
	_, err := io.WriteString(withoutControls{&shown}, "a\x1b[2J\u009b\r\té\r\n")
	if want := "a\ufffd[2J\ufffd\ufffd\té\n"; err != nil || shown.String() != want {
		t.Errorf("got %q and %v, want %q", shown.String(), err, want)
	}
}
