package viewer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/parlor/parlor/localdev/internal/records"
	"github.com/parlor/parlor/localdev/match"
)

const standardInput = "standard input"

// source is a file or a folder, or else what was read from a pipe, which cannot be read twice.
type source struct {
	path     string
	isFolder bool
	piped    *bytes.Reader
}

// sourceOf takes any of a match's own files, such as its report, for the folder.
func sourceOf(arg string, stdin io.Reader) (source, error) {
	if arg == "-" {
		return readPipe(standardInput, stdin)
	}
	info, err := os.Stat(arg)
	switch name := filepath.Base(arg); {
	case err != nil && strings.Contains(arg, "://"):
		return source{}, errors.New("view reads files, not addresses: open a record's address in a browser, or save it with parlor export")
	case err != nil:
		return source{}, fmt.Errorf("cannot read %s: %w", arg, withoutPath(err))
	case info.IsDir():
		return source{path: filepath.Clean(arg), isFolder: true}, nil
	case (name == "report.html" || name == "result.json" || name == "match.json" || name == "exam.json") && match.IsFolder(filepath.Dir(arg)):
		return source{path: filepath.Dir(arg), isFolder: true}, nil
	case info.Mode().IsRegular():
		return source{path: filepath.Clean(arg)}, nil
	}
	pipe, err := os.Open(arg)
	if err != nil {
		return source{}, fmt.Errorf("cannot read %s: %w", arg, withoutPath(err))
	}
	defer pipe.Close()
	return readPipe(arg, pipe)
}

func readPipe(name string, pipe io.Reader) (source, error) {
	data, err := io.ReadAll(io.LimitReader(pipe, records.MaxBytes+1))
	if len(data) > records.MaxBytes {
		err = fmt.Errorf("it is over %d MiB, so save it to a file", records.MaxBytes>>20)
	}
	if err != nil {
		return source{}, fmt.Errorf("cannot read %s: %w", name, withoutPath(err))
	}
	return source{path: name, piped: bytes.NewReader(data)}, nil
}

// read calls use with the file's text, and then closes the file.
func (s source) read(use func(records.Text) error) error {
	var file io.ReaderAt = s.piped
	if s.piped == nil {
		opened, err := os.Open(s.path)
		if err != nil {
			return withoutPath(err)
		}
		defer opened.Close()
		file = opened
	}
	text, err := records.NewText(file)
	if err != nil {
		return withoutPath(err)
	}
	return use(text)
}

// withoutPath leaves out the path, which the caller gives in its own words.
func withoutPath(err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		return onPath.Err
	}
	return err
}
