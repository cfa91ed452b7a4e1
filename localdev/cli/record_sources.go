package cli

import (
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parlor/parlor/client"
	"github.com/parlor/parlor/engine"
	"github.com/parlor/parlor/localdev/internal/contact"
	"github.com/parlor/parlor/localdev/internal/records"
	"github.com/parlor/parlor/localdev/match"
)

const recordSourcesHelp = `Give the URL of a record's page, its record.txt or its session in the API, or a file,
a folder, or - for standard input. A file holds one record or many: as JSON Lines,
indented or in an array, and in UTF-8 or in UTF-16 with a byte-order mark. In a
folder and those below it, every .json, .jsonl and .ndjson file is read, and JSON
with neither session nor steps is passed over.

A record is refused if a step lacks its seq, at or kind, if it is over 1 GiB or
1,000,000 steps, or if its session or one step is over 16 MiB or 100,000 values.`

// foundRecord is a record, or else why none could be read, and where it was sought.
type foundRecord struct {
	source string
	record *client.Record
	err    error
}

func (f foundRecord) String() string {
	if f.record == nil || f.record.Session == nil {
		return f.source
	}
	return f.source + ", session " + engine.Quote(f.record.Session.ID)
}

// findRecords yields at least one record, or error, for each argument.
func findRecords(cmd *cobra.Command, args []string) iter.Seq[foundRecord] {
	return func(yield func(foundRecord) bool) {
		for _, arg := range args {
			var more bool
			switch info, err := os.Stat(arg); {
			case arg == "-":
				more = readRecords("standard input", cmd.InOrStdin(), yield)
			case err == nil && info.IsDir():
				more = readRecordFolder(arg, yield)
			case err != nil && strings.Contains(arg, "://"):
				more = yield(fetchRecord(cmd, arg))
			default:
				more = readRecordFile(arg, yield)
			}
			if !more {
				return
			}
		}
	}
}

func fetchRecord(cmd *cobra.Command, address string) foundRecord {
	base, id, ok := splitSessionURL(address)
	if !ok {
		return foundRecord{source: quoteIfUnsafe(address), err: errors.New("a record's URL is like http://127.0.0.1:8080/sessions/ID")}
	}
	server := client.New(base, "")
	server.Patience = contact.FirstPatience
	record, err := server.Table(id, "").Record(cmd.Context())
	if err != nil {
		return foundRecord{source: quoteIfUnsafe(base + "/sessions/" + id), err: errors.New(quoteIfUnsafe(err.Error()))}
	}
	return foundRecord{source: quoteIfUnsafe(base), record: record}
}

// readRecordFolder passes over JSON that holds no record, such as a match's settings.
func readRecordFolder(folder string, yield func(foundRecord) bool) bool {
	more, count := true, 0
	onlyRecords := func(found foundRecord) bool {
		if errors.Is(found.err, records.ErrNotARecord) {
			return true
		}
		count++
		return yield(found)
	}
	// The separator makes the walk follow a folder that is itself a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			more = onlyRecords(foundRecord{source: quoteIfUnsafe(path), err: err})
		} else if !entry.IsDir() && records.IsFileName(entry.Name()) {
			more = readRecordFile(path, onlyRecords)
		}
		if !more {
			return fs.SkipAll
		}
		return nil
	})
	if count == 0 {
		return yield(foundRecord{source: quoteIfUnsafe(folder), err: errors.New("it holds no records in .json, .jsonl or .ndjson files")})
	}
	return more
}

func readRecordFile(path string, yield func(foundRecord) bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return yield(foundRecord{source: quoteIfUnsafe(path), err: errors.Unwrap(err)})
	}
	defer file.Close()
	namePlayers := match.NamerOf(path)
	return readRecords(quoteIfUnsafe(path), file, func(found foundRecord) bool {
		namePlayers(found.record)
		return yield(found)
	})
}

func readRecords(source string, r io.Reader, yield func(foundRecord) bool) bool {
	for record, err := range records.Read(r) {
		if !yield(foundRecord{source, record, err}) {
			return false
		}
	}
	return true
}
