// Package usage reads what a process has used, from Linux's /proc.
package usage

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// Usage is a process's totals so far.
type Usage struct {
	CPU                time.Duration
	ResidentMB, PeakMB float64
}

// tick is the unit of /proc's times, which is the same on every Linux.
const tick = 10 * time.Millisecond

// Of returns the usage of a running process.
func Of(pid int) (Usage, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return Usage{}, err
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return Usage{}, err
	}
	// The fields are counted from the end of the name, which may hold spaces.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	user, _ := strconv.Atoi(fields[11])
	system, _ := strconv.Atoi(fields[12])
	return Usage{
		CPU: time.Duration(user+system) * tick, ResidentMB: megabytes(string(status), "VmRSS:"), PeakMB: megabytes(string(status), "VmHWM:"),
	}, nil
}

func megabytes(status, label string) float64 {
	_, rest, _ := strings.Cut(status, label)
	digits, _, _ := strings.Cut(rest, "kB")
	kilobytes, _ := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	return kilobytes / 1024
}
