package process_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/process"
)

func TestChildInheritsNoEnvironment(t *testing.T) {
	t.Setenv("DO_ACCESS_TOKEN", "a-developers-real-token")
	p, err := process.Start(
		"/bin/sh",
		[]string{"-c", `echo "[$DO_ACCESS_TOKEN] [$GIVEN]"; exit 3`},
		[]string{"GIVEN=it's here"},
	)
	if err != nil {
		t.Fatal(err)
	}
	if code := p.State().ExitCode(); code != 3 {
		t.Errorf("exit code = %d, want 3", code)
	}
	if got, want := strings.TrimSpace(p.Log()), "[] [it's here]"; got != want {
		t.Errorf("output = %q, want %q", got, want)
	}
}

func TestWrappedProgramDiesWithItsLifeline(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "it's here")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	lifeline, err := process.NewLifeline(dir)
	if err != nil {
		t.Fatal(err)
	}
	wrapper, err := lifeline.Wrap("/bin/sh")
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(wrapper, "-c", "echo up; exec /bin/sleep 120")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	out, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadFull(out, make([]byte, len("up\n"))); err != nil {
		t.Fatal(err)
	}

	if err := lifeline.Close(); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("the program ended with %v, want it killed", err)
	}
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the folder was left behind: %v", err)
	}
}
