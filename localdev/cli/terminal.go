package cli

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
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

// quoteIfUnsafe quotes a name with a line break or the like, which could pass for more output.
func quoteIfUnsafe(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// shellWord quotes a path that a shell would read as more than one plain word.
func shellWord(path string) string {
	if plainPath.MatchString(path) {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

var plainPath = regexp.MustCompile(`^[\w.:/-]+$`)
