package records

import (
	"io"
	"runtime"
	"strings"
	"testing"
)

// endless repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i], e.at = e.text[e.at], (e.at+1)%len(e.text)
	}
	return len(into), nil
}

func TestHollowJSONIsRefusedInLittleMemoryAndTheNextRecordIsRead(t *testing.T) {
	good := string(encode(t, play(t, "lucky-hand", 1).Record))
	hollow := func(bytes int) string { return strings.Repeat("{},", bytes/3) + "{}" }
	const step = `{"seq":1,"at":"2026-01-02T03:04:05Z","kind":"move","asides":[`
	for name, test := range map[string]struct{ text, fault string }{
		"steps":         {`{"steps":[` + hollow(10e6) + `]}`, `steps[0]: every step and aside has a "seq"`},
		"seats":         {`{"session":{"seats":[` + hollow(4e5) + `]}}`, "session: it holds over 100000 values"},
		"many asides":   {`{"steps":[` + step + hollow(4e5) + `]}]}`, "steps[0]: it holds over"},
		"a few asides":  {`{"steps":[` + strings.Repeat(step+hollow(3000)+`]},`, 200) + `{}]}`, "steps[0]: every step and aside"},
		"nested asides": {`{"steps":[` + strings.Repeat(step, 4000) + strings.Repeat("]}", 4000) + `]}`, "nested over 64 deep"},
	} {
		var before, after runtime.MemStats
		text := test.text + "\n" + good
		runtime.ReadMemStats(&before)
		passed, faults := verifyAll(text)
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; passed != 1 || !strings.Contains(faults, test.fault) || spent > 32 {
			t.Errorf("%s: %d passed, after allocating %d MiB, with the faults %.200q", name, passed, spent, faults)
		}
	}
}

// smallPart stands in for maxPartBytes, which takes long to reach under the race detector.
const smallPart = 32 << 10

func TestAnInputThatNeverEndsIsRefused(t *testing.T) {
	for start, repeated := range map[string]string{"": " ", `{"session":{"id":"`: "a", `{"steps":[`: "{},"} {
		var faults []string
		for _, err := range readInParts(io.MultiReader(strings.NewReader(start), &endless{text: repeated}), smallPart) {
			faults = append(faults, err.Error())
		}
		if len(faults) != 1 || !strings.Contains(faults[0], "too large") {
			t.Errorf("%q and then %q for ever gave %q", start, repeated, faults)
		}
	}
}

func TestARecordFarLargerThanOnePartVerifies(t *testing.T) {
	line := string(encode(t, play(t, "lucky-hand", 1, strings.Repeat("<", 2000)).Record)) + "\n"
	passed := 0
	for record, err := range readInParts(strings.NewReader(line+line), smallPart) {
		must(t, err)
		must(t, Verify(catalog, record))
		passed++
	}
	if passed != 2 || len(line) < 3*smallPart {
		t.Errorf("%d records of %d bytes passed", passed, len(line))
	}
}
