package records

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/parlor/parlor/client"
)

// ErrNotARecord marks sound JSON that has neither a session nor steps.
var ErrNotARecord = errors.New(`it is not a record, which has a "session" and "steps" as parlor export writes them`)

var (
	errEmpty      = errors.New("it is empty")
	errCompressed = errors.New("it is compressed: pipe it through zcat")
	gzipMagic     = []byte{0x1f, 0x8b}
)

// IsFileName reports whether a file that is found in a folder should be read for records.
func IsFileName(name string) bool {
	return !strings.HasPrefix(name, ".") && slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(name)))
}

// Read yields the records in JSON Lines, one at a time. It also takes them
// indented, in a JSON array, and in UTF-16, as jq and PowerShell save them.
// After a record with a bad field it goes on; after broken or oversized JSON it stops.
func Read(r io.Reader) iter.Seq2[*client.Record, error] { return readInParts(r, maxPartBytes) }

func readInParts(r io.Reader, partBytes int64) iter.Seq2[*client.Record, error] {
	return func(yield func(*client.Record, error) bool) {
		text := bufio.NewReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		if magic, _ := text.Peek(2); bytes.Equal(magic, gzipMagic) {
			yield(nil, errCompressed)
			return
		}
		input := &limitedReader{Reader: text}
		// This decoder refuses a repeated key, which two readers could take differently.
		decoder := jsontext.NewDecoder(input)
		for count := 1; ; count++ {
			next := recordReader{decoder: decoder, input: input, start: decoder.InputOffset(), partBytes: partBytes}
			switch err := next.read(); {
			case errors.Is(err, io.EOF) && count == 1:
				yield(nil, errEmpty)
				return
			case errors.Is(err, io.EOF):
				return
			case errors.Is(err, errTooLarge):
				yield(nil, fmt.Errorf("record %d: %w", count, errTooLarge))
				return
			case err != nil:
				yield(nil, fmt.Errorf("record %d is not sound JSON, so reading stopped there: %s", count, printable(err.Error())))
				return
			}
			record, err := next.result()
			if err != nil {
				err = fmt.Errorf("record %d: %w", count, err)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}
