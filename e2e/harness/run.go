package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
)

// T is what the harness needs of *testing.T.
type T interface {
	Helper()
	Context() context.Context
	Cleanup(func())
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Failed() bool
}

// Run is New for programs that are not tests. It calls body with an Env on a
// control plane of its own, takes everything down, and returns the failures.
// What a failed test would log goes to diagnostics.
func Run(ctx context.Context, diagnostics io.Writer, body func(*Env), options ...Option) error {
	plane, err := controlplane.Start(ctx)
	if err != nil {
		return err
	}
	p := &program{ctx: ctx, diagnostics: diagnostics}
	done := make(chan struct{})
	go func() { // Fatalf ends the goroutine, as in a test.
		defer close(done)
		defer p.cleanUp()
		body(newEnv(p, plane, options))
	}()
	<-done
	return errors.Join(append(p.errs, plane.Stop())...)
}

// program implements T outside a test.
type program struct {
	ctx         context.Context
	diagnostics io.Writer

	mu       sync.Mutex
	errs     []error
	cleanups []func()
}

func (p *program) Helper()                  {}
func (p *program) Context() context.Context { return p.ctx }

func (p *program) Cleanup(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.cleanups = append(p.cleanups, f)
}

func (p *program) cleanUp() {
	for _, f := range slices.Clone(p.cleanups) {
		defer f() // Deferred, so that they run last first and survive a Fatalf.
	}
}

func (p *program) Logf(format string, args ...any) {
	if p.ctx.Err() == nil { // An interrupt needs no diagnosis.
		fmt.Fprintf(p.diagnostics, format+"\n", args...)
	}
}

func (p *program) Errorf(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.errs = append(p.errs, fmt.Errorf(format, args...))
}

func (p *program) Fatalf(format string, args ...any) {
	p.Errorf(format, args...)
	runtime.Goexit()
}

func (p *program) Failed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.errs) > 0
}
