package lambdastack

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Permission is one action on one resource. In a grant, either may have wildcards.
type Permission struct {
	Action, Resource string
	PassedTo         string // The value of iam:PassedToService, if any.
}

type roleProperties struct {
	ManagedPolicyArns []any
	Policies          []struct {
		PolicyDocument struct {
			Statement []struct {
				Effect           string
				Action, Resource any
				Condition        map[string]map[string]string
			}
		}
	}
}

// readRoles refuses whatever it could not judge, so that an audit misses nothing.
func (t *Template) readRoles(r *resolver) {
	each(r, roleType, func(id string, role roleProperties) {
		if len(role.ManagedPolicyArns) > 0 {
			r.fail("%s: the local stack cannot judge a managed policy", id)
		}
		var grants []Permission
		for _, policy := range role.Policies {
			for _, s := range policy.PolicyDocument.Statement {
				passedTo := s.Condition["StringEquals"]["iam:PassedToService"]
				onlyPassedTo := passedTo != "" && len(s.Condition) == 1 && len(s.Condition["StringEquals"]) == 1
				if s.Effect != "Allow" || s.Action == nil || s.Resource == nil || (s.Condition != nil && !onlyPassedTo) {
					r.fail("%s: the local stack cannot judge the statement %v", id, s)
				}
				for _, action := range oneOrMany(s.Action) {
					for _, resource := range oneOrMany(s.Resource) {
						grants = append(grants, Permission{fmt.Sprint(action), fmt.Sprint(resource), passedTo})
					}
				}
			}
		}
		t.roles[fmt.Sprint(r.lookUp(id+".Arn"))] = grants
	})
}

func oneOrMany(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func allows(grants []Permission, need Permission) bool {
	return slices.ContainsFunc(grants, func(grant Permission) bool {
		return wildcardMatches(grant.Action, need.Action) && wildcardMatches(grant.Resource, need.Resource) &&
			(grant.PassedTo == "" || grant.PassedTo == need.PassedTo)
	})
}

func wildcardMatches(pattern, text string) bool {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$").MatchString(text)
}

// usedByLambda are the actions that Lambda itself takes with a function's role:
// writing its log, and queueing its failures.
var usedByLambda = []string{"logs:CreateLogStream", "logs:PutLogEvents", "sqs:SendMessage"}

// Audit compares the functions' calls with their roles. It reports each call
// that is not granted, and each grant that is wider than the calls.
func Audit(t *Template, runs []Invocation) (findings []string) {
	for _, f := range t.Functions {
		used := map[Permission]bool{}
		for _, run := range runs {
			for _, call := range run.Calls {
				for _, need := range call.Needs {
					if need = anySchedule(need); call.Function == f.ID {
						used[need] = true
					}
				}
			}
		}
		for need := range used {
			if !allows(f.Grants, need) {
				findings = append(findings, fmt.Sprintf("%s is not granted %v", f.ID, need))
			}
		}
		for _, grant := range f.Grants {
			if !used[grant] && !slices.Contains(usedByLambda, grant.Action) {
				findings = append(findings, fmt.Sprintf("%s does not need %v", f.ID, grant))
			}
		}
	}
	slices.Sort(findings)
	return findings
}

// anySchedule widens a schedule to its group, since each has a new name.
func anySchedule(need Permission) Permission {
	if strings.HasPrefix(need.Action, "scheduler:") {
		need.Resource = need.Resource[:strings.LastIndex(need.Resource, "/")] + "/*"
	}
	return need
}
