package sam

import (
	"strings"
	"testing"
)

func TestSAMValidatesTheTemplate(t *testing.T) {
	t.Parallel()
	output := run(t, tool(t, nowhere, "sam", "validate", "--lint", "--template", source(t)))
	if !strings.Contains(string(output), "is a valid SAM Template") {
		t.Errorf("sam validate said: %s", output)
	}
}

// One run lints all three files, since cfn-lint is slow to start.
func TestLintPassesBothFormsAndCatchesAMisspelledAction(t *testing.T) {
	t.Parallel()
	dir, sound := t.TempDir(), transformed(t).String()
	misspelled := write(t, dir, "misspelled.json", []byte(strings.Replace(sound, "dynamodb:PutItem", "dynamodb:PutItme", 1)))
	lint := tool(t, nowhere, "cfn-lint", "--format", "json", "--non-zero-exit-code", "none",
		"--template", source(t), write(t, dir, "transformed.json", []byte(sound)), misspelled)

	caught := false
	for _, finding := range parse(t, run(t, lint)).list() {
		file, message := finding.at("Filename").String(), finding.at("Message").String()
		if file == misspelled && strings.Contains(strings.ToLower(message), "putitme") {
			caught = true
		} else {
			t.Errorf("%s: %s: %s", file, finding.at("Location.Path"), message)
		}
	}
	if !caught {
		t.Error("cfn-lint let dynamodb:PutItme pass")
	}
}
