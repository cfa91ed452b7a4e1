// Package jsonline writes JSON Lines that every reader splits in the same places.
// encoding/json leaves U+0085 bare, and Python's splitlines() ends a line there.
package jsonline

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// Marshal returns a value as one line, with its newline.
func Marshal(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return append(escape(data), '\n'), nil
}

// Write writes a value as one line.
func Write(w io.Writer, value any) error {
	line, err := Marshal(value)
	if err == nil {
		_, err = w.Write(line)
	}
	return err
}

// Escaping is a writer that escapes another encoder's lines as Marshal does. Each write
// must hold whole characters.
type Escaping struct{ io.Writer }

func (e Escaping) Write(lines []byte) (int, error) {
	if _, err := e.Writer.Write(escape(lines)); err != nil {
		return 0, err
	}
	return len(lines), nil
}

// needsEscape reports whether r is a control or a line break that JSON lets a string hold bare.
func needsEscape(r rune) bool { return (r >= 0x7f && r <= 0x9f) || r == '\u2028' || r == '\u2029' }

// escape escapes each character that needsEscape. It need not parse, as JSON has those
// only inside strings.
func escape(data []byte) []byte {
	if !bytes.ContainsFunc(data, needsEscape) {
		return data
	}
	var out bytes.Buffer
	for _, r := range string(data) {
		if needsEscape(r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.Bytes()
}
