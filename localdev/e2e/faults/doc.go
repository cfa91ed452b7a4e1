// Package faults holds the tests that kill, starve and damage a real server.
// They are short and seeded, and long with PARLOR_SOAK=1. They need Linux.
// docs/develop/testing.md says what each one holds.
package faults
