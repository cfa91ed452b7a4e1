package lambdastack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// document is a template's top level.
type document struct {
	Parameters            map[string]parameter
	Rules                 map[string]rule
	Conditions, Resources object
	Globals               struct{ Function object }
}

type parameter struct {
	Type, AllowedPattern, ConstraintDescription string
	Default                                     any
	AllowedValues                               []any
	MinValue, MaxValue                          *int
}

type rule struct {
	RuleCondition any
	Assertions    []struct {
		Assert            any
		AssertDescription string
	}
}

// resolver binds the parameters, and refuses those that a deployment would.
func (d document) resolver(given map[string]string) *resolver {
	r := &resolver{conditions: d.Conditions, resources: d.Resources, values: object{
		"AWS::StackName": stackName, "AWS::Region": region, "AWS::AccountId": account,
		"AWS::Partition": "aws", "AWS::URLSuffix": urlSuffix, "AWS::NoValue": nil,
	}}
	for name := range given {
		if _, ok := d.Parameters[name]; !ok {
			r.fail("there is no parameter %q; choose from %s", name, strings.Join(slices.Sorted(maps.Keys(d.Parameters)), ", "))
		}
	}
	for name, p := range d.Parameters {
		text, ok := given[name]
		if !ok && p.Default == nil {
			r.fail("%s needs a value", name)
		} else if !ok {
			text = fmt.Sprint(p.Default)
		}
		var err error
		if r.values[name], err = p.parse(text); err != nil {
			r.fail("%s %w", name, err)
		}
	}
	for _, rule := range d.Rules {
		for _, assertion := range rule.Assertions {
			if r.resolve(rule.RuleCondition) != false && r.resolve(assertion.Assert) != true {
				r.fail("%s", assertion.AssertDescription)
			}
		}
	}
	return r
}

// parse checks and converts a parameter's value. An error never quotes the text, since it
// may be a key.
func (p parameter) parse(text string) (any, error) {
	if p.AllowedValues != nil && !slices.ContainsFunc(p.AllowedValues, func(v any) bool { return fmt.Sprint(v) == text }) {
		return nil, fmt.Errorf("must be one of %v", p.AllowedValues)
	}
	if matches, _ := regexp.MatchString("^(?:"+p.AllowedPattern+")$", text); p.AllowedPattern != "" && !matches {
		return nil, errors.New(cmp.Or(p.ConstraintDescription, "must match "+p.AllowedPattern))
	}
	if p.Type != "Number" {
		return text, nil
	}
	switch number, err := strconv.Atoi(text); {
	case err != nil:
		return nil, errors.New("must be a whole number")
	case p.MinValue != nil && number < *p.MinValue:
		return nil, fmt.Errorf("must be at least %d", *p.MinValue)
	case p.MaxValue != nil && number > *p.MaxValue:
		return nil, fmt.Errorf("must be at most %d", *p.MaxValue)
	default:
		return number, nil
	}
}
