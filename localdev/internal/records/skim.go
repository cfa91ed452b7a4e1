package records

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parlor/parlor/client"
)

// Text is a file of records, in any form that Read takes, that can be read from any record on.
type Text struct{ utf8 io.ReaderAt }

// NewText wraps a file, and returns an error if it is compressed. It reads the whole into
// memory only if it is in UTF-16.
func NewText(file io.ReaderAt) (Text, error) {
	start := make([]byte, 3)
	if _, err := file.ReadAt(start, 0); err != nil && !errors.Is(err, io.EOF) {
		return Text{}, err
	}
	switch whole := (Text{file}); {
	case bytes.HasPrefix(start, gzipMagic):
		return Text{}, errCompressed
	case string(start) == "\ufeff":
		return Text{whole.from(int64(len(start)))}, nil
	case start[0] >= 0xfe: // No UTF-8 has these, and UTF-16's marks do.
		decoded, err := io.ReadAll(transform.NewReader(whole.from(0), unicode.BOMOverride(transform.Nop)))
		return Text{bytes.NewReader(decoded)}, err
	default:
		return whole, nil
	}
}

func (t Text) from(offset int64) *io.SectionReader {
	return io.NewSectionReader(t.utf8, offset, math.MaxInt64-offset)
}

// Skimmed is a record without its steps, or else why it cannot be read, and where it is.
type Skimmed struct {
	Number int // From 1.
	Offset int64
	Record *client.Record
	Err    error
}

// Skim finds each record, several times faster than Read. After broken JSON it
// goes on from whatever next looks like the start of one.
func (t Text) Skim() iter.Seq[Skimmed] {
	return func(yield func(Skimmed) bool) {
		offset, more := t.nextValue(0)
		if !more {
			yield(Skimmed{Err: errEmpty})
		}
		for number := 1; more; number++ {
			found, next := Skimmed{Number: number, Offset: offset}, t.readerAt(offset)
			next.skipsSteps = true
			if err := next.read(); err != nil {
				found.Err = brokenJSON(err)
				offset, more = t.nextRecord(offset + 1)
			} else {
				found.Record, found.Err = next.result()
				offset, more = t.nextValue(offset + next.decoder.InputOffset())
			}
			if !yield(found) {
				return
			}
		}
	}
}

// ReadAt reads the whole of a record that Skim has found.
func (t Text) ReadAt(offset int64) (*client.Record, error) {
	next := t.readerAt(offset)
	if err := next.read(); err != nil {
		return nil, brokenJSON(err)
	}
	return next.result()
}

func (t Text) readerAt(offset int64) *recordReader {
	input := &limitedReader{Reader: bufio.NewReader(t.from(offset))}
	return &recordReader{decoder: jsontext.NewDecoder(input), input: input, partBytes: maxPartBytes}
}

func brokenJSON(err error) error {
	switch {
	case errors.Is(err, errTooLarge):
		return errTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("it is cut short")
	}
	return fmt.Errorf("it is not sound JSON: %s", printable(strings.TrimPrefix(err.Error(), "jsontext: ")))
}

// nextValue returns the offset of the next value, past the spaces, commas and brackets
// between records. It reports false at the end of the file.
func (t Text) nextValue(offset int64) (int64, bool) {
	for text := bufio.NewReaderSize(t.from(offset), 64); ; offset++ {
		if next, err := text.ReadByte(); err != nil || strings.IndexByte(" \t\r\n[,]", next) < 0 {
			return offset, err == nil
		}
	}
}

// recordStart matches the start of a record. It cannot match inside a string, where its
// quotation marks would be escaped.
var recordStart = regexp.MustCompile(`\{\s*("session"\s*:\s*\{|"played_by"\s*:)`)

func (t Text) nextRecord(offset int64) (int64, bool) {
	span := recordStart.FindReaderIndex(bufio.NewReader(t.from(offset)))
	if span == nil {
		return 0, false
	}
	return offset + int64(span[0]), true
}
