// Package tagging keeps tags on load balancers, and on the Droplets behind those that target a tag.
package tagging

import (
	"context"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/pace"
)

// Requests to tag are gathered until none has come for batchQuiet, or for batchLimit.
const (
	batchQuiet = time.Second
	batchLimit = 10 * time.Second
)

// LBs gives the cluster's tags to load balancers that were not created with them, in batches.
type LBs struct {
	api     *doapi.Client
	tags    []string
	period  time.Duration
	changed func()
	wake    pace.Signal

	mu      sync.Mutex
	waiting sets.Set[cloud.LBID]
	tagged  sets.Set[cloud.LBID]
	failure *doapi.Error
}

// NewLBs returns an LBs that retries a refusal each period, and calls changed when Outcome has news.
func NewLBs(api *doapi.Client, tags []string, period time.Duration, changed func()) *LBs {
	return &LBs{
		api: api, tags: tags, period: period, changed: changed, wake: pace.NewSignal(),
		waiting: sets.New[cloud.LBID](), tagged: sets.New[cloud.LBID](),
	}
}

// Tags returns the tags that every load balancer should have.
func (l *LBs) Tags() []string { return l.tags }

// Request has a load balancer tagged soon, unless those that it has are enough.
func (l *LBs) Request(id cloud.LBID, has []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if sets.New(has...).HasAll(l.tags...) {
		l.tagged.Delete(id)
	} else if !l.tagged.Has(id) && !l.waiting.Has(id) {
		l.waiting.Insert(id)
		l.wake.Raise()
	}
}

// Forget withdraws a request, for a load balancer that is no longer ours to tag.
func (l *LBs) Forget(id cloud.LBID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting.Delete(id)
	l.tagged.Delete(id)
}

// Outcome says what became of a request.
func (l *LBs) Outcome(id cloud.LBID) (done bool, failure *doapi.Error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting.Has(id) {
		return false, l.failure
	}
	return l.tagged.Has(id), nil
}

// Run serves requests until the context ends. ours has the last word on each load balancer.
func (l *LBs) Run(ctx context.Context, ours func(cloud.LBID) bool) {
	ctx = doapi.WithPriority(ctx, doapi.ForDrift)
	for failures := 0; ctx.Err() == nil; {
		if failures == 0 && l.wake.Wait(ctx, l.period) {
			l.wake.Settle(ctx, batchQuiet, batchLimit)
		}
		failure := l.tagBatch(ctx, ours)
		if failure == nil {
			failures = 0
			continue
		}
		failures++
		klog.FromContext(ctx).Error(failure, "Cannot tag load balancers")
		pace.Sleep(ctx, failure.RetryIn(failures, l.period))
	}
}

func (l *LBs) tagBatch(ctx context.Context, ours func(cloud.LBID) bool) *doapi.Error {
	l.mu.Lock()
	ids := sets.List(l.waiting)
	l.mu.Unlock()
	if ids = slices.DeleteFunc(ids, func(id cloud.LBID) bool { return !ours(id) }); len(ids) == 0 {
		return nil
	}
	var failure *doapi.Error
	for _, tag := range l.tags {
		if failure = doapi.AsError(l.api.TagLBs(ctx, tag, ids)); failure != nil {
			break
		}
	}
	l.mu.Lock()
	if l.failure = failure; failure == nil {
		l.waiting.Delete(ids...)
		l.tagged.Insert(ids...)
	}
	l.mu.Unlock()
	l.changed()
	return failure
}
