package released

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var write = flag.String("write", "", "add a folder of this name to testdata")

func TestWriteAFixture(t *testing.T) {
	if *write == "" {
		t.Skip("-write names the fixture to add")
	}
	draft := t.TempDir()
	save := func(name string, data []byte) { check(t, os.WriteFile(filepath.Join(draft, name), data, 0o644)) }
	for _, d := range durables {
		store, dump := d.open(t, nil)
		s := &stage{manifest: manifest{Now: time.Date(2026, time.December, 1, 12, 0, 0, 0, time.UTC)}}
		if d.name == "dynamodb" {
			s.Limits = "keys=1/d,tables=1"
		}
		s.host = newHost(t, store, s.manifest)
		s.setUp()
		data, err := json.Marshal(s.manifest)
		check(t, err)
		save(d.name+".json", []byte(strings.NewReplacer(`{"Path"`, "\n"+`{"Path"`, `{"Method"`, "\n"+`{"Method"`).Replace(string(data))+"\n"))
		if d.name == "sqlite" {
			save("export.jsonl", s.export())
			save("export.csv", csvOf(t, readRecords(t, filepath.Join(draft, "export.jsonl"))))
		}
		save(d.file, dump())
	}
	writeFolders(t, draft)

	folder := filepath.Join("testdata", *write)
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatalf("a released fixture is never written again: %v", err)
	}
	check(t, os.CopyFS(folder, os.DirFS(draft)))
}
