package sam

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheTableIsRecoverableAndOutlivesTheStack(t *testing.T) {
	table := transformed(t).at("Resources.Table")
	table.want(t, "DeletionPolicy", "RetainExceptOnCreate")
	table.want(t, "UpdateReplacePolicy", "Retain")
	table.want(t, "Properties.PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled", "true")
	table.want(t, "Properties.BillingMode", "PAY_PER_REQUEST")
}

func TestNamesLetStacksShareAnAccountAndBeMadeAgain(t *testing.T) {
	all := transformed(t).at("Resources")
	for _, id := range all.keys() {
		resource := all.at(id)
		if kind := resource.at("Type").String(); kind == "AWS::Lambda::Permission" || kind == "AWS::Lambda::EventSourceMapping" {
			continue // Its FunctionName names another resource.
		}
		for _, key := range []string{"Name", "TableName", "FunctionName", "RoleName", "LogGroupName", "QueueName", "TopicName", "AlarmName"} {
			name := resource.at("Properties." + key)
			if name.value == nil || name.at("Ref").value != nil {
				continue
			}
			if !strings.Contains(name.String(), "${AWS::StackName}") || resource.at("DeletionPolicy").value != nil {
				t.Errorf("%s is named %s, which another stack would find taken", id, name)
			}
		}
	}
}

func TestFunctionsNamesFitLambdaWithTheLongestStackNameInTheManual(t *testing.T) {
	const longestStackName, longestFunctionName = 48, 64
	if !strings.Contains(string(read(t, root+"/docs/server/deploy.md")), fmt.Sprintf("up to %d characters", longestStackName)) {
		t.Error("docs/server/deploy.md gives another limit")
	}
	for _, function := range functions(t) {
		name := function.at("FunctionName.Fn::Sub").String()
		if suffix := strings.TrimPrefix(name, "${AWS::StackName}"); longestStackName+len(suffix) > longestFunctionName {
			t.Errorf("%s is too long", name)
		}
	}
}

func TestFunctionsAreSmallAndLogToGroupsThatExpire(t *testing.T) {
	groups := resources(t, "AWS::Logs::LogGroup")
	for id, function := range functions(t) {
		t.Run(id, func(t *testing.T) {
			function.want(t, "Runtime", "provided.al2023")
			function.want(t, "Architectures", `["arm64"]`)
			if id != "TimeoutSweeperFunction" { // It fits the ratings, and holds no request.
				function.want(t, "MemorySize", "128")
			}
			function.want(t, "LoggingConfig.LogGroup", ref(strings.TrimSuffix(id, "Function")+"Logs"))
		})
	}
	for _, group := range groups {
		group.want(t, "RetentionInDays", "30")
	}
}

func TestAWaitEndsBeforeTheFunctionAndTheFunctionBeforeTheGateway(t *testing.T) {
	longestWait := transformed(t).at("Parameters.MaxWaitSeconds.MaxValue").value.(float64)
	for _, id := range behindHTTP(t) {
		if timeout := functions(t)[id].at("Timeout").value.(float64); timeout <= longestWait || timeout >= 30 {
			t.Errorf("%s times out after %v s", id, timeout)
		}
	}
}

func TestTheAPIIsThrottledOnTheDefaultStageAndOpenToBrowsers(t *testing.T) {
	stage := resources(t, "AWS::ApiGatewayV2::Stage")["ApiApiGatewayDefaultStage"]
	stage.want(t, "StageName", "$default")
	stage.wantIn(t, "DefaultRouteSettings", "ThrottlingRateLimit", "ThrottlingBurstLimit")
	body := resources(t, "AWS::ApiGatewayV2::Api")["Api"].at("Body")
	body.wantIn(t, "x-amazon-apigateway-cors.allowHeaders", "Authorization", "Content-Type", "Idempotency-Key", "Mcp-Protocol-Version")
	body.wantIn(t, "x-amazon-apigateway-cors.exposeHeaders", "Retry-After")
	for _, path := range body.at("paths").keys() {
		for _, method := range body.at("paths." + path).keys() {
			if method != "x-amazon-apigateway-any-method" {
				body.wantIn(t, "x-amazon-apigateway-cors.allowMethods", strings.ToUpper(method))
			}
			body.want(t, "paths."+path+"."+method+".x-amazon-apigateway-integration.payloadFormatVersion", "2.0")
		}
	}
	transformed(t).wantIn(t, "Outputs.Url.Value", "https://${Api}.execute-api.")
}

// Some releases of the transform have written this permission so that it never matched.
func TestTheGatewayMayInvokeReadOnTheDefaultRoute(t *testing.T) {
	api := resources(t, "AWS::ApiGatewayV2::Api")["Api"]
	api.wantIn(t, "Body.paths.$default.x-amazon-apigateway-any-method", `"isDefaultRoute":true`, "${ReadFunction.Arn}")
	permission := resources(t, "AWS::Lambda::Permission")["ReadFunctionDefaultPermission"]
	permission.wantIn(t, "SourceArn", `:${__ApiId__}/${__Stage__}/*"`)
}

func TestAccessLogsAreJSONWithNothingThatACallerWrote(t *testing.T) {
	harmless := []string{
		"requestId", "requestTimeEpoch", "identity.sourceIp", "httpMethod",
		"routeKey", "status", "responseLatency", "integrationErrorMessage",
	}
	stage := resources(t, "AWS::ApiGatewayV2::Stage")["ApiApiGatewayDefaultStage"]
	stage.want(t, "AccessLogSettings.DestinationArn", arn("ApiLogs"))
	format := stage.at("AccessLogSettings.Format").String()
	if !json.Valid([]byte(format)) || strings.Contains(format, "\n") || !strings.Contains(format, "$context.requestId") {
		t.Errorf("the gateway needs one line with the request's id, not %s", format)
	}
	for _, variable := range regexp.MustCompile(`\$[\w.]+`).FindAllString(format, -1) {
		if !slices.Contains(harmless, strings.TrimPrefix(variable, "$context.")) {
			t.Errorf("the access log has %s", variable)
		}
	}
}

// The list is that of "Configure logging for HTTP APIs", in API Gateway's guide.
func TestTheManualNamesTheRightsThatAccessLogsNeedOfWhoeverDeploys(t *testing.T) {
	manual := string(read(t, root+"/docs/server/deploy.md"))
	for action := range strings.FieldsSeq(`CreateLogDelivery GetLogDelivery UpdateLogDelivery DeleteLogDelivery ListLogDeliveries
		PutResourcePolicy DescribeResourcePolicies CreateLogGroup DescribeLogGroups DescribeLogStreams GetLogEvents FilterLogEvents`) {
		if !strings.Contains(manual, "logs:"+action) {
			t.Errorf("docs/server/deploy.md does not mention logs:%s", action)
		}
	}
}

func TestAStackIsByInvitationAndThenNeedsAKey(t *testing.T) {
	template := transformed(t)
	template.want(t, "Parameters.Access.Default", "invite")
	template.want(t, "Parameters.OperatorKey.NoEcho", "true")
	template.want(t, "Rules.InviteNeedsAKey.RuleCondition", `{"Fn::Equals":[{"Ref":"Access"},"invite"]}`)
	template.wantIn(t, "Rules.InviteNeedsAKey.Assertions",
		`{"Fn::Not":[{"Fn::Or":[{"Fn::Equals":[{"Ref":"OperatorKey"},""]},{"Fn::Equals":[{"Ref":"OperatorKey"},"none"]}]}]}`)
	for _, id := range append(behindHTTP(t), "SocketFunction") {
		function := functions(t)[id]
		function.want(t, "Environment.Variables.PARLOR_ACCESS", ref("Access"))
		function.want(t, "Environment.Variables.PARLOR_OPERATOR_KEY", `{"Fn::If":["KeyIsNone","",{"Ref":"OperatorKey"}]}`)
	}

	// The functions trim the key, so one of spaces would pass the rule and then stop them starting.
	pattern := regexp.MustCompile(template.at("Parameters.OperatorKey.AllowedPattern").String())
	for key, want := range map[string]bool{"": true, "none": true, strings.Repeat("0f", 32): true, "short": false, strings.Repeat(" ", 16): false} {
		if pattern.MatchString(key) != want {
			t.Errorf("key %q: allowed is %t", key, !want)
		}
	}
}

func TestNoConcurrencyIsReservedUnlessAsked(t *testing.T) {
	template := transformed(t)
	template.want(t, "Parameters.ReadConcurrency.Default", "0")
	template.want(t, "Conditions.CapsReads", `{"Fn::Not":[{"Fn::Equals":[{"Ref":"ReadConcurrency"},"0"]}]}`)
	for id, function := range functions(t) {
		want := "null"
		if id == "ReadFunction" {
			want = `{"Fn::If":["CapsReads",{"Ref":"ReadConcurrency"},{"Ref":"AWS::NoValue"}]}`
		}
		function.want(t, "ReservedConcurrentExecutions", want)
	}
}

func TestTheManualNamesEveryParameterOutputAndAlarm(t *testing.T) {
	manual := string(read(t, root+"/docs/server/deploy.md"))
	names := append(transformed(t).at("Parameters").keys(), transformed(t).at("Outputs").keys()...)
	for id := range resources(t, "AWS::CloudWatch::Alarm") {
		names = append(names, id)
	}
	for _, name := range names {
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("docs/server/deploy.md does not mention %s", name)
		}
	}
}
