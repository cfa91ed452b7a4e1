package lambdastack

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	stackName = "parlor"
	region    = "us-east-1"
	account   = "123456789012"
)

func arn(service, resource string) string {
	return fmt.Sprintf("arn:aws:%s:%s:%s:%s", service, region, account, resource)
}

type object = map[string]any

// decodeYAML turns YAML into maps and slices, with each short form such as !Ref written out.
func decodeYAML(node *yaml.Node) (value any) {
	switch node.Kind {
	case yaml.DocumentNode:
		return decodeYAML(node.Content[0])
	case yaml.AliasNode:
		return decodeYAML(node.Alias)
	case yaml.MappingNode:
		fields := object{}
		for pair := range slices.Chunk(node.Content, 2) {
			fields[pair[0].Value] = decodeYAML(pair[1])
		}
		value = fields
	case yaml.SequenceNode:
		items := []any{}
		for _, item := range node.Content {
			items = append(items, decodeYAML(item))
		}
		value = items
	default:
		if value = node.Value; slices.Contains([]string{"!!int", "!!float", "!!bool"}, node.Tag) {
			_ = node.Decode(&value) // The tag says that it parses.
		}
	}
	switch {
	case node.Tag == "!Ref" || node.Tag == "!Condition":
		return object{node.Tag[1:]: value}
	case strings.HasPrefix(node.Tag, "!") && !strings.HasPrefix(node.Tag, "!!"):
		return object{"Fn::" + node.Tag[1:]: value}
	}
	return value
}

// resolver evaluates CloudFormation's intrinsic functions. It gathers errors as
// it goes, and AWS::NoValue is nil.
type resolver struct {
	values     object // Parameters, and pseudo parameters.
	conditions object
	resources  object
	err        error
}

func (r *resolver) fail(format string, args ...any) any {
	r.err = errors.Join(r.err, fmt.Errorf(format, args...))
	return nil
}

func (r *resolver) resolve(value any) any {
	switch value := value.(type) {
	case []any:
		items := []any{}
		for _, item := range value {
			if item = r.resolve(item); item != nil {
				items = append(items, item)
			}
		}
		return items
	case object:
		fields := object{}
		for key, field := range value {
			if len(value) == 1 && (key == "Ref" || key == "Condition" || strings.HasPrefix(key, "Fn::")) {
				return r.call(key, field)
			}
			if field = r.resolve(field); field != nil {
				fields[key] = field
			}
		}
		return fields
	}
	return value
}

func (r *resolver) text(value any) string { return fmt.Sprint(r.resolve(value)) }

func (r *resolver) call(function string, argument any) any {
	args, isList := argument.([]any)
	if !isList {
		args = []any{argument}
	}
	switch {
	case function == "Ref" || function == "Fn::GetAtt":
		return r.lookUp(r.join(".", args))
	case function == "Condition":
		return r.holds(r.text(argument))
	case function == "Fn::If" && len(args) == 3:
		if r.holds(r.text(args[0])) {
			return r.resolve(args[1])
		}
		return r.resolve(args[2])
	case function == "Fn::Equals" && len(args) == 2:
		return r.text(args[0]) == r.text(args[1])
	case function == "Fn::Not" && len(args) == 1:
		return r.resolve(args[0]) == false
	case function == "Fn::And":
		return !slices.Contains(r.resolve(args).([]any), any(false))
	case function == "Fn::Or":
		return slices.Contains(r.resolve(args).([]any), any(true))
	case function == "Fn::Join" && len(args) == 2:
		return r.join(r.text(args[0]), args[1])
	case function == "Fn::Sub" && len(args) > 0:
		variables, _ := args[len(args)-1].(object)
		return r.substitute(r.text(args[0]), variables)
	}
	return r.fail("the local stack cannot evaluate %s of %v", function, argument)
}

func (r *resolver) join(separator string, list any) string {
	items, _ := r.resolve(list).([]any)
	var parts []string
	for _, item := range items {
		parts = append(parts, fmt.Sprint(item))
	}
	return strings.Join(parts, separator)
}

func (r *resolver) holds(condition string) bool {
	if r.conditions[condition] == nil {
		r.fail("there is no condition %s", condition)
	}
	return r.resolve(r.conditions[condition]) == true
}

var placeholder = regexp.MustCompile(`\$\{[^}]+\}`)

func (r *resolver) substitute(text string, variables object) string {
	return placeholder.ReplaceAllStringFunc(text, func(match string) string {
		name := match[2 : len(match)-1]
		if literal, ok := strings.CutPrefix(name, "!"); ok {
			return "${" + literal + "}"
		}
		if value, ok := variables[name]; ok {
			return r.text(value)
		}
		return fmt.Sprint(r.lookUp(name))
	})
}

// resourceNaming gives the property that names a type of resource, and the start of its ARN.
var resourceNaming = map[string]struct{ property, arnPrefix string }{
	functionType:          {"FunctionName", arn("lambda", "function:")},
	tableType:             {"TableName", arn("dynamodb", "table/")},
	groupType:             {"Name", arn("scheduler", "schedule-group/")},
	roleType:              {"RoleName", "arn:aws:iam::" + account + ":role/"},
	"AWS::Logs::LogGroup": {"LogGroupName", arn("logs", "log-group:")},
	"AWS::SQS::Queue":     {"QueueName", arn("sqs", "")},
}

// lookUp evaluates "Name" as Ref does, and "Name.Attribute" as GetAtt does.
func (r *resolver) lookUp(reference string) any {
	if value, ok := r.values[reference]; ok {
		return value
	}
	id, attribute, _ := strings.Cut(reference, ".")
	resource, ok := r.resources[id].(object)
	if !ok {
		return r.fail("there is no parameter or resource %s", id)
	}
	kind, name := resourceNaming[fmt.Sprint(resource["Type"])], stackName+"-"+id
	if properties, _ := resource["Properties"].(object); properties[kind.property] != nil {
		name = r.text(properties[kind.property])
	}
	switch {
	case attribute == "" || attribute == "ApiId":
		return name
	case attribute == "Arn" && kind.arnPrefix != "":
		return kind.arnPrefix + name
	case attribute == "StreamArn":
		return kind.arnPrefix + name + streamSuffix
	}
	return r.fail("the local stack cannot evaluate %s", reference)
}
