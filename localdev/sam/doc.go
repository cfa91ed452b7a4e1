// Package sam tests template.yaml with the real SAM CLI and cfn-lint, and holds
// the script behind `make sam-local`. It has no code of its own.
package sam
