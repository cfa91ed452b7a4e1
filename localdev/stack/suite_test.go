package main

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/parlor/parlor/infra/standin"
	"github.com/parlor/parlor/localdev/internal/lambdastack"
)

func TestTheBlackBoxSuitePassesWithJustWhatTheRolesGrant(t *testing.T) {
	t.Parallel()
	var all lambdastack.Recorder
	var scenes sync.WaitGroup
	// They mostly sleep, so the rare ones run beside the suite.
	for name, scenario := range map[string][]func(*testing.T) []lambdastack.Invocation{
		"the suite": {runBlackBoxSuite},
		"rare calls": {
			endGamesByEachRequest, createByInvitation, endAGameAtCreation, sweepAnAgentsGame, sweepOrphans,
			rateAGameWhoseAlarmComesTwice, sitDownByMCP, outlastAnInvitation, retryAWebhookBySchedule,
		},
	} {
		scenes.Go(func() {
			for _, play := range scenario {
				t.Run(name, func(t *testing.T) {
					for _, run := range play(t) {
						all.Observe(run)
					}
				})
			}
		})
	}
	scenes.Wait()
	runs := all.Take()
	for _, finding := range lambdastack.Audit(load(t, nil), runs) {
		t.Error(finding)
	}
	for _, run := range runs {
		if run.Err != nil {
			t.Errorf("%s failed: %v", run.Function, run.Err)
		}
	}
	if !t.Failed() {
		wantAuditToNoticeWrongRoles(t, runs)
	}
}

func runBlackBoxSuite(t *testing.T) []lambdastack.Invocation {
	d := deploy(t, lambdastack.Config{})
	d.runTests(t, "../e2e/blackbox")
	if failures := d.Failures(); len(failures) > 0 {
		t.Errorf("%d events reached the failure queue, the first from %s", len(failures), failures[0].Function)
	}
	return d.Take()
}

func TestThePythonClientsOfEachWayInPass(t *testing.T) {
	t.Parallel()
	deploy(t, lambdastack.Config{}).runTests(t, "../e2e/interop", "-run", "^TestWaysIn")
}

func TestTwoFriendsPlayInTheirBrowsers(t *testing.T) {
	t.Parallel()
	deploy(t, lambdastack.Config{}).runTests(t, "../e2e/browser", "-run", "^TestTwoFriends")
}

// runTests runs another package's tests against this deployment.
func (d *deployment) runTests(t *testing.T, args ...string) {
	t.Helper()
	suite := standin.Command("go", append([]string{"test", "-count=1"}, args...)...)
	suite.Env = append(append(suite.Environ(), standin.Env("http://127.0.0.1:1")...),
		"PARLOR_TEST_URL="+d.URL, "PARLOR_TEST_LAMBDA=1", "PARLOR_TEST_OPERATOR_KEY="+operatorKey)
	if output, err := suite.CombinedOutput(); err != nil || strings.Contains(string(output), "no tests to run") {
		t.Errorf("the suite failed: %v\n%s", err, output)
	}
}

// wantAuditToNoticeWrongRoles spoils each grant of each role in turn.
func wantAuditToNoticeWrongRoles(t *testing.T, runs []lambdastack.Invocation) {
	template := load(t, nil)
	for _, f := range template.Functions {
		right := f.Grants
		wantFinding := func(words string, grants []lambdastack.Permission) {
			t.Helper()
			f.Grants = grants
			if findings := lambdastack.Audit(template, runs); !strings.Contains(strings.Join(findings, "\n"), f.ID+" "+words) {
				t.Errorf("the audit found %q, want that %s %s something of %v", findings, f.ID, words, grants)
			}
		}
		for i, grant := range right {
			if strings.HasPrefix(grant.Action, "logs:") {
				continue
			}
			with := func(action, resource string) []lambdastack.Permission {
				return slices.Replace(slices.Clone(right), i, i+1, lambdastack.Permission{Action: action, Resource: resource, PassedTo: grant.PassedTo, LeadingKey: grant.LeadingKey})
			}
			wantFinding("is not granted", with("dynamodb:Scan", grant.Resource))
			wantFinding("is not granted", with(grant.Action, grant.Resource+"/other"))
			wantFinding("does not need", with(grant.Action, "*"))
			wantFinding("does not need", append(with("dynamodb:Scan", grant.Resource), grant))
		}
		f.Grants = right
	}
}
