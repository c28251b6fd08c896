// Package engine decides what to do about a claim on a load balancer, one step at a time.
// It has no client, clock or logger: the controller, the plugin and the webhook all run it.
package engine

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Claim is one owner's right to one load balancer, recorded by one binding.
type Claim struct {
	// Owner is the binding's name.
	Owner string
	// Shared is set if the owner is a SharedLoadBalancer. Its Members are the Services that name it or hold its ports.
	Shared *Member
	// Members is otherwise empty once the Service has gone, or is no longer this controller's concern.
	Members []Member
}

// Lead returns the Service or SharedLoadBalancer that owns the claim, or nil if it has gone.
func (c Claim) Lead() *Member {
	if c.Shared == nil && len(c.Members) > 0 {
		return &c.Members[0]
	}
	return c.Shared
}

// Member is a Service that a claim is for.
type Member struct {
	Service *corev1.Service
	// Object is set if the Service only stands in for a SharedLoadBalancer.
	Object   *v1alpha1.SharedLoadBalancer
	Settings annotation.Settings
	// Digest changes when a user changes the Service.
	Digest string
	// Revision changes with those of the changes that concern Mooring.
	Revision report.Revision
	// Departing is set once the Service no longer wants a load balancer from this controller.
	Departing bool
	// ServedElsewhere is set if it wants one from another controller, which then owns its status.
	ServedElsewhere bool
	HasFinalizer    bool
	// waitedForMembers is set for a SharedLoadBalancer that was deleted while a Service still named it.
	waitedForMembers bool
}

// Policy is how the operator wants load balancers managed.
type Policy struct {
	Annotate     bool
	Drift        drift.Policy
	ResyncPeriod time.Duration
	// LBTags are the tags that every load balancer should have.
	LBTags []string
}

// Tagging is how far the loops that keep tags have come.
type Tagging struct {
	// LB says whether a load balancer has been given the policy's tags, or why not.
	LB func(model.LBID) (done bool, failure *apierr.Error)
	// Backends says whether another cluster uses a Droplet tag too, or why it is out of date.
	Backends func(tag string) (shared bool, failure *apierr.Error)
}

// Input is all that a decision goes by.
type Input struct {
	Claim  Claim
	Policy Policy
	World  assess.World
	// Unplaced says why the cluster's region or VPC is not known.
	Unplaced error
	// ServiceNamed returns any Service of the cluster, or nil.
	ServiceNamed func(types.NamespacedName) *corev1.Service
	Tagging      Tagging
	Joined       Joined
	// Unconfirmed is set while it is unknown whether the last write of the binding took effect.
	Unconfirmed bool
	// Starved is set while the claim queues for the API's allowance.
	Starved bool
	// Began is when the reconcile began. It ends with a Wait for anything but the allowance.
	Now, Began time.Time
	Memory     Memory
	Shared     Shared
}

// Report is what a decision found. Its notes are complete only when the step is a Wait.
type Report struct {
	report.Report
	assess.Assessment
	// Memberships has how things stand for each member of a SharedLoadBalancer, by namespace/name. It is nil until they are known.
	Memberships map[string]Membership
	// KeptSecrets are the TLS Secrets that a retained or orphaned load balancer needs.
	KeptSecrets []types.NamespacedName
}

// Next returns the step to take now. The caller takes it, passes its outcome to Record, and asks again.
func Next(in Input) (Step, Report) {
	r := begin(in)
	step := firstOf(
		r.confirmBinding,
		r.keepFinalizer,
		r.recordCreate,
		r.setAsideDisplaced,
		r.settleIntents,
		r.recordHolders,
		r.recordDelayedDeletion,
		r.recordRequest,
		r.inheritAccess,
		r.join,
		r.ensure,
		r.release,
		r.tidy,
		r.publish,
		r.explainPending,
	)
	if step == nil {
		step = &Step{Action: r.wait}
	}
	step.Priority = r.priority
	for _, seat := range r.Seats {
		step.Members = append(step.Members, seat.Service)
	}
	step.memory, step.at, step.began, step.period = r.Memory, in.Now, in.Began, in.Policy.ResyncPeriod
	return *step, Report{r.report, r.Assessment, r.memberships, r.keptSecrets}
}

// A stage returns nil if it has no step to take, and notes in the report what keeps it waiting.
type stage func() *Step

func firstOf(stages ...stage) *Step {
	for _, next := range stages {
		if step := next(); step != nil {
			return step
		}
	}
	return nil
}

// reconcile is the workings of one call of Next.
type reconcile struct {
	Input
	assess.Assessment
	// member and svc are zero for a claim without members.
	member      Member
	svc         *corev1.Service
	priority    model.Priority
	report      report.Report
	wait        Wait
	memberships map[string]Membership
	keptSecrets []types.NamespacedName
}

func begin(in Input) *reconcile {
	r := &reconcile{Input: in, priority: model.ForPolling}
	r.Binding, r.World.Drift = in.World.Bindings.Get(in.Claim.Owner), in.Policy.Drift
	if in.Claim.Lead() == nil {
		r.reached(in.Memory.edits.paidOffAt) // a Service that comes back must find its debt
		return r
	}
	if r.member = *in.Claim.Lead(); r.shared() {
		r.member, r.Policy.Annotate = in.jointOwner(), false
	}
	r.svc, r.priority = r.member.Service, model.ForUsers
	r.Memory = in.Memory.catchUp(r.member, r.Binding, in.Now)
	if r.member.Departing {
		r.Assessment = r.World.Departing(r.svc, r.member.Settings, in.Now, in.Policy.ResyncPeriod)
		return r
	}
	r.World.Checks = r.Memory.lb.checks.at(in.Now)
	if r.shared() {
		r.Assessment = r.World.Shared(r.member.Object, r.svc, r.member.Settings, r.applicants(), in.Now)
	} else {
		r.Assessment = r.World.Service(r.svc, r.member.Settings)
	}
	if r.Decision.Verdict == ownership.Own {
		r.timeChecks()
		r.Memory.lb.applied = r.LastApplied(r.Memory.lb.applied, in.Policy.Drift).Follow(r.Desired, r.Live.Spec)
		if r.vacant() {
			r.Memory.lb.applied = r.Memory.lb.applied.WithoutBackends() // parking is no drift
		} else if !r.Memory.lb.applied.Has(r.Desired.Spec, diff.Backends) {
			r.priority = model.ForBackends
		}
	}
	return r
}

// wanted reports whether the claim has a Service that wants a load balancer.
func (r *reconcile) wanted() bool { return r.svc != nil && !r.member.Departing }

// current reports whether the binding is this controller's, for this very Service.
func (r *reconcile) current() bool {
	return r.svc != nil && ownership.IsCurrent(r.Binding, r.svc) && r.Binding.Spec.Class == r.World.Class
}

// bound reports whether this very Service has a load balancer.
func (r *reconcile) bound() bool { return r.svc != nil && ownership.IsBound(r.Binding, r.svc) }

// wakeBy asks for another reconcile no later than at.
func (r *reconcile) wakeBy(at time.Time) {
	if r.wait.Until.IsZero() || at.Before(r.wait.Until) {
		r.wait.Until = at
	}
}

// reached reports whether a time has come, and otherwise asks to be woken then.
func (r *reconcile) reached(at time.Time) bool {
	if r.Now.Before(at) {
		r.wakeBy(at)
	}
	return !r.Now.Before(at)
}
