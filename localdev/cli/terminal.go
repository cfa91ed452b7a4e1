package cli

import (
	"bytes"
	"io"
	"os"
	"unicode"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// withoutControls keeps players' text from commanding a terminal. Each write
// must hold whole characters.
type withoutControls struct{ w io.Writer }

func (c withoutControls) Write(text []byte) (int, error) {
	_, err := c.w.Write(bytes.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' {
			return unicode.ReplacementChar
		}
		return r
	}, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
	if err != nil {
		return 0, err
	}
	return len(text), nil
}
