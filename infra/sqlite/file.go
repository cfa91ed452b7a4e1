package sqlite

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	applicationID = 0x50524c52 // "PRLR"
	schemaVersion = 1
	schema        = journalSchema + indexSchema + registrySchema

	lockPatience = 5 * time.Second
	smallestPage = 512
)

var errNotADatabase = errors.New("the file is not a SQLite database")

// openFile returns a pool of connections to a file that has our schema.
func openFile(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := create(path); err != nil {
		return nil, err
	}
	if err := inspect(path); err != nil {
		return nil, err
	}
	// A long log makes for few checkpoints, each of which copies a busy page once.
	// On macOS a plain fsync stops at the drive's cache. Other systems ignore fullfsync.
	db, err := connect(path, "rw", "synchronous(FULL)", "fullfsync(ON)", "checkpoint_fullfsync(ON)",
		"wal_autocheckpoint(4000)", "journal_size_limit(33554432)")
	if err != nil {
		return nil, err
	}
	if err := prepare(db); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

// creating keeps other stores of this process off a new file until we have
// closed it, since closing a file drops all the process's locks on it.
var creating sync.Mutex

// create makes an empty file that only its owner can read, if there is none.
// SQLite gives its log the same mode.
func create(path string) error {
	creating.Lock()
	defer creating.Unlock()
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	switch {
	case err == nil:
		return file.Close()
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(path))
	case !errors.Is(err, fs.ErrExist):
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder, not a file")
	case !info.Mode().IsRegular():
		return errNotADatabase
	case info.Size() == 0:
		return os.Chmod(path, 0o600)
	case info.Size() < smallestPage: // SQLite would overwrite a file of one byte.
		return errNotADatabase
	}
	return nil
}

func connect(path, mode string, pragmas ...string) (*sql.DB, error) {
	pragmas = append(pragmas, fmt.Sprintf("busy_timeout(%d)", lockPatience.Milliseconds()))
	return sql.Open("sqlite", fileURL(path, url.Values{"mode": {mode}, "_pragma": pragmas}.Encode()))
}

func fileURL(path, query string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query}
	return address.String()
}

// inspect refuses a file that is not ours, through a connection that cannot change it.
func inspect(path string) error {
	if err := refuseStaleLog(path); err != nil {
		return err
	}
	db, err := connect(path, "ro")
	if err != nil {
		return err
	}
	defer db.Close()
	reader := &conn{db: db}
	defer reader.release()
	_, err = isBlank(reader)
	switch codeOf(err) {
	case codes.SQLITE_NOTADB:
		return errNotADatabase
	case codes.SQLITE_READONLY: // A crash left work that only a writer can undo.
		return nil
	}
	return err
}

// isBlank tells a new database from one of ours, and refuses any other.
func isBlank(c *conn) (bool, error) {
	var owner, version, objects int
	_, err := c.first(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`, nil, &owner, &version, &objects)
	switch {
	case err != nil:
		return false, err
	case owner == 0 && version == 0 && objects == 0:
		return true, nil
	case owner != applicationID:
		return false, errors.New("it is another program's database, not Parlor's")
	case version > schemaVersion:
		return false, fmt.Errorf("it has format %d, but this Parlor knows only up to %d; use a newer Parlor", version, schemaVersion)
	}
	return false, nil
}

// prepare turns the log on and gives a new database its schema. Another process
// may be doing the same.
func prepare(db *sql.DB) error {
	writer := &conn{db: db}
	defer writer.release()
	blank, err := isBlank(writer)
	if err != nil {
		return err
	}
	if err := useLog(writer); err != nil || !blank {
		return err
	}
	return writer.transact("BEGIN IMMEDIATE", func() error {
		if blank, err := isBlank(writer); err != nil || !blank {
			return err
		}
		return writer.exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, schemaVersion))
	})
}

// useLog turns on the write-ahead log. It retries, because SQLite does not wait for this lock.
func useLog(writer *conn) error {
	for giveUp := time.Now().Add(lockPatience); ; time.Sleep(10 * time.Millisecond) {
		var mode string
		_, err := writer.first("PRAGMA journal_mode = WAL", nil, &mode)
		if err == nil && mode != "wal" {
			return errors.New("its file system cannot hold a write-ahead log")
		}
		if codeOf(err) != codes.SQLITE_BUSY || time.Now().After(giveUp) {
			return err
		}
	}
}

// codeOf returns an error's primary SQLite result code, or 0.
func codeOf(err error) int {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		return failure.Code() & 0xff
	}
	return 0
}
