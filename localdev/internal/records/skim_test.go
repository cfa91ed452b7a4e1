package records

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// skimmed gives "ok" for each record that is found and then reads whole, or else its fault.
func skimmed(t *testing.T, file string) (found []string) {
	t.Helper()
	text, err := NewText(strings.NewReader(file))
	if err != nil {
		return []string{err.Error()}
	}
	for next := range text.Skim() {
		if next.Err != nil {
			found = append(found, next.Err.Error())
			continue
		}
		record, err := text.ReadAt(next.Offset)
		must(t, err)
		must(t, Verify(catalog, record))
		if len(next.Record.Steps) > 0 || next.Record.Session.ID != record.Session.ID {
			t.Errorf("skimming record %d gave %s", next.Number, encode(t, next.Record))
		}
		found = append(found, "ok")
	}
	return found
}

func TestSkimmingFindsEverySoundRecordAndNamesTheRest(t *testing.T) {
	one := string(encode(t, play(t, "lucky-hand", 0, `{"session":{`).Record))
	var indented bytes.Buffer
	must(t, json.Indent(&indented, []byte("["+one+","+one+"]"), "", "  "))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(one + "\r\n" + one)
	must(t, err)
	for name, c := range map[string]struct {
		file string
		want []string
	}{
		"lines":         {one + "\n" + one + "\n", []string{"ok", "ok"}},
		"an array":      {indented.String(), []string{"ok", "ok"}},
		"UTF-16":        {wide, []string{"ok", "ok"}},
		"a mark":        {"\ufeff" + one, []string{"ok"}},
		"a torn end":    {one + "\n" + one[:len(one)/2], []string{"ok", "cut short"}},
		"a torn middle": {one + "\n" + one[:len(one)/2] + "\n" + one, []string{"ok", "not sound JSON", "ok"}},
		"a stray line":  {"Exporting...\n" + one, []string{"not sound JSON", "ok"}},
		"other JSON":    {`{"a":1}` + one, []string{"not a record", "ok"}},
		"nothing":       {" \n", []string{"empty"}},
		"gzip":          {"\x1f\x8b\x08", []string{"compressed"}},
	} {
		if got := skimmed(t, c.file); !slices.EqualFunc(got, c.want, strings.Contains) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
