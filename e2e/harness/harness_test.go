package harness_test

import (
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// The checks that every test relies on must be able to fail.
func TestMisbehaviourIsReported(t *testing.T) {
	var survivor *harness.Process
	err := harness.Run(t.Context(), io.Discard, func(e *harness.Env) {
		shell := func(script string, options ...harness.ProcessOption) *harness.Process {
			return e.Launch("sh", append(options, harness.Program("/bin/sh"), harness.Args("-c", script))...)
		}
		survivor = shell("exec sleep 600")
		shell(`echo "$DO_ACCESS_TOKEN"`, harness.Setting("DO_ACCESS_TOKEN", "dop_v1_leaked")).WaitExit()
		shell(`echo "panic: boom"`).WaitExit()
		<-shell("exit 7").Done()
		shell("true", harness.Setting("DO_METADATA_URL", ""))
	})
	if err == nil {
		t.Fatal("nothing was reported")
	}
	for _, want := range []string{
		"the token dop_v1_leaked is in the log of sh-2",
		"sh-3 crashed: panic: boom",
		"sh-4 ended unasked (exit status 7)",
		`DO_METADATA_URL is "": it must be a loopback URL`,
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("the failures lack %q:\n%v", want, err)
		}
	}
	if survivor != nil && syscall.Kill(survivor.PID(), 0) == nil {
		t.Error("a process outlived its Env")
	}
}
