package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// clockTick is the unit of CPU time in /proc, on every architecture that Go runs on.
const clockTick = 10 * time.Millisecond

// usageOf returns a running process's CPU time and its peak resident memory. The
// figure that wait(2) gives would count the memory of the parent, before exec.
func usageOf(pid int) (cpu time.Duration, peakMiB float64, err error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0, 0, fmt.Errorf("reading the CPU time, which needs Linux: %w", err)
	}
	// After the name, which may hold spaces, user and system time are the 12th and 13th fields.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	for _, field := range fields[11:13] {
		ticks, err := strconv.Atoi(field)
		if err != nil {
			return 0, 0, fmt.Errorf("reading the CPU time: %w", err)
		}
		cpu += time.Duration(ticks) * clockTick
	}

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	var kib float64
	if err == nil {
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		_, err = fmt.Sscan(rest, &kib)
	}
	if err != nil {
		return 0, 0, fmt.Errorf("reading the peak memory: %w", err)
	}
	return cpu, kib / 1024, nil
}
