package records

import (
	"bytes"
	"encoding/csv"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var (
	formula    = regexp.MustCompile(`^[\s\pZ"]*[=+\-@＝＋－＠]`)
	apostrophe = regexp.MustCompile(`(^|[;\t\r\n])'`)
)

// wantNoFormula looks at every place where a cell could begin, whatever a reader makes of the quotes.
func wantNoFormula(t *testing.T, file string) {
	t.Helper()
	for i, r := range file {
		if strings.ContainsRune(";\t\r\n", r) && formula.MatchString(file[i+1:]) {
			t.Fatalf("a formula begins after byte %d: %q", i, file[max(0, i-20):min(len(file), i+20)])
		}
	}
}

func TestASplitAtSemicolonsOrTabsFindsNoFormulaInAnyColumn(t *testing.T) {
	const text = "hi;=1+1;x\t+2\r\n@A1;\"-3\";"
	record := play(t, "lucky-hand", 1, "hi;=1+1;x", text).Record
	record.Session.ID, record.Session.Game, record.PlayedBy = text, text, []string{text, text, text, text}
	for i := range record.Session.Seats {
		record.Session.Seats[i].Name, record.Session.Seats[i].Team = text, text
	}
	for _, step := range record.Steps {
		if step.Action != nil {
			step.Action.Name, step.Action.Args = text, map[string]int{text: 1}
		}
	}
	data, _ := csvOf(t, record)
	wantNoFormula(t, string(data))
	if !bytes.Contains(data, []byte(`,"hi;'=1+1;x",`)) {
		t.Errorf("the say is not in:\n%s", data)
	}
}

func TestAnyTextIsGuardedAndCanBeRestored(t *testing.T) {
	rng, letters := rand.New(rand.NewPCG(1, 2)), []rune(";;\t\r\n\"', \u00a0=+-@＝1a")
	for range 5000 {
		runes := make([]rune, 1+rng.IntN(8))
		for i := range runes {
			runes[i] = letters[rng.IntN(len(letters))]
		}
		text := string(runes)
		line := "\n" + textCell(text) + ",-3\r\n"
		wantNoFormula(t, line)
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		// encoding/csv reads CRLF as LF.
		if err != nil || apostrophe.ReplaceAllString(cells[0], "$1") != strings.ReplaceAll(text, "\r\n", "\n") {
			t.Fatalf("%q was written as %q, and read as %q, %v", text, line, cells, err)
		}
	}
}
