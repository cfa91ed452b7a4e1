package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

// abandon starts a game, and makes no request until it has ended and left the
// index of wake-ups. It returns what the sweeper did meanwhile.
func (d *deployment) abandon(t *testing.T) (wakes, sweeps int) {
	t.Helper()
	s := d.create(t, hurried)
	eventually(t, "the game has ended, with no wake-up left", func() bool {
		for alarm, err := range d.store.Due(t.Context(), time.Now().Add(time.Hour)) {
			must(alarm, err)(t)
			return false
		}
		return d.isFinished(t, s)
	})
	for _, run := range d.Take() {
		switch {
		case run.Err != nil:
			t.Errorf("%s failed: %v", run.Function, run.Err)
		case run.Function == sweeper && strings.Contains(string(run.Event), s.ID):
			wakes++
		case run.Function == sweeper:
			sweeps++
		}
	}
	if missed := strings.Count(s.get(1, "/steps").want(t, 200).body, `"timeout":true`); missed != 3 {
		t.Errorf("%d defaults were played, want one for each of three turns", missed)
	}
	return wakes, sweeps
}

// sweepingOften is the template with its own sweep, but sooner and with no grace.
func sweepingOften(t *testing.T) *lambdastack.Template {
	template := load(t, nil)
	for i, sweep := range template.Recurring {
		template.Recurring[i].Every = 300 * time.Millisecond
		template.Recurring[i].Input = regexp.MustCompile(`\d+`).ReplaceAllString(sweep.Input, "0")
	}
	return template
}

func TestAnAbandonedGameIsFinishedBySchedulesAlone(t *testing.T) {
	t.Parallel()
	template := load(t, nil)
	template.Recurring = nil
	if wakes, sweeps := deploy(t, lambdastack.Config{Template: template}).abandon(t); wakes == 0 || sweeps > 0 {
		t.Errorf("there were %d wakes and %d sweeps, want only wakes", wakes, sweeps)
	}
}

func TestAnAbandonedGameIsFinishedByTheSweepAlone(t *testing.T) {
	t.Parallel()
	if wakes, sweeps := deploy(t, lambdastack.Config{Template: sweepingOften(t), LoseSchedules: true}).abandon(t); wakes > 0 || sweeps == 0 {
		t.Errorf("there were %d wakes and %d sweeps, want only sweeps", wakes, sweeps)
	}
}

func TestAFailureToSetTheAlarmDoesNotFailTheGame(t *testing.T) {
	t.Parallel()
	d := deploy(t, lambdastack.Config{
		Template: sweepingOften(t),
		Refuse:   func(call lambdastack.Call) bool { return call.Action == "scheduler:CreateSchedule" },
	})
	if wakes, _ := d.abandon(t); wakes > 0 {
		t.Errorf("%d schedules fired, though each was refused", wakes)
	}
	d.create(t, duel).post(2, "/actions", `{"action":"check"}`).want(t, 200)
	if countCalls(d.Take()...)["scheduler:CreateSchedule"] == 0 {
		t.Error("nothing tried to set an alarm")
	}
}
