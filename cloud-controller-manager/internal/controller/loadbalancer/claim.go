package loadbalancer

import (
	"cmp"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// claimState is what is kept of a claim between its steps. Reconciler.mu guards all but priority.
type claimState struct {
	// binding is the name of the claim's binding, and key the owner that it is for, or was last for.
	binding string
	key     claim.Key
	memory  engine.Memory
	// inheritedAt is when this state was made, if the binding had a load balancer by then.
	inheritedAt time.Time
	// served is the last Service that the claim has worked on.
	served types.UID
	// standings are a SharedLoadBalancer's last word on its members.
	standings map[claim.Key]claim.Standing
	// topics are those of the changes that concern the claim, as of its last Wait.
	topics []snapshot.Topic
	// heardUpTo is the latest change that its last turn in the queue has seen.
	heardUpTo serial
	// tagNeed is what the claim needs of the backend tags, as of its last decision.
	tagNeed tagNeed

	// restedAt is that of the last decision, if that ended a reconcile and nothing has woken the claim since.
	restedAt *moment
	// overlooked is a step that only the periodic look has found, and that no news has explained so far.
	overlooked engine.Action

	// began is zero between reconciles.
	began time.Time
	steps int
	// busy is set while a step is being taken.
	busy bool
	// notBefore puts off the next reconcile, and wakeAt is when one is already queued for.
	notBefore, wakeAt time.Time
	// priority is that of the last decision. Calls that are waiting follow it.
	priority atomic.Int32
	ticket   *doapi.Ticket
	waiters  []waiter
	// panicReportedAt is when a panic that still stands was last reported.
	panicReportedAt time.Time
}

// moment is when a decision is taken, and when its reconcile began.
type moment struct{ now, began time.Time }

func (c *claimState) currentPriority() model.Priority { return model.Priority(c.priority.Load()) }

// markWoken notes that the claim has been told of a change, or is at work anyway.
func (c *claimState) markWoken() { c.restedAt, c.overlooked = nil, nil }

func (c *claimState) dropTicket() {
	if c.ticket != nil {
		c.ticket.Cancel()
		c.ticket = nil
	}
}

// isOwners reports whether the claim is its owner's own, and not that of a load balancer which the owner has set aside.
func (c *claimState) isOwners() bool { return c.binding == c.key.BindingName() }

// isOurs reports whether a binding, which may be nil, is this controller's.
func (r *Reconciler) isOurs(b *binding.Binding) bool {
	return b != nil && b.Spec.Class == r.options.Filter.Class
}

func (r *Reconciler) claimOf(binding string, key claim.Key) *claimState {
	if r.claims[binding] != nil {
		return r.claims[binding]
	}
	c := &claimState{binding: binding, key: key}
	b := r.Bindings.Index().Get(binding)
	if b != nil && b.Spec.LoadBalancerID != "" {
		c.inheritedAt = time.Now()
	}
	r.claims[binding] = c
	return c
}

// caches returns the controller's view of the cluster and the account. Its Owners and Standing need Reconciler.mu.
func (r *Reconciler) caches() snapshot.Caches {
	caches := r.options.Caches
	caches.Nodes = r.Nodes.Snapshot()
	caches.LBs = r.Inventory.Account()
	caches.Bindings = r.Bindings.Index()
	caches.Past = r.History.Past()
	caches.Owners = r.owners
	caches.Secrets = r.Certificates.Secrets()
	caches.SecretState = r.Certificates.State
	caches.Pods = r.endpoints.Pods
	caches.Destroyed = r.Inventory.Droplets.Destroyed
	caches.LBTagging = r.LBTags.Outcome
	caches.Standing = r.standingOf
	place, unplaced := r.Locator.Place()
	caches.Cluster.Region, caches.Cluster.VPC, caches.Unplaced = place.Region, place.VPC, unplaced
	return caches
}

func (r *Reconciler) standingOf(shared, member claim.Key) claim.Standing {
	c := r.claims[shared.BindingName()]
	if c != nil {
		return c.standings[member]
	}
	return claim.Standing{}
}

// decide asks the engine for a claim's next step. It makes no call, and starts nothing.
func (r *Reconciler) decide(c *claimState, at moment) engine.Decision {
	caches := r.currentCaches()
	return r.options.Next(engine.Input{
		Snapshot:    caches.Take(c.binding, r.ownerOf(c, caches), at.now),
		Memory:      c.memory,
		Backoff:     r.backoff,
		Began:       cmp.Or(at.began, at.now),
		InheritedAt: c.inheritedAt,
		Unconfirmed: r.Bindings.Unconfirmed(c.binding),
		RateLimited: c.ticket != nil && !c.ticket.Ready(),
	})
}

// ownerOf returns a claim's owner, or nil if that has gone or is not this controller's concern.
func (r *Reconciler) ownerOf(c *claimState, caches snapshot.Caches) *claim.Owner {
	if !c.isOwners() {
		return nil
	}
	owner := r.owners.Get(c.key)
	if owner == nil || !r.options.Filter.Concerns(owner, caches.Bindings.Get(c.binding), c.served == owner.UID) {
		return nil
	}
	return owner
}

// follow passes on what a decision means for the claim's waiting calls, for the changes that wake it, and for
// the loops that find Pods, upload and tag.
func (r *Reconciler) follow(c *claimState, d engine.Decision) {
	facts := d.Facts
	c.priority.Store(int32(d.Priority))
	if facts.Owner != nil {
		c.served = facts.Owner.UID
	}
	_, waits := d.Action.(engine.Wait)
	if waits {
		r.subscribe(c, d.Topics())
	}
	if r.options.BackendsByTag {
		r.noteTagNeed(c, facts)
	}
	for service, pods := range facts.Pods {
		if pods == nil {
			r.endpoints.Find(service.Qualified())
		}
	}
	r.Certificates.Want(c.binding, facts.NeededSecrets()...)
	if facts.Maintains() && facts.Live.Status != model.New {
		r.LBTags.Request(facts.Live.ID, facts.Binding.Spec.Tags)
	}
}
