package main

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// figures are what some work cost.
type figures struct {
	// calls include the writes and the throttled ones.
	calls, writes, throttled int
	// kubeWrites leave out events.
	kubeWrites int
	time       time.Duration
	// usage has the CPU time of the work alone, and the memory of the whole process.
	usage
}

// limit is one part of a target.
type limit struct {
	text  string
	holds func(figures) bool
}

func maxCalls(n int) limit {
	return limit{fmt.Sprintf("≤ %d calls", n), func(f figures) bool { return f.calls <= n }}
}

func maxTime(d time.Duration) limit {
	return limit{fmt.Sprintf("≤ %g s", d.Seconds()), func(f figures) bool { return f.time <= d }}
}

func maxMiB(n float64) limit {
	return limit{fmt.Sprintf("≤ %g MiB", n), func(f figures) bool { return f.peakMiB <= n }}
}

func noneThrottled() limit {
	return limit{"none throttled", func(f figures) bool { return f.throttled == 0 }}
}

func noWrite() limit {
	return limit{"no write", func(f figures) bool { return f.writes+f.kubeWrites == 0 }}
}

// proportionate allows so many times the cost of a smaller job.
func proportionate(small figures, times int) []limit {
	text := func(what string) string { return fmt.Sprintf("%s ≤ %d×", what, times) }
	return []limit{
		{text("calls"), func(f figures) bool { return f.calls <= times*small.calls }},
		{text("CPU"), func(f figures) bool { return f.cpu <= time.Duration(times)*small.cpu }},
		{text("memory"), func(f figures) bool { return f.peakMiB <= float64(times)*small.peakMiB }},
	}
}

// row is a line of the table.
type row struct {
	work, binary string
	figures
	target []limit
	// timeOnly blanks the other figures.
	timeOnly bool
	// note is printed under the table.
	note string
}

func (r row) misses() []string {
	var missed []string
	for _, l := range r.target {
		if !l.holds(r.figures) {
			missed = append(missed, l.text)
		}
	}
	return missed
}

func (r row) cells() []string {
	var target []string
	for _, l := range r.target {
		target = append(target, l.text)
	}
	var holds string
	if missed := r.misses(); len(missed) > 0 {
		holds = "**no**: " + strings.Join(missed, ", ")
	} else if len(target) > 0 {
		holds = "yes"
	}
	elapsed := fmt.Sprintf("%.1f s", r.time.Seconds())
	if r.timeOnly {
		return []string{"", "", "", "", elapsed, "", "", "", strings.Join(target, ", "), holds}
	}
	return []string{
		fmt.Sprint(r.calls), fmt.Sprint(r.writes), fmt.Sprint(r.throttled), fmt.Sprint(r.kubeWrites), elapsed,
		cpuText(r.cpu), fmt.Sprintf("%.1f MiB", r.peakMiB), fmt.Sprintf("%.1f MiB", r.binaryMiB),
		strings.Join(target, ", "), holds,
	}
}

func cpuText(cpu time.Duration) string {
	if cpu < time.Second {
		return fmt.Sprintf("%.1f ms", cpu.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", cpu.Seconds())
}

// table is Markdown. It names the binaries only when there are several to compare.
func table(rows []row, compare bool) string {
	var b strings.Builder
	line := func(work, binary string, rest ...string) {
		if compare {
			work += " | " + strings.ReplaceAll(binary, "|", `\|`)
		}
		fmt.Fprintf(&b, "| %s | %s |\n", work, strings.Join(rest, " | "))
	}
	line(
		"Work",
		"Binary",
		"Calls",
		"Writes",
		"Throttled",
		"Kubernetes writes",
		"Time",
		"CPU",
		"Peak memory",
		"Of it, the binary",
		"Target",
		"Holds",
	)
	line("---", "---", "--:", "--:", "--:", "--:", "--:", "--:", "--:", "--:", "---", "---")
	for _, r := range rows {
		line(r.work, r.binary, r.cells()...)
	}
	return b.String()
}

// conditions says what the figures were measured on.
func conditions(rows []row) string {
	cpu := "an unknown CPU"
	info, _ := os.ReadFile("/proc/cpuinfo") // without it, the CPU stays unknown
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		cpu = string(match[1])
	}
	text := fmt.Sprintf(
		"One run each, against a simulated DigitalOcean: 250 calls a minute, 5,000 an hour, %s a call, %s to provision. "+
			"The controller, kube-apiserver, etcd and the simulator shared %d cores of %s (%s/%s).",
		callTime,
		provisionTime,
		runtime.NumCPU(),
		cpu,
		runtime.GOOS,
		runtime.GOARCH,
	)
	for _, r := range rows {
		if !strings.Contains(text, r.note) {
			text += "\n\n" + r.note
		}
	}
	return text
}
