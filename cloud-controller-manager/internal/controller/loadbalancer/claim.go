package loadbalancer

import (
	"cmp"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/frontend"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

// claim is what is kept of a claim between its steps. Reconciler.mu guards all but priority.
type claim struct {
	owner   string
	service types.NamespacedName
	memory  engine.Memory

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
	waiters  []chan<- Standing
	// panicReportedAt is when a panic that still stands was last reported.
	panicReportedAt time.Time

	// fetched is the Service or SharedLoadBalancer as the API server last gave it, which may be ahead of the informer.
	fetched   metav1.Object
	fetchedAt time.Time
	// gone is a Service that is known to be deleted, and served the last that was a member.
	gone, served types.UID
	// parsed saves reading the same object again.
	parsed     engine.Member
	parsedFrom metav1.Object
	memo       frontend.Memo
	// memberships are a SharedLoadBalancer's last word on its members.
	memberships map[string]engine.Membership
}

func (c *claim) currentPriority() model.Priority { return model.Priority(c.priority.Load()) }

func (c *claim) dropTicket() {
	if c.ticket != nil {
		c.ticket.Cancel()
		c.ticket = nil
	}
}

func (r *Reconciler) claimOf(owner string, service types.NamespacedName) *claim {
	if r.claims[owner] == nil {
		r.claims[owner] = &claim{owner: owner, service: service}
	}
	return r.claims[owner]
}

// cached returns the informer's Service, or nil.
func (r *Reconciler) cached(key types.NamespacedName) *corev1.Service {
	svc, _ := r.Services.Lister().Services(key.Namespace).Get(key.Name) // it fails only for one that is not there
	return svc
}

// cachedObject is cached for a Service or a SharedLoadBalancer.
func (r *Reconciler) cachedObject(key types.NamespacedName) metav1.Object {
	store, name := r.Services.Informer().GetStore(), key.String()
	if key.Namespace == v1alpha1.SharedNamespace {
		store, name = r.sharedLBs.GetStore(), key.Name
	}
	item, _, _ := store.GetByKey(name) // a store cannot fail
	obj, _ := item.(metav1.Object)
	return obj
}

// subjectOf returns the newest known version of the Service or SharedLoadBalancer that a claim is named for, or nil.
func (r *Reconciler) subjectOf(c *claim) *engine.Member {
	obj := r.cachedObject(c.service)
	// The informer can miss a short-lived object altogether, so one that it lacks is read again in time.
	if c.fetched != nil &&
		(obj != nil && !binding.Newer(obj, c.fetched) || obj == nil && time.Since(c.fetchedAt) < r.options.Policy.ResyncPeriod) {
		obj = c.fetched
	}
	if obj == nil || obj.GetUID() == c.gone || c.owner != v1alpha1.BindingName(c.service.Namespace, c.service.Name) {
		return nil
	}
	if c.parsedFrom != obj {
		c.parsed, c.parsedFrom = r.options.Filter.Read(obj, &c.memo), obj
	}
	return new(c.parsed)
}

// membersOf returns the Services that name a SharedLoadBalancer, or hold its ports.
func (r *Reconciler) membersOf(name string, w assess.World) (members []engine.Member) {
	for _, key := range w.Applicants(name) {
		if m := r.subjectOf(r.claimOf(v1alpha1.BindingName(key.Namespace, key.Name), key)); m != nil {
			members = append(members, *m)
		}
	}
	return members
}

// joinedBy returns the SharedLoadBalancer that a Service names, if any.
func (r *Reconciler) joinedBy(m engine.Member) (joined engine.Joined) {
	key := types.NamespacedName{Namespace: v1alpha1.SharedNamespace, Name: m.Settings.Identity.Shared}
	joined.Object, _ = r.cachedObject(key).(*v1alpha1.SharedLoadBalancer)
	if c := r.claims[v1alpha1.BindingName(key.Namespace, key.Name)]; c != nil {
		joined.Membership = c.memberships[m.Service.Namespace+"/"+m.Service.Name]
	}
	return joined
}

// decision is the engine's answer, with what it went by.
type decision struct {
	engine.Step
	report engine.Report
	input  engine.Input
	// service is nil if it has gone.
	service *corev1.Service
}

// decide asks the engine for a claim's next step. It makes no call.
func (r *Reconciler) decide(c *claim) decision {
	in := engine.Input{
		Claim: engine.Claim{Owner: c.owner}, Policy: r.options.Policy, ServiceNamed: r.cached,
		Tagging:     engine.Tagging{LB: r.LBTags.Outcome, Backends: r.BackendTags.Outcome},
		Unconfirmed: r.Bindings.Unconfirmed(c.owner), Starved: c.ticket != nil && !c.ticket.Ready(),
		Now: time.Now(), Memory: c.memory, Shared: r.shared,
	}
	in.Began = cmp.Or(c.began, in.Now)
	in.World, in.Unplaced = r.world()
	var svc *corev1.Service
	if m := r.subjectOf(c); m != nil {
		switch svc = m.Service; {
		case !r.options.Filter.Concerns(*m, in.World.Bindings.Get(c.owner), c.served == svc.UID):
		case m.Object != nil:
			in.Claim.Shared, in.Claim.Members = m, r.membersOf(svc.Name, in.World)
		default:
			in.Claim.Members, in.Joined, c.served = []engine.Member{*m}, r.joinedBy(*m), svc.UID
		}
	}
	step, report := r.options.Next(in)
	c.priority.Store(int32(step.Priority))
	r.Certificates.Want(c.owner, append(report.SecretNames(), report.KeptSecrets...)...)

	d := decision{Step: step, report: report, input: in, service: svc}
	if d.maintains() && report.Live.Status != model.New {
		r.LBTags.Request(report.Live.ID, report.Binding.Spec.Tags)
	}
	return d
}

// maintains reports whether the claim has a load balancer, and a Service that wants it.
func (d decision) maintains() bool {
	return d.report.Decision.Verdict == ownership.Own && d.report.Desired.BackendRule != ""
}
