package lambdastack

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheStreamHasARecordOfEachChangeAndOfNothingElse(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs dynalite")
	}
	template := openTemplate(t)
	template.Mappings = []*Mapping{{}}
	table, err := StartTable(template)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	var got []string
	s := &stream{table: table, template: template, publish: func(r StreamRecord) {
		got = append(got, fmt.Sprint(r.EventName, " ", r.Change.NewImage["n"], " ", len(r.Change.OldImage)))
	}}
	const key = `"pk":{"S":"p"},"sk":{"S":"s"}`
	for _, call := range [][2]string{
		{"PutItem", `"Item":{` + key + `,"n":{"N":"1"}}`},
		{"PutItem", `"Item":{` + key + `,"n":{"N":"1"}}`},
		{"PutItem", `"Item":{` + key + `,"n":{"N":"9"}},"ConditionExpression":"attribute_not_exists(pk)"`},
		{"PutItem", `"Item":{` + key + `,"n":{"N":"2"}}`},
		{"UpdateItem", `"Key":{` + key + `},"UpdateExpression":"ADD n :one","ExpressionAttributeValues":{":one":{"N":"1"}}`},
		{"DeleteItem", `"Key":{` + key + `}`},
		{"DeleteItem", `"Key":{` + key + `}`},
	} {
		_, _, reply, err := s.Do(call[0], fmt.Appendf(nil, `{"TableName":%q,%s}`, table.Name, call[1]))
		if err != nil || strings.Contains(string(reply), "Attributes") {
			t.Errorf("%v gave %s, %v", call, reply, err)
		}
	}
	if diff := cmp.Diff([]string{"INSERT map[N:1] 0", "MODIFY map[N:2] 0", "MODIFY map[N:3] 0", "REMOVE <nil> 0"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAMappingThatCannotBeHonouredIsRefused(t *testing.T) {
	template := openTemplate(t)
	for properties, want := range map[string]string{
		`"TumblingWindowInSeconds":1`:                                      "TumblingWindowInSeconds",
		`"MaximumBatchingWindowInSeconds":1`:                               "no batching window",
		`"FilterCriteria":{"Filters":[{"Pattern":"{\"a\":[{\"b\":1}]}"}]}`: "more than exact texts and prefixes",
	} {
		err := template.readMapping(&Function{}, fmt.Appendf(nil, `{"Stream":%q,%s}`, arn("dynamodb", "table/"+*template.Table.TableName)+streamSuffix, properties))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", properties, err, want)
		}
	}
}
