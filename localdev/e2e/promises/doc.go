// Package promises checks that nothing public has gone or changed: Go names and
// their types, routes, JSON fields, error codes, commands and flags, environment
// variables, MCP tools, the template's parameters and outputs, and Python names.
//
// The lists in testdata have one promise a line. first-release.txt never changes.
// added.txt has what came later, and this adds whatever is new to it:
//
//	go test ./localdev/e2e/promises -add added.txt
package promises
