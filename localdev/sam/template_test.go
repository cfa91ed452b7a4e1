package sam

import (
	"encoding/json"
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
	table.want(t, "Properties.TimeToLiveSpecification", "null")
}

func TestNamesLetStacksShareAnAccountAndBeMadeAgain(t *testing.T) {
	all := transformed(t).at("Resources")
	for _, id := range all.keys() {
		resource := all.at(id)
		if resource.at("Type").String() == "AWS::Lambda::Permission" {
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

func TestFunctionsAreSmallAndLogToGroupsThatExpire(t *testing.T) {
	groups := resources(t, "AWS::Logs::LogGroup")
	for id, function := range functions(t) {
		t.Run(id, func(t *testing.T) {
			function.want(t, "Runtime", "provided.al2023")
			function.want(t, "Architectures", `["arm64"]`)
			function.want(t, "MemorySize", "128")
			function.want(t, "LoggingConfig.LogGroup", ref(strings.TrimSuffix(id, "Function")+"Logs"))
		})
	}
	for _, group := range groups {
		group.want(t, "RetentionInDays", "30")
	}
}

func TestAWaitEndsBeforeTheFunctionAndTheFunctionBeforeTheGateway(t *testing.T) {
	longestWait := transformed(t).at("Parameters.MaxWaitSeconds.MaxValue").value.(float64)
	for _, permission := range resources(t, "AWS::Lambda::Permission") {
		id := permission.at("FunctionName.Ref").String()
		if timeout := functions(t)[id].at("Timeout").value.(float64); timeout <= longestWait || timeout >= 30 {
			t.Errorf("%s times out after %v s", id, timeout)
		}
	}
}

func TestTheAPIIsThrottledOnTheDefaultStageAndOpenToBrowsers(t *testing.T) {
	for _, stage := range resources(t, "AWS::ApiGatewayV2::Stage") {
		stage.want(t, "StageName", "$default")
		stage.wantIn(t, "DefaultRouteSettings", "ThrottlingRateLimit", "ThrottlingBurstLimit")
	}
	body := resources(t, "AWS::ApiGatewayV2::Api")["Api"].at("Body")
	body.wantIn(t, "x-amazon-apigateway-cors.allowHeaders", "Authorization", "Content-Type", "Idempotency-Key")
	body.wantIn(t, "x-amazon-apigateway-cors.exposeHeaders", "Retry-After")
	for _, path := range body.at("paths").keys() {
		for _, method := range body.at("paths." + path).keys() {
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
	for _, stage := range resources(t, "AWS::ApiGatewayV2::Stage") {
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
}

func TestAStackIsByInvitationAndThenNeedsAKey(t *testing.T) {
	template := transformed(t)
	template.want(t, "Parameters.Access.Default", "invite")
	template.want(t, "Parameters.OperatorKey.NoEcho", "true")
	template.want(t, "Rules.InviteNeedsAKey.RuleCondition", `{"Fn::Equals":[{"Ref":"Access"},"invite"]}`)
	template.wantIn(t, "Rules.InviteNeedsAKey.Assertions", `{"Fn::Not":[{"Fn::Equals":[{"Ref":"OperatorKey"},""]}]}`)
	for _, permission := range resources(t, "AWS::Lambda::Permission") {
		function := functions(t)[permission.at("FunctionName.Ref").String()]
		function.want(t, "Environment.Variables.PARLOR_ACCESS", ref("Access"))
		function.want(t, "Environment.Variables.PARLOR_OPERATOR_KEY", ref("OperatorKey"))
	}

	// The functions trim the key, so one of spaces would pass the rule and then stop them starting.
	pattern := regexp.MustCompile(template.at("Parameters.OperatorKey.AllowedPattern").String())
	for key, want := range map[string]bool{"": true, strings.Repeat("0f", 32): true, "short": false, strings.Repeat(" ", 16): false} {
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

func TestTheSweepersFailuresReachTheQueue(t *testing.T) {
	for _, config := range resources(t, "AWS::Lambda::EventInvokeConfig") {
		config.want(t, "FunctionName", ref("TimeoutSweeperFunction"))
		config.want(t, "DestinationConfig.OnFailure.Destination", arn("FailureQueue"))
	}
	sweep := resources(t, "AWS::Scheduler::Schedule")["SweepSchedule"]
	sweep.want(t, "Target.Arn", arn("TimeoutSweeperFunction"))
	sweep.want(t, "Target.DeadLetterConfig.Arn", arn("FailureQueue"))
	parse(t, []byte(sweep.at("Target.Input").String())).want(t, "sweep", "true")
	for _, role := range []string{"TimeoutSweeperRole", "SchedulerRole"} {
		resources(t, "AWS::IAM::Role")[role].wantIn(t, "Policies", `["sqs:SendMessage"],"Effect":"Allow","Resource":`+arn("FailureQueue"))
	}
}

func TestAlarmsWatchEveryFunctionAndTellTheTopic(t *testing.T) {
	alarms := resources(t, "AWS::CloudWatch::Alarm")
	for _, alarm := range alarms {
		alarm.wantIn(t, "AlarmActions", ref("AlarmTopic"))
	}
	watched := []string{alarms["FunctionErrorsAlarm"].at("Dimensions").list()[0].at("Value.Ref").String()}
	for _, permission := range resources(t, "AWS::Lambda::Permission") { // Their failures are the API's.
		watched = append(watched, permission.at("FunctionName.Ref").String())
	}
	for id := range functions(t) {
		if !slices.Contains(watched, id) {
			t.Errorf("no alarm would notice that %s failed", id)
		}
	}
	alarms["FunctionErrorsAlarm"].want(t, "MetricName", "Errors")
	alarms["ApiErrorsAlarm"].want(t, "Threshold", "1")
	alarms["ApiErrorsAlarm"].want(t, "MetricName", "5xx")
	alarms["FailureQueueAlarm"].wantIn(t, "Dimensions", "FailureQueue")
	alarms["OverdueSessionsAlarm"].want(t, "Dimensions", `[{"Name":"Table","Value":{"Ref":"Table"}}]`)
	alarms["OverdueSessionsAlarm"].want(t, "TreatMissingData", "breaching")
}

func TestTheManualNamesEveryParameterOutputAndAlarm(t *testing.T) {
	manual := string(read(t, root+"/docs/deploy.md"))
	names := append(transformed(t).at("Parameters").keys(), transformed(t).at("Outputs").keys()...)
	for id := range resources(t, "AWS::CloudWatch::Alarm") {
		names = append(names, id)
	}
	for _, name := range names {
		if !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("docs/deploy.md does not mention %s", name)
		}
	}
}
