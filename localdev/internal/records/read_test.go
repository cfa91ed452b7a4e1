package records

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// verifyAll returns how many of a file's records pass, and what is wrong with the rest.
func verifyAll(text string) (passed int, faults string) {
	for record, err := range Read(strings.NewReader(text)) {
		if err == nil {
			err = Verify(catalog, record)
		}
		if err != nil {
			faults += err.Error() + "\n"
		} else {
			passed++
		}
	}
	return passed, faults
}

// The file stands for the records that users have kept. Add to it, but never
// rewrite it: a field that a game gains must be excused in Verify for older records.
func savedRecords(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/saved.jsonl")
	must(t, err)
	return data
}

func TestRecordsSavedByEarlierReleasesStillVerify(t *testing.T) {
	if passed, faults := verifyAll(string(savedRecords(t))); passed < 2 || faults != "" {
		t.Errorf("%d passed: %s", passed, faults)
	}
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	record := play(t, "lucky-hand", 1, strings.Repeat("🎲", 2000)).Record
	line := string(encode(t, record))
	indented, err := json.MarshalIndent(record, "", "  ")
	must(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(line + "\r\n")
	must(t, err)
	for name, test := range map[string]struct {
		text   string
		passed int
		fault  string
	}{
		"long lines":     {line + "\n" + line, 2, ""},
		"from Notepad":   {"\ufeff" + line + "\r\n\r\n" + line + "\r\n", 2, ""},
		"UTF-16":         {wide, 1, ""},
		"indented":       {string(indented) + string(indented), 2, ""},
		"an array":       {"[" + line + "," + line + "]", 2, ""},
		"empty":          {" \n", 0, "it is empty"},
		"an empty array": {"[]", 0, "it is empty"},
		"cut short":      {line + "\n" + line[:999], 1, "record 2 is not sound JSON"},
		"array cut":      {"[" + line, 1, "record 2 is not sound JSON"},
		"a key twice":    {strings.Replace(line, `"score":`, `"score":999,"score":`, 1), 0, "duplicate"},
		"a bad field":    {`{"steps":7}` + "\n" + line, 1, "record 1: "},
		"other JSON":     {`{"id":"x"} null`, 0, "record 2: it is not a record"},
		"gzip":           {"\x1f\x8b\x08", 0, "zcat"},
	} {
		passed, faults := verifyAll(test.text)
		if passed != test.passed || !strings.Contains(faults, test.fault) || (faults == "") != (test.fault == "") {
			t.Errorf("%s: %d passed, with faults %q", name, passed, faults)
		}
	}
}

func FuzzADamagedRecordGivesAPrintableErrorAndNoPanic(f *testing.F) {
	for line := range bytes.Lines(savedRecords(f)) {
		f.Add(line)
		f.Add(bytes.Replace(line, []byte(`"seed":`), []byte(`"withheld":`), 1))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for record, err := range Read(bytes.NewReader(data)) {
			if err == nil {
				err = Verify(catalog, record)
				review, _ := Review(catalog, record)
				if _, habitsErr := HabitsOf(catalog, record, review); err == nil && habitsErr != nil {
					t.Errorf("a record that verifies has no habits: %v", habitsErr)
				}
				gap, _ := WriteCSVRows(io.Discard, catalog, record)
				if err == nil && gap != nil {
					t.Errorf("a record that verifies has no positions: %v", gap)
				}
			}
			if err != nil && printable(err.Error()) != err.Error() {
				t.Errorf("the error is not safe for a terminal: %q", err)
			}
		}
	})
}
