//go:build unix

package sam

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/parlor/parlor/infra/standin"
)

// SAM ignores, in silence, a function or variable that the template does not declare.
func TestTheEnvFileSetsOnlyWhatTheTemplateDeclares(t *testing.T) {
	file := parse(t, read(t, "env.json"))
	for _, scope := range file.keys() {
		for _, name := range file.at(scope).keys() {
			declared := false
			for id, function := range functions(t) {
				inScope := scope == "Parameters" || scope == id
				declared = declared || inScope && function.at("Environment.Variables."+name).value != nil
			}
			if !declared {
				t.Errorf("%s.%s is not in the template", scope, name)
			}
		}
	}
	for _, function := range functions(t) {
		function.want(t, "Environment.Variables.AWS_ENDPOINT_URL_DYNAMODB", "")
	}
}

func TestTheEnvFileTurnsOffWhatSAMLocalLacks(t *testing.T) {
	settings := parse(t, read(t, "env.json")).at("Parameters")
	for _, name := range []string{"PARLOR_SCHEDULE_GROUP", "PARLOR_PUSH_URL", "PARLOR_CONNECTIONS_URL", "PARLOR_WEBHOOK_ARN"} {
		settings.want(t, name, "")
	}
	settings.want(t, "PARLOR_WEBHOOKS", "off")
}

// localScript runs local.sh with shell scripts in place of some programs, ahead of
// the rest of a PATH. No Docker socket is ever tried.
func localScript(t *testing.T, programs map[string]string, path string) (string, error) {
	t.Helper()
	bin := t.TempDir()
	for name, script := range programs {
		write(t, bin, name, []byte("#!/bin/sh\n"+script+"\n"))
	}
	read(t, "local.sh") // Go's test cache sees only what this process reads.
	cmd := standin.Command("bash", "local.sh")
	cmd.Env = append(append(os.Environ(), standin.Env(nowhere)...), "PATH="+bin+path)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestSAMLocalSaysWhatIsMissing(t *testing.T) {
	for want, programs := range map[string]map[string]string{
		"docker is not installed":  {"sam": ""},
		"sam is not installed":     {"docker": ""},
		"no Docker engine answers": {"docker": "exit 1", "sam": "", "go": "", "make": "", "curl": ""},
	} {
		if output, err := localScript(t, programs, ""); err == nil || !strings.Contains(output, want) {
			t.Errorf("want a failure with %q, got %v: %s", want, err, output)
		}
	}
}

// Docker and SAM only record their arguments here. The table and its maker are real.
func TestSAMLocalMakesTheEnvFilesTableAndCleansUp(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("the script needs curl")
	}
	url := standin.DynamoDB(t)
	log := filepath.Join(t.TempDir(), "calls")
	record := `echo "${0##*/} $*" >>'` + log + "'\n"
	output, err := localScript(t, map[string]string{
		"docker": record + `[ "$1" != port ] || echo ` + strings.TrimPrefix(url, "http://"),
		"sam":    record,
	}, ":"+os.Getenv("PATH"))
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}

	table := parse(t, read(t, "env.json")).at("Parameters.PARLOR_TABLE").String()
	_, err = dynamodb.NewFromConfig(standin.Config(url)).DescribeTable(t.Context(), &dynamodb.DescribeTableInput{TableName: &table})
	must(t, err)
	order := regexp.MustCompile(`\nsam build --build-dir (.+)/build\nsam local start-api .*\ndocker rm .*\ndocker network rm .*\n$`)
	calls := order.FindSubmatch(read(t, log))
	if calls == nil {
		t.Fatalf("the calls were:\n%s", read(t, log))
	}
	if _, err := os.Stat(string(calls[1])); !os.IsNotExist(err) {
		t.Errorf("%s was left behind", calls[1])
	}
}
