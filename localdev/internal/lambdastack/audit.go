package lambdastack

import (
	"fmt"
	"slices"
	"strings"
)

// logging is what Lambda does with every function's role.
var logging = []string{"logs:CreateLogStream", "logs:PutLogEvents"}

// Audit compares the functions' calls, and Lambda's on their behalf, with their
// roles. It reports each call that is not granted, and each grant that is wider than the calls.
func Audit(t *Template, runs []Invocation) (findings []string) {
	needs := map[string][]Permission{}
	for _, run := range runs {
		for _, call := range run.Calls {
			for _, need := range call.Needs {
				needs[call.Function] = append(needs[call.Function], withWildcardName(need))
			}
		}
	}
	for _, f := range t.Functions {
		needs[f.ID] = append(needs[f.ID], f.LambdaNeeds...)
		for _, need := range needs[f.ID] {
			if !allows(f.Grants, need) {
				kind := need.LeadingKey[:strings.Index(need.LeadingKey, "#")+1]
				findings = append(findings, strings.TrimSpace(f.ID+" is not granted "+need.Action+" on "+need.Resource+" "+kind))
			}
		}
		for _, grant := range f.Grants {
			if !grant.isNeeded(needs[f.ID]) && !slices.Contains(logging, grant.Action) {
				findings = append(findings, fmt.Sprintf("%s does not need %v", f.ID, grant))
			}
		}
	}
	slices.Sort(findings)
	return slices.Compact(findings)
}

// withWildcardName widens a schedule to its group, and a connection to its stage, since each has a new name.
func withWildcardName(need Permission) Permission {
	if strings.HasPrefix(need.Action, "scheduler:") || strings.HasPrefix(need.Action, "execute-api:") {
		need.Resource = need.Resource[:strings.LastIndex(need.Resource, "/")] + "/*"
	}
	return need
}

// isNeeded reports whether a grant is exactly one of the needs. It is stricter than
// allows: a wildcard action or resource is never needed.
func (p Permission) isNeeded(needs []Permission) bool {
	return slices.ContainsFunc(needs, func(need Permission) bool {
		return p.Action == need.Action && p.Resource == need.Resource && p.PassedTo == need.PassedTo && p.coversKey(need)
	})
}
