// Package arenatest tests the arena over a real store, which the engine's own
// folder may not import. It exports nothing.
package arenatest
