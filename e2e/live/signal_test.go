package main

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

func TestProgramCleansUpWithoutItsReader(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "live")
	if _, err := tools.Run(t.Context(), ".", "go", "build", "-o", program, "."); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		first         os.Signal
		whileDeleting []os.Signal
	}{
		"Ctrl-C also ends tee":       {first: os.Interrupt},
		"a hang-up is passed around": {syscall.SIGHUP, []os.Signal{syscall.SIGHUP, syscall.SIGTERM}},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAccount(t, dosim.Config{RatePerMinute: dosim.Unlimited})
			cmd := exec.CommandContext(t.Context(), program)
			cmd.Env, cmd.Stderr = os.Environ(), t.Output()
			for name, value := range a.serve(t) {
				cmd.Env = append(cmd.Env, name+"="+value)
			}
			pipe, err := cmd.StdoutPipe()
			if err == nil {
				err = cmd.Start()
			}
			if err != nil {
				t.Fatal(err)
			}
			a.Before(dosim.Match{Method: http.MethodDelete}, func(dosim.Request) {
				for _, sig := range test.whileDeleting {
					_ = cmd.Process.Signal(sig) // One that has died of the last is reported below.
				}
			})

			created := false
			for lines := bufio.NewScanner(pipe); !created && lines.Scan(); {
				created = strings.Contains(lines.Text(), "ok  a Service gets a load balancer")
			}
			_ = pipe.Close()
			_ = cmd.Process.Signal(test.first)
			if err := cmd.Wait(); !created || !cmd.ProcessState.Exited() {
				t.Errorf("it should create a load balancer (%t) and then exit by itself, but ended with: %v", created, err)
			}
			a.wantAsBefore(t)
		})
	}
}
