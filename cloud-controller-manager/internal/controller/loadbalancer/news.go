package loadbalancer

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

// This file wakes the claims that a change concerns. Package snapshot says which those are, by their topics.
// As a safety net, all claims are also looked at once in each resync period.

const (
	// Rounds are spaced by minRoundGap, and by roundRest times their own length, so that a flood of news cannot take the CPU.
	minRoundGap = 50 * time.Millisecond
	roundRest   = 4
	// lateNews is how long a step that the periodic look has found waits for the news of it, which may be on its way.
	lateNews = 4 * minRoundGap
)

// News gathers the topics of changes until the reconciler gets to them. Its methods never block.
type News struct {
	signal loop.Signal
	mu     sync.Mutex
	// topics has each topic with its latest change, and last is the latest of all.
	topics map[snapshot.Topic]serial
	last   serial
}

// serial numbers the changes in the order in which they are told.
type serial uint64

// NewNews returns a News that has none.
func NewNews() *News { return &News{signal: loop.NewSignal(), topics: map[snapshot.Topic]serial{}} }

// Raise tells of a change that snapshot.Caches.ChangedSince can find.
func (n *News) Raise() { n.signal.Raise() }

// Add tells of a change by its topics.
func (n *News) Add(topics ...snapshot.Topic) {
	if len(topics) == 0 {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.last++
	for _, topic := range topics {
		n.topics[topic] = n.last
	}
	n.signal.Raise()
}

// addOwner tells of a change of a Service or a SharedLoadBalancer, by its versions. Any of them may be nil.
func (n *News) addOwner(versions ...metav1.Object) {
	for _, object := range versions {
		if object != nil {
			n.Add(snapshot.TopicsOfObject(object)...)
		}
	}
}

func (n *News) latest() serial {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.last
}

func (n *News) take() map[snapshot.Topic]serial {
	n.mu.Lock()
	defer n.mu.Unlock()
	topics := n.topics
	n.topics = map[snapshot.Topic]serial{}
	return topics
}

// currentCaches returns the caches to decide on, and adds what has changed in them to the news. So a claim also hears
// of the end of a state that was too short-lived for anything but its own decision to see. The caller holds mu.
func (r *Reconciler) currentCaches() snapshot.Caches {
	caches := r.caches()
	if r.options.BackendsByTag {
		caches.BackendTags = r.BackendTags.Snapshot()
	}
	r.News.Add(caches.ChangedSince(r.seen)...)
	r.seen = caches
	return caches
}

// markHeard is for a claim that is about to be decided on. That decision sees every change so far, so the news of those
// need not wake the claim again. Most are the results of its own steps. The caller holds mu.
func (r *Reconciler) markHeard(c *claimState) {
	r.currentCaches()
	c.heardUpTo = r.News.latest()
}

// subscribe replaces the topics that concern a claim. The caller holds mu.
func (r *Reconciler) subscribe(c *claimState, topics []snapshot.Topic) {
	if slices.Equal(c.topics, topics) {
		return
	}
	for _, topic := range c.topics {
		r.concerned[topic] = slices.DeleteFunc(r.concerned[topic], func(other *claimState) bool { return other == c })
		if len(r.concerned[topic]) == 0 {
			delete(r.concerned, topic)
		}
	}
	c.topics = slices.Clone(topics) // without the spare capacity
	for _, topic := range topics {
		r.concerned[topic] = append(r.concerned[topic], c)
	}
}

// followNews works in rounds until the context ends. A round asks the engine about the claims that the news concerns,
// and queues those that have a step to take.
func (r *Reconciler) followNews(ctx context.Context) {
	lookedAtAll := time.Now()
	for {
		started, nodes := time.Now(), r.Nodes.Snapshot()
		concerned, areAll := r.takeNews()
		for c := range concerned {
			r.review(c, true)
		}
		if areAll {
			lookedAtAll = started
		} else if started.Sub(lookedAtAll) >= r.options.Policy.ResyncPeriod {
			lookedAtAll = started
			for c := range r.allClaims().Difference(concerned) {
				r.review(c, false)
			}
		}
		r.tellTagNeeds(nodes)
		r.pollSoon.Raise()

		if !loop.Sleep(ctx, max(minRoundGap, roundRest*time.Since(started))) {
			return
		}
		r.News.signal.Wait(ctx, time.Until(lookedAtAll.Add(r.options.Policy.ResyncPeriod)))
	}
}

// takeNews returns the claims that the changes since the last round concern.
func (r *Reconciler) takeNews() (concerned sets.Set[*claimState], areAll bool) {
	r.mu.Lock()
	bindings := r.currentCaches().Bindings
	topics := r.News.take()
	concerned = sets.New[*claimState]()
	for topic, change := range topics {
		for _, c := range r.concerned[topic] {
			if c.heardUpTo < change {
				concerned.Insert(c)
			}
		}
		name, isBinding := topic.Binding()
		if !isBinding || !r.isOurs(bindings.Get(name)) {
			continue
		}
		// The loop above finds only claims that have subscribed, which a claim does when it first waits. This finds the
		// others, and makes a claim for a binding that somebody else has created. A claim that is in the middle of a
		// reconcile needs no waking here, because its next decision reads the binding anyway.
		c := r.claimOf(name, claim.KeyIn(bindings.Get(name)))
		if c.began.IsZero() && c.heardUpTo < change {
			concerned.Insert(c)
		}
	}
	r.mu.Unlock()

	_, concernsAll := topics[snapshot.Everything]
	if concernsAll {
		return r.allClaims(), true
	}
	return concerned, false
}

// allClaims also makes the claims that bindings lack, and forgets the owners that have none.
func (r *Reconciler) allClaims() sets.Set[*claimState] {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, b := range r.Bindings.Index().All() {
		if r.isOurs(b) {
			r.claimOf(b.Name, claim.KeyIn(b))
		}
	}
	r.owners.prune(func(key claim.Key) bool { return r.claims[key.BindingName()] != nil })
	return sets.New(slices.Collect(maps.Values(r.claims))...)
}

// review asks the engine about a claim, and queues it if it has a step to take. hasNews is false for the periodic look.
func (r *Reconciler) review(c *claimState, hasNews bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.claims[c.binding] != c {
		return
	}
	if hasNews {
		c.markWoken()
	}
	d, ok := r.tryDecide(c)
	if !ok {
		return
	}
	wait, waits := d.Action.(engine.Wait)
	switch {
	case c.busy:
		// Its priority is now up to date, and it is queued again when its step ends.
	case waits:
		r.settle(c, d, wait)
	case c.restedAt != nil && r.hadStepAt(c, *c.restedAt):
		// It was not time that brought the step, but a change.
		c.overlooked = d.Action
		r.enqueue(c.binding, d.Priority, false, lateNews)
	default:
		r.enqueue(c.binding, d.Priority, !c.began.IsZero(), 0)
	}
}

// reportOverlooked tells of a step for which no news has come. It is harmless, but the step was late.
func (r *Reconciler) reportOverlooked(ctx context.Context, c *claimState) {
	if c.overlooked == nil {
		return
	}
	klog.FromContext(ctx).V(2).Info("The periodic look found work that no change had announced", "binding", c.binding)
	if r.options.Overlooked != nil {
		r.options.Overlooked(c.binding, c.overlooked)
	}
}
