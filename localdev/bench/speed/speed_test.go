//go:build linux

package main

import (
	"testing"
	"time"
)

// The drivers check each game's end, so this holds them to the API. It asserts no speed.
func TestTheDriversPlayOnEachOfOurServers(t *testing.T) {
	dir := t.TempDir()
	if err := build(dir, "../../.."); err != nil {
		t.Fatal(err)
	}
	runs := map[string]func(load) (result, error){"echo": echo(dir)}
	for name, drive := range drivers {
		runs[name] = parlor(dir, "sqlite", drive)
	}
	for name, run := range runs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r, err := run(load{tables: 1, duration: 2 * time.Second}); err != nil || r.PeakRSSMB == 0 {
				t.Errorf("the run gave %+v, and the error %v", r, err)
			}
		})
	}
}

func TestARatioIsToTheYardstickOfTheSameRound(t *testing.T) {
	yardsticks := []result{{MovesPerSec: 100}, {MovesPerSec: 200}, {MovesPerSec: 400}}
	runs := []result{{MovesPerSec: 600}, {MovesPerSec: 800}, {MovesPerSec: 2000}}
	if got, want := cell("%.0f", runs, yardsticks, func(r result) float64 { return r.MovesPerSec }), "800: 5.00× (4.00 to 6.00)"; got != want {
		t.Errorf("the cell is %q, not %q", got, want)
	}
}
