// Package tagging keeps tags on load balancers, and on the Droplets behind those that target a tag.
package tagging

import (
	"context"
	"maps"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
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
	wake    loop.Signal

	mu      sync.Mutex
	waiting sets.Set[model.LBID]
	tagged  sets.Set[model.LBID]
	failure *apierr.Error
	// refused holds the requests that were given up.
	refused map[model.LBID]*apierr.Error
}

// NewLBs returns an LBs that retries a refusal each period, unless it is final, and calls changed when Outcome has
// news.
func NewLBs(api *doapi.Client, tags []string, period time.Duration, changed func()) *LBs {
	return &LBs{
		api: api, tags: tags, period: period, changed: changed, wake: loop.NewSignal(),
		waiting: sets.New[model.LBID](), tagged: sets.New[model.LBID](), refused: map[model.LBID]*apierr.Error{},
	}
}

// Tags returns the tags that every load balancer should have.
func (l *LBs) Tags() []string { return l.tags }

// Request has a load balancer tagged soon, unless it already has all the tags.
func (l *LBs) Request(id model.LBID, has []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if sets.New(has...).HasAll(l.tags...) {
		l.tagged.Delete(id)
		return
	}
	wasRequested := l.tagged.Has(id) || l.waiting.Has(id) || l.refused[id] != nil
	if !wasRequested {
		l.waiting.Insert(id)
		l.wake.Raise()
	}
}

// Outcome says whether a load balancer has been given the tags, or why not.
func (l *LBs) Outcome(id model.LBID) snapshot.LBTagging {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting.Has(id) {
		return snapshot.LBTagging{Failure: l.failure}
	}
	return snapshot.LBTagging{Done: l.tagged.Has(id), Failure: l.refused[id]}
}

// final reports whether asking again is of no use. The tags' names are valid, so an invalid request means that the API
// does not tag existing load balancers. Its specification does not list them among what can be tagged.
func final(failure *apierr.Error) bool { return failure.Kind == apierr.Invalid }

// Run serves requests until the context ends. It tags a load balancer only if ours still reports true for it.
func (l *LBs) Run(ctx context.Context, ours func(model.LBID) bool) {
	ctx = doapi.WithPriority(ctx, model.ForDrift)
	delay := func(failures int, err error) time.Duration {
		failure := apierr.Of(err)
		if failure == nil {
			return l.period
		}
		return failure.RetryIn(failures, l.period)
	}
	tag := func(int) error {
		failure := l.tagBatch(ctx, ours)
		if failure == nil {
			return nil
		}
		klog.FromContext(ctx).Error(failure, "Cannot tag load balancers")
		return failure
	}
	for ctx.Err() == nil {
		if l.wake.Wait(ctx, l.period) {
			l.wake.Settle(ctx, batchQuiet, batchLimit)
		}
		_ = loop.UntilSuccess(ctx, delay, tag) // It fails only when the context has ended.
	}
}

func (l *LBs) tagBatch(ctx context.Context, ours func(model.LBID) bool) *apierr.Error {
	l.mu.Lock()
	maps.DeleteFunc(l.waiting, func(id model.LBID, _ sets.Empty) bool { return !ours(id) })
	ids := sets.List(l.waiting)
	l.mu.Unlock()
	if len(ids) == 0 {
		return nil
	}
	refusal, failure := l.send(ctx, ids)
	l.mu.Lock()
	l.failure = failure
	if failure == nil {
		l.waiting.Delete(ids...)
		for _, id := range ids {
			if refusal == nil {
				l.tagged.Insert(id)
			} else {
				l.refused[id] = refusal
			}
		}
	}
	l.mu.Unlock()
	l.changed()
	return failure
}

// send stops at a failure that calls for a retry. It goes on after a final refusal, which may concern one tag.
func (l *LBs) send(ctx context.Context, ids []model.LBID) (refusal, failure *apierr.Error) {
	for _, tag := range l.tags {
		err := apierr.Of(l.api.TagLBs(ctx, tag, ids))
		switch {
		case err == nil:
		case final(err):
			klog.FromContext(ctx).Info("Going on without a tag on existing load balancers", "tag", tag, "reply", err.Reply())
			refusal = err
		default:
			return nil, err
		}
	}
	return refusal, nil
}
