// Package manual tests that the README and the pages under docs/ link up.
package manual
