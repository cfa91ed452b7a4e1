package lambdastack

import (
	"fmt"
	"slices"
	"strings"
)

// Permission is one action on one resource. In a grant, either may have wildcards.
type Permission struct {
	Action, Resource string
	PassedTo         string // The value of iam:PassedToService, if any.
	LeadingKey       string // The value of dynamodb:LeadingKeys, if any.
}

type roleProperties struct {
	ManagedPolicyArns []any
	Policies          []struct {
		PolicyDocument struct {
			Statement []struct {
				Effect           string
				Action, Resource any
				Condition        map[string]object
			}
		}
	}
}

// readRoles reads each role's grants. It refuses any statement that it could not judge, so
// that an audit misses nothing.
func (t *Template) readRoles(r *resolver) {
	eachResource(r, roleType, func(id string, role roleProperties) {
		if len(role.ManagedPolicyArns) > 0 {
			r.fail("%s: the local stack cannot judge a managed policy", id)
		}
		var grants []Permission
		for _, policy := range role.Policies {
			for _, s := range policy.PolicyDocument.Statement {
				conditions, understood := conditionsOf(s.Condition)
				if s.Effect != "Allow" || s.Action == nil || s.Resource == nil || !understood {
					r.fail("%s: the local stack cannot judge the statement %v", id, s)
				}
				for _, grant := range conditions {
					for _, action := range oneOrMany(s.Action) {
						for _, resource := range oneOrMany(s.Resource) {
							grant.Action, grant.Resource = action, resource
							grants = append(grants, grant)
						}
					}
				}
			}
		}
		t.roles[fmt.Sprint(r.lookUp(id+".Arn"))] = grants
	})
}

// conditionsOf returns each case in which a statement applies.
func conditionsOf(condition map[string]object) (cases []Permission, understood bool) {
	if condition == nil {
		return []Permission{{}}, true
	}
	for _, service := range oneOrMany(condition["StringEquals"]["iam:PassedToService"]) {
		cases = append(cases, Permission{PassedTo: service})
	}
	for _, pattern := range oneOrMany(condition["ForAllValues:StringLike"]["dynamodb:LeadingKeys"]) {
		cases = append(cases, Permission{LeadingKey: pattern})
	}
	tests := 0
	for _, keys := range condition {
		tests += len(keys)
	}
	return cases, tests == 1 && len(cases) > 0
}

func oneOrMany(value any) (texts []string) {
	list, isList := value.([]any)
	if !isList && value != nil {
		list = []any{value}
	}
	for _, item := range list {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

func allows(grants []Permission, need Permission) bool {
	return slices.ContainsFunc(grants, func(grant Permission) bool {
		return wildcardMatches(grant.Action, need.Action) && wildcardMatches(grant.Resource, need.Resource) &&
			(grant.PassedTo == "" || grant.PassedTo == need.PassedTo) && grant.coversKey(need)
	})
}

func (p Permission) coversKey(need Permission) bool {
	return p.LeadingKey == "" || wildcardMatches(p.LeadingKey, need.LeadingKey)
}

func wildcardMatches(pattern, text string) bool {
	before, after, isWild := strings.Cut(pattern, "*")
	if !isWild {
		return pattern == text
	}
	rest, ok := strings.CutPrefix(text, before)
	for i := 0; ok && i <= len(rest); i++ {
		if wildcardMatches(after, rest[i:]) {
			return true
		}
	}
	return false
}
