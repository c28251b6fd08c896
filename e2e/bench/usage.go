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

// usage is what a process has used since it started.
type usage struct {
	cpu time.Duration
	// peakMiB is its greatest resident size. Of that, binaryMiB are pages of its own file, which the kernel may drop.
	peakMiB, binaryMiB float64
}

// usageOf reads a running process's usage. The peak that wait(2) gives would count the parent's memory, before exec.
func usageOf(pid int) (u usage, err error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return u, fmt.Errorf("reading the CPU time, which needs Linux: %w", err)
	}
	// After the name, which may hold spaces, user and system time are the 12th and 13th fields.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	for _, field := range fields[11:13] {
		ticks, err := strconv.Atoi(field)
		if err != nil {
			return u, fmt.Errorf("reading the CPU time: %w", err)
		}
		u.cpu += time.Duration(ticks) * clockTick
	}

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return u, fmt.Errorf("reading the memory: %w", err)
	}
	for label, mib := range map[string]*float64{"VmHWM:": &u.peakMiB, "RssFile:": &u.binaryMiB} {
		_, kib, _ := strings.Cut(string(status), label)
		if _, err := fmt.Sscan(kib, mib); err != nil {
			return u, fmt.Errorf("reading the memory: %s %w", label, err)
		}
		*mib /= 1024
	}
	return u, nil
}
