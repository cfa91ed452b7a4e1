// Package interop tests Parlor from the outside, with the programs that agents
// really use: curl, Python, the official MCP client and schemathesis.
package interop
