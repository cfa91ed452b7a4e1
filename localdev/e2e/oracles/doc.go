// Package oracles tests the games against implementations that others wrote.
package oracles
