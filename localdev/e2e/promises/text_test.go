package promises

import (
	"regexp"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"
)

func templateLines(t *testing.T, text []byte) (lines []string) {
	var template struct {
		Parameters map[string]struct {
			Type          string   `yaml:"Type"`
			AllowedValues []string `yaml:"AllowedValues"`
		} `yaml:"Parameters"`
		Outputs map[string]yaml.Node `yaml:"Outputs"`
	}
	check(t, yaml.Unmarshal(text, &template))
	for name, parameter := range template.Parameters {
		lines = append(lines, "template parameter "+name+" "+parameter.Type)
		for _, value := range parameter.AllowedValues {
			lines = append(lines, "template parameter "+name+" = "+value)
		}
	}
	for name := range template.Outputs {
		lines = append(lines, "template output "+name)
	}
	return lines
}

var (
	pagePattern  = regexp.MustCompile(`"GET (/\S*)"`)
	variableName = regexp.MustCompile(`"(PARLOR_[A-Z_]+)"`)
)

// pageLines lists the patterns in a Go file of the site, which OpenAPI does not describe.
func pageLines(source string) []string { return captures("page ", pagePattern, source) }

// variableLines lists the environment variables that a Go file names.
func variableLines(source string) []string { return captures("variable ", variableName, source) }

var (
	pythonExports = regexp.MustCompile(`(?s)__all__ = \[.*?\]`)
	pythonString  = regexp.MustCompile(`"(\w+)"`)
	pythonComment = regexp.MustCompile(`(?s)""".*?"""`)
	pythonClass   = regexp.MustCompile(`(?m)^class (\w+).*\n((?:(?: .*)?\n)*)`)
	pythonMember  = regexp.MustCompile(`(?m)^    (?:def )?([a-z]\w*)[(:]`)
)

// pythonLines lists what a package exports, and the methods and fields of those classes. It
// needs no Python, since the formatter fixes the layout.
func pythonLines(source string) (lines []string) {
	lines = captures("python ", pythonString, pythonExports.FindString(source))
	for _, class := range pythonClass.FindAllStringSubmatch(pythonComment.ReplaceAllString(source, ""), -1) {
		if name := "python " + class[1]; slices.Contains(lines, name) {
			lines = append(lines, captures(name+".", pythonMember, class[2])...)
		}
	}
	return lines
}

// captures returns the first group of each match, after a prefix.
func captures(prefix string, pattern *regexp.Regexp, text string) (lines []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		lines = append(lines, prefix+match[1])
	}
	return lines
}
