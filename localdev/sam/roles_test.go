package sam

import (
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/parlor/parlor/engine/arena"
	"github.com/parlor/parlor/infra/dynamodb"
	"github.com/parlor/parlor/infra/standin"
)

func TestEachFunctionHasItsOwnRole(t *testing.T) {
	for id, function := range functions(t) {
		function.want(t, "Role", arn(strings.TrimSuffix(id, "Function")+"Role"))
	}
}

func TestRolesNameEveryActionAndResource(t *testing.T) {
	for id, role := range resources(t, "AWS::IAM::Role") {
		t.Run(id, func(t *testing.T) {
			role.want(t, "ManagedPolicyArns", "null")
			for _, policy := range role.at("Policies").list() {
				for _, statement := range policy.at("PolicyDocument.Statement").list() {
					checkStatement(t, statement)
				}
			}
		})
	}
}

func checkStatement(t *testing.T, statement node) {
	t.Helper()
	// Schedules and connections are not known beforehand, but their group and stage are.
	known := strings.NewReplacer("schedule/${ScheduleGroup}/*", "", "${SocketApi}/live/POST/@connections/*", "")
	resource := known.Replace(statement.at("Resource").String())
	actions := statement.at("Action").String()
	for _, broad := range []string{"*", "null", "dynamodb:Scan", "logs:CreateLogGroup"} {
		if strings.Contains(actions+resource, broad) {
			t.Errorf("%s is too broad in %s", broad, statement)
		}
	}
	if strings.Contains(actions, "iam:PassRole") {
		statement.want(t, "Resource", arn("SchedulerRole"))
		statement.want(t, "Condition.StringEquals.iam:PassedToService", "scheduler.amazonaws.com")
	}
}

func TestOnlyThisStacksSchedulesMayAssumeTheSchedulersRole(t *testing.T) {
	role := resources(t, "AWS::IAM::Role")["SchedulerRole"]
	for _, statement := range role.at("AssumeRolePolicyDocument.Statement").list() {
		statement.want(t, "Principal.Service", "scheduler.amazonaws.com")
		statement.wantIn(t, "Condition.StringEquals.aws:SourceArn", `:${AWS::AccountId}:schedule-group/${ScheduleGroup}"`)
	}
	resources(t, "AWS::Scheduler::Schedule")["SweepSchedule"].want(t, "GroupName", ref("ScheduleGroup"))
}

func TestASpelledOutARNIsItsFunctionsOwnAndSchedulesMayInvokeIt(t *testing.T) {
	for id, variable := range map[string]string{"TimeoutSweeperFunction": "PARLOR_SWEEPER_ARN", "WebhookSenderFunction": "PARLOR_WEBHOOK_ARN"} {
		name := functions(t)[id].at("FunctionName.Fn::Sub").String()
		spelled := `{"Fn::Sub":"arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:` + name + `"}`
		resources(t, "AWS::IAM::Role")["SchedulerRole"].wantIn(t, "Policies", spelled)
		functions(t)[id].want(t, "Environment.Variables."+variable, spelled)
		for user, function := range functions(t) {
			if got := function.at("Environment.Variables." + variable).String(); !slices.Contains([]string{"null", spelled, arn(id)}, got) {
				t.Errorf("%s has %s as %s", user, variable, got)
			}
		}
	}
}

func TestTheNotifierMayInvokeTheSender(t *testing.T) {
	sender := functions(t)["WebhookSenderFunction"].at("Environment.Variables.PARLOR_WEBHOOK_ARN")
	roleOf(t, "NotifierFunction").wantIn(t, "Policies", `["lambda:InvokeFunction"],"Effect":"Allow","Resource":`+sender.String())
}

func TestAFunctionMayScheduleOrPostOnlyIfItIsToldWhere(t *testing.T) {
	for id, function := range functions(t) {
		for _, pair := range [][2]string{
			{"scheduler:CreateSchedule", "PARLOR_SCHEDULE_GROUP"},
			{"scheduler:CreateSchedule", "PARLOR_FAILURE_QUEUE_ARN"},
			{"iam:PassRole", "PARLOR_SCHEDULER_ROLE_ARN"},
			{"execute-api:ManageConnections", "PARLOR_CONNECTIONS_URL"},
		} {
			if may, told := roleOf(t, id).contains(pair[0]), function.at("Environment").contains(pair[1]); may != told {
				t.Errorf("%s has %s: %t, but %s: %t", id, pair[0], may, pair[1], told)
			}
		}
	}
}

func TestRolesMayDeleteRowsAndWatchesButNeverACommitOrAnAgent(t *testing.T) {
	commit, listing, record, row := keysOfASession(t)
	const watch = "w#id"
	for id := range functions(t) {
		among := func(names ...string) bool { return slices.Contains(names, strings.TrimSuffix(id, "Function")) }
		for key, want := range map[string]bool{
			commit: false, record: false, listing: among("TimeoutSweeper", "Lobby"), watch: among("Socket", "Notifier"),
			row: !among("Notifier", "WebhookSender"), // These write no session.
		} {
			if mayDelete(roleOf(t, id), key) != want {
				t.Errorf("%s may delete %s: %t", id, key, !want)
			}
		}
	}
}

// keysOfASession returns the partition keys that the store really writes.
func keysOfASession(t *testing.T) (commit, listing, record, agentsRow string) {
	t.Helper()
	url := standin.DynamoDB(t)
	store, seen := dynamodb.New(standin.Config(url), "parlor"), map[string]bool{}
	must(t, store.CreateTable(t.Context()))
	newKey := func(err error) (key string) {
		must(t, err)
		all, err := sdk.NewFromConfig(standin.Config(url)).Scan(t.Context(), &sdk.ScanInput{TableName: new("parlor")})
		must(t, err)
		for _, item := range all.Items {
			if pk := item["pk"].(*types.AttributeValueMemberS).Value; !seen[pk] {
				key, seen[pk] = pk, true
			}
		}
		return key
	}
	session := arena.Listing{ID: "id", Game: "game", Status: "active", CreatedAt: time.Now(), Seq: 1, Summary: []byte("{}")}
	commit = newKey(store.Append(t.Context(), arena.Commit{SessionID: "id", FirstSeq: 1, Steps: [][]byte{{1}}, Snapshot: []byte{1}}))
	listing = newKey(store.Open(t.Context(), session, time.Now()))
	record = newKey(store.Put(t.Context(), arena.Key{Group: "agent", Name: "nova"}, []byte("{}"), 0))
	session.Agents = []string{"nova"}
	return commit, listing, record, newKey(store.Update(t.Context(), session))
}

func mayDelete(role node, key string) bool {
	matches := func(pattern node) bool {
		matched, _ := path.Match(pattern.String(), key)
		return matched
	}
	for _, policy := range role.at("Policies").list() {
		for _, statement := range policy.at("PolicyDocument.Statement").list() {
			patterns := statement.at("Condition.ForAllValues:StringLike.dynamodb:LeadingKeys").list()
			deletes := strings.Contains(statement.at("Action").String(), "dynamodb:DeleteItem")
			if deletes && (patterns == nil || slices.ContainsFunc(patterns, matches)) {
				return true
			}
		}
	}
	return false
}
