package match

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func fileOf(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func FuzzAPlayersFileMeansWhatItsCleanFormDoesOrIsRefusedByName(f *testing.F) {
	for _, text := range []string{
		`[{"name":"a","seat":"bot:odds"},{"model":"m","temperature":0.7,"max_reply_tokens":9}]`, "\uFEFF" + `{"players":[{"seat":"x"}]}`,
		`[{"key":"k"}]`, `[{"temperature":"hot"}]`, "\xff\xfe[\x00{\x00}\x00]\x00", "[",
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		path := fileOf(t, data)
		field, err := ReadPlayers(path)
		if err != nil {
			if text := err.Error(); !strings.Contains(text, path) || printable(text) != text {
				t.Fatalf("the error is %q", text)
			}
			return
		}
		clean, _ := json.Marshal(field)
		if again, err := ReadPlayers(fileOf(t, clean)); err != nil || len(field) == 0 || asJSON(field) != asJSON(again) {
			t.Fatalf("%s is read as %+v, %v", clean, again, err)
		}
	})
}

func FuzzASavedFileIsReadOrRefusedByName(f *testing.F) {
	for _, text := range []string{`{"version":1,"data":"seed"}`, `{"version":1,"data":[{"scores":[1,2]}]}`, `{"version":1,"data":{"game":"x"}}`, `{"version":2}`, " seed\n", ""} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		path := fileOf(t, data)
		seed, err := ReadSeed(path)
		if (seed == "") == (err == nil) {
			t.Fatalf("the seed is %q, with %v", seed, err)
		}
		wantLoadedOrRefused[settings](t, path, data)
		wantLoadedOrRefused[[]outcome](t, path, data)
		wantLoadedOrRefused[played](t, path, data)
	})
}

func wantLoadedOrRefused[T any](t *testing.T, path string, data []byte) {
	var value, untouched T
	var header struct{ Version int }
	_ = json.Unmarshal(data, &header)
	found, err := load(path, &value)
	if found == (err != nil) || found && (header.Version < 1 || header.Version > formatOf(value)) {
		t.Fatalf("format %d as %T gives %t, %v", header.Version, value, found, err)
	}
	if err != nil && (!strings.Contains(err.Error(), path) || !reflect.DeepEqual(value, untouched)) {
		t.Fatalf("%v leaves %+v", err, value)
	}
}
