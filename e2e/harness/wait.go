package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
)

const (
	// defaultPatience is only ever used up by a failing test, so it is generous.
	defaultPatience = 3 * time.Minute
	pollInterval    = 100 * time.Millisecond

	resyncPeriod = 2 * time.Second
	// quietPeriod spans several resyncs, and the framework's first retry at 5 s.
	quietPeriod = 3*resyncPeriod + pollInterval
)

// Eventually calls check until it returns nil, and fails with its last error
// if that takes too long or a process dies meanwhile.
func (e *Env) Eventually(what string, check func() error) {
	e.t.Helper()
	start := time.Now()
	for {
		err := check()
		if err == nil {
			return
		}
		for _, p := range e.processes {
			if !p.mayExit && !p.Running() {
				e.t.Fatalf("%s ended (%s) during the wait for %s", p.User, p.State(), what)
			}
		}
		if time.Since(start) > e.patience {
			e.t.Fatalf("gave up waiting for %s: %v", what, err)
		}
		select {
		case <-e.t.Context().Done():
			e.t.Fatalf("interrupted while waiting for %s", what)
		case <-time.After(min(pollInterval+time.Since(start)/20, time.Second)): // Long waits poll less.
		}
	}
}

// Wait waits until done returns true.
func (e *Env) Wait(what string, done func() bool) {
	e.t.Helper()
	e.Eventually(what, func() error {
		if !done() {
			return errors.New("it did not happen")
		}
		return nil
	})
}

// Settled fails unless writes, to the cloud and to Kubernetes, stop for several
// resync periods. Call it after waiting for what should happen, and before
// asserting what should not have.
func (e *Env) Settled() {
	e.t.Helper()
	count, since := -1, time.Now()
	e.Eventually("writes to stop", func() error {
		cloud, kube := e.CloudWrites(), e.KubeWrites()
		writes := len(cloud) + len(kube)
		if writes != count {
			count, since = writes, time.Now()
		}
		if time.Since(since) < quietPeriod {
			return fmt.Errorf("the latest were:%s%s", lines(tail(cloud, 3)), lines(tail(kube, 6)))
		}
		return nil
	})
}

// KubeRequests returns the requests that this Env's processes have made to Kubernetes.
func (e *Env) KubeRequests() []controlplane.Request {
	e.t.Helper()
	requests, err := e.Plane.Requests()
	e.Must(err)
	return requests
}

// KubeWrites returns the writes among KubeRequests, apart from leader election's.
func (e *Env) KubeWrites() []controlplane.Request {
	e.t.Helper()
	return slices.DeleteFunc(e.KubeRequests(), func(r controlplane.Request) bool {
		return !r.IsWrite() || r.Resource == "leases"
	})
}

func tail[V any](values []V, n int) []V { return values[max(0, len(values)-n):] }

func containsAll(s string, texts []string) bool {
	return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(s, text) })
}
