// Package process runs child programs that cannot outlive this one, however it
// ends, and that inherit nothing from its environment.
package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"
)

// guard is shell that kills its process group once descriptor 3 reaches end of
// file. Only the parent holds the other end, so this happens even when the
// parent is killed or times out and runs no clean-up.
const guard = `(read -r _ <&3; kill -KILL -$$) >/dev/null 2>&1 &`

// Process is a running or finished child, with all that it has printed.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}
	out  output
}

// Start runs the program at path with env as its whole environment.
func Start(path string, args, env []string) (*Process, error) {
	childEnd, lifeline, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", path, err)
	}
	defer func() { _ = childEnd.Close() }()

	p := &Process{done: make(chan struct{})}
	p.cmd = exec.Command("/bin/sh", append([]string{"-c", guard + ` exec "$0" "$@" 3<&-`, path}, args...)...)
	p.cmd.Env = append([]string{}, env...) // A nil Env would inherit ours.
	p.cmd.Stdout, p.cmd.Stderr = &p.out, &p.out
	p.cmd.ExtraFiles = []*os.File{childEnd}
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p.cmd.WaitDelay = 10 * time.Second // A grandchild may hold the output open.
	if err := p.cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("start %s: %w", path, err), lifeline.Close())
	}
	go func() {
		defer close(p.done)
		_ = p.cmd.Wait() // State reports the outcome.
		_ = lifeline.Close()
	}()
	return p, nil
}

// PID is the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Log returns what the process has written to stdout and stderr so far.
func (p *Process) Log() string { return p.out.String() }

// Done is closed when the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Running reports whether the process has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// State waits for the process to end, and returns its exit code and usage.
func (p *Process) State() *os.ProcessState {
	<-p.done
	return p.cmd.ProcessState
}

// Signal sends sig, unless the process has ended.
func (p *Process) Signal(sig os.Signal) { _ = p.cmd.Process.Signal(sig) }

// Kill ends the process as a crash would, and waits for it.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.done
}

// Lifeline ties programs that other code starts, such as envtest, to this one.
type Lifeline struct {
	dir  string
	fifo *os.File
}

// NewLifeline keeps its files in dir, which is removed if this process dies
// while a wrapped program runs.
func NewLifeline(dir string) (*Lifeline, error) {
	path := filepath.Join(dir, "lifeline")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, fmt.Errorf("create %s: %w", path, err)
	}
	fifo, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return &Lifeline{dir: dir, fifo: fifo}, nil
}

// Wrap returns a stand-in for the program at path that runs it with env as its
// whole environment. The stand-in must be started in its own process group.
func (l *Lifeline) Wrap(path string, env ...string) (string, error) {
	command := "exec /usr/bin/env -i " + quote(append(env, path)...) + ` "$@" 3<&-`
	script := strings.Join([]string{
		"#!/bin/sh",
		`[ "$1" = --help ] && ` + command,
		"exec 3<" + quote(l.fifo.Name()),
		strings.Replace(guard, "kill", "rm -rf "+quote(l.dir)+"; kill", 1),
		command + "\n",
	}, "\n")

	// A fork during the write would inherit the open file and make it "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	wrapper := filepath.Join(l.dir, filepath.Base(path))
	return wrapper, os.WriteFile(wrapper, []byte(script), 0o700)
}

// Close kills every wrapped program that still runs.
func (l *Lifeline) Close() error { return l.fifo.Close() }

func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = "'" + strings.ReplaceAll(w, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(b)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}
