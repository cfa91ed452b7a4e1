//go:build linux

package main

import (
	"testing"
	"time"
)

// The driver checks each game's end, so this holds it to the API. It asserts no speed.
func TestTheDriverPlaysOnEachOfOurServers(t *testing.T) {
	dir := t.TempDir()
	if err := build(dir, "../../.."); err != nil {
		t.Fatal(err)
	}
	for name, run := range map[string]func(load) (result, error){"parlor": parlor(dir, "sqlite"), "echo": echo(dir)} {
		if r, err := run(load{tables: 2, duration: 2 * time.Second}); err != nil || r.PeakRSSMB == 0 {
			t.Errorf("%s gave %+v, and the error %v", name, r, err)
		}
	}
}
