// Package outsider tests localdev/example as its author would use it: as a
// module of its own, through the commands that it builds.
package outsider
