package agent

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"syscall"
	"time"

	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// checkPeriod is how often the Node is checked unasked. The kernel does not announce every change, and
	// a change that failed is tried again then.
	checkPeriod = 5 * time.Second
	// pause is the least time between two checks, in case another program keeps removing the routes.
	pause = 100 * time.Millisecond
)

// kernel is the Node's network stack.
type kernel interface {
	tables() (tables, error)
	add(localRoute) error
	remove(localRoute) error
	// restrictARP sets arp_announce to 2, so that ARP requests never give a load balancer's address as their sender.
	restrictARP(link int) error
	// watch calls changed whenever the local routes may have changed, until the context ends or it fails.
	watch(ctx context.Context, changed func()) error
}

// keeper makes the Node's routes what the controllers ask for.
type keeper struct {
	kernel  kernel
	changes loop.Signal

	mu     sync.Mutex
	wanted wanted
}

func newKeeper(node kernel) *keeper { return &keeper{kernel: node, changes: loop.NewSignal()} }

// follow takes in a version of the ConfigMap.
func (k *keeper) follow(data map[string]string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	var err error
	k.wanted, err = k.wanted.next(data)
	if err != nil {
		klog.ErrorS(err, "No route is removed until the controller has rewritten its list", "configMap", routelist.Name)
	} else {
		klog.InfoS("Read the list", "addresses", len(k.wanted.addresses))
	}
	k.changes.Raise()
}

// run returns nil when the context ends, or an error if the agent is not allowed to do its job.
func (k *keeper) run(ctx context.Context) error {
	go k.watchKernel(ctx)
	var logged string
	for ctx.Err() == nil {
		err := k.apply()
		switch {
		case err == nil:
			logged = ""
		case errors.Is(err, syscall.EPERM):
			return errors.New("the kernel does not let the agent change routes: run it as user 0, with NET_ADMIN")
		case err.Error() != logged:
			logged = err.Error()
			klog.ErrorS(err, "Cannot keep every route, and will try again")
		}
		loop.Sleep(ctx, pause)
		k.changes.Wait(ctx, checkPeriod)
	}
	return nil
}

func (k *keeper) watchKernel(ctx context.Context) {
	for ctx.Err() == nil {
		// A burst of changes overflows the socket, and ends the watch.
		err := k.kernel.watch(ctx, k.changes.Raise)
		if loop.Sleep(ctx, time.Second) {
			klog.InfoS("Watching the kernel's routes again", "reason", err)
		}
	}
}

// apply makes every change that it can. One that fails, such as an IPv6 route on a Node without IPv6, stops no other.
func (k *keeper) apply() error {
	k.mu.Lock()
	want := k.wanted
	k.mu.Unlock()
	have, err := k.kernel.tables()
	if err != nil {
		return fmt.Errorf("reading the routes: %w", err)
	}
	p := makePlan(want, have)

	var failures []error
	for _, link := range p.privateLinks {
		if err := k.kernel.restrictARP(link); err != nil {
			failures = append(failures, fmt.Errorf("setting arp_announce on interface %d: %w", link, err))
		}
	}
	for _, route := range p.add {
		if err := k.kernel.add(route); err != nil {
			failures = append(failures, fmt.Errorf("adding the local route for %s: %w", route.address, err))
			continue
		}
		klog.InfoS("Added a local route", "address", route.address)
	}
	for _, route := range p.remove {
		if err := k.kernel.remove(route); err != nil {
			failures = append(failures, fmt.Errorf("removing the local route for %s: %w", route.address, err))
			continue
		}
		klog.InfoS("Removed a local route", "address", route.address)
	}
	return errors.Join(failures...)
}
