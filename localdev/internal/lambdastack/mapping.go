package lambdastack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const streamSuffix = "/stream/2026-01-01T00:00:00.000"

// Mapping feeds the table's stream to a function. Its fields are the template's.
type Mapping struct {
	Function                         string
	Stream, StartingPosition         string
	BatchSize, ParallelizationFactor int
	MaximumRetryAttempts             int // -1 for no limit, as for the age.
	MaximumRecordAgeInSeconds        int
	MaximumBatchingWindowInSeconds   int
	BisectBatchOnFunctionError       bool
	FunctionResponseTypes            []string
	DestinationConfig                destinations
	FilterCriteria                   struct{ Filters []struct{ Pattern string } }

	patterns []object
}

// readMapping reads a function's DynamoDB event. It refuses a property that it does not
// know, since that would not be honoured.
func (t *Template) readMapping(f *Function, properties []byte) error {
	m := &Mapping{Function: f.ID, BatchSize: 100, ParallelizationFactor: 1, MaximumRetryAttempts: -1, MaximumRecordAgeInSeconds: -1}
	decoder := json.NewDecoder(bytes.NewReader(properties))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(m); err != nil {
		return err
	}
	if t.streamView == "" || m.Stream != arn("dynamodb", "table/"+*t.Table.TableName)+streamSuffix || m.MaximumBatchingWindowInSeconds != 0 {
		return errors.New("it needs the table's own stream, turned on, and no batching window")
	}
	for _, filter := range m.FilterCriteria.Filters {
		var pattern object
		if err := json.Unmarshal([]byte(filter.Pattern), &pattern); err != nil {
			return fmt.Errorf("the filter %s: %w", filter.Pattern, err)
		}
		if !isKnownPattern(pattern) {
			return fmt.Errorf("the filter %s has more than exact texts and prefixes", filter.Pattern)
		}
		m.patterns = append(m.patterns, pattern)
	}
	for _, action := range []string{"DescribeStream", "GetRecords", "GetShardIterator", "ListStreams"} {
		f.LambdaNeeds = append(f.LambdaNeeds, Permission{Action: "dynamodb:" + action, Resource: m.Stream})
	}
	f.LambdaNeeds = append(f.LambdaNeeds, m.DestinationConfig.needs()...)
	t.Mappings = append(t.Mappings, m)
	return nil
}

func isKnownPattern(pattern any) bool {
	if fields, ok := pattern.(object); ok {
		for _, field := range fields {
			if !isKnownPattern(field) {
				return false
			}
		}
		return true
	}
	choices, ok := pattern.([]any)
	return ok && !slices.ContainsFunc(choices, func(choice any) bool {
		_, isText := choice.(string)
		_, isPrefix := prefixOf(choice)
		return !isText && !isPrefix
	})
}

func prefixOf(choice any) (prefix string, ok bool) {
	fields, _ := choice.(object)
	prefix, ok = fields["prefix"].(string)
	return prefix, ok
}

func (m *Mapping) accepts(record StreamRecord) bool {
	var value any
	_ = convert(record, &value) // It came from JSON.
	return m.patterns == nil || slices.ContainsFunc(m.patterns, func(pattern object) bool { return matches(pattern, value) })
}

// mayAccept reports whether any record with these keys could pass the filter.
func (m *Mapping) mayAccept(keys object) bool {
	return m.patterns == nil || slices.ContainsFunc(m.patterns, func(pattern object) bool {
		change, _ := pattern["dynamodb"].(object)
		return change["Keys"] == nil || matches(change["Keys"], keys)
	})
}

// matches reports whether a value passes a filter's pattern: every field of it, by any one
// of that field's choices.
func matches(pattern, value any) bool {
	if fields, ok := pattern.(object); ok {
		values, _ := value.(object)
		for name, field := range fields {
			if !matches(field, values[name]) {
				return false
			}
		}
		return true
	}
	text, isText := value.(string)
	return isText && slices.ContainsFunc(pattern.([]any), func(choice any) bool {
		prefix, isPrefix := prefixOf(choice)
		return choice == text || (isPrefix && strings.HasPrefix(text, prefix))
	})
}
