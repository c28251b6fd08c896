package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/status"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/update"
)

// Step is one thing to do.
type Step struct {
	Action   Action
	Priority model.Priority
	// Events are for the owner, once the action has succeeded. Those that are ForMembers also go to its members.
	Events []report.Note

	// admission is set if the step is the first call to DigitalOcean that an edit causes.
	admission *admission
	decided   decided
}

// decided is what Record needs of the decision that a step came from.
type decided struct {
	memory Memory
	// told is what the owner has been told once the step is taken. It is nil if the decision did not come to a report.
	told         *report.Told
	at, began    time.Time
	resyncPeriod time.Duration
}

// WritesLB reports whether the step writes to a load balancer, and so needs a turn in the API's rate limit.
func (s Step) WritesLB() bool { return s.Action.op().writesLB() }

// CallsCloud reports whether the step may have to wait for DigitalOcean.
func (s Step) CallsCloud() bool { return s.Action.op().callsCloud() }

// Retries reports whether the last attempt at such a step failed.
func (s Step) Retries() bool { return s.decided.memory.tries[s.Action.op()].err != nil }

// Action is one of the types below. A new one needs a case wherever steps are taken: in steps.go of the controller and
// of plan, in the explorer, and in this package's rig_test.go. Each of those fails on a step that it does not know.
// If the action changes a load balancer, pass the result to Reconciler.wrote, and show it in plan's changes.go.
type Action interface {
	// op is the kind of action. Failures back off by it.
	op() op
	// subject tells apart attempts of one kind, where success at one says nothing of another.
	subject() string
}

type op string

const (
	opNone      op = ""
	opBinding   op = "binding"
	opFinalizer op = "finalizer"
	opAnnotate  op = "ID annotation"
	opStatus    op = "status"
	opTag       op = "tag"
	opCreate    op = "create"
	opUpdate    op = "update"
	opDelete    op = "delete"
)

// writesLB must list every op that changes a load balancer. Only these wait for their turn in the rate limit before
// their step is taken, and only these are held back while the account refuses writes.
func (o op) writesLB() bool { return o == opCreate || o == opUpdate || o == opDelete }

// callsCloud is true unless the op is listed here, so a new op that calls only Kubernetes must be added.
func (o op) callsCloud() bool {
	switch o {
	case opNone, opBinding, opFinalizer, opAnnotate, opStatus, op(TheOwner), op(TheBinding), op(TheAskers):
		return false
	}
	return true
}

// Source is something that can be read. Each is an op of its own.
type Source string

// The sources.
const (
	TheOwner        Source = "the owner"
	TheBinding      Source = "the binding"
	TheAskers       Source = "who asks for a load balancer"
	TheNodes        Source = "the Nodes"
	TheAccount      Source = "whose token it is"
	AllLBs          Source = "the load balancers"
	AllCertificates Source = "the certificates"
	OneLB           Source = "a load balancer"
	Absence         Source = "proof of absence"
	NamedLBs        Source = "who has a name"
	SomeDroplets    Source = "some Droplets"
)

// Read brings the next snapshot up to date with something, at least as it was at Since.
type Read struct {
	Source Source
	Since  time.Time
	// ID is for OneLB, Absence and TheAskers.
	ID model.LBID
	// Name is for NamedLBs and TheAskers.
	Name string
	// Droplets is for SomeDroplets.
	Droplets []model.DropletID
}

func (a Read) op() op          { return op(a.Source) }
func (a Read) subject() string { return fmt.Sprint(a.ID, a.Name, a.Droplets) }

// WriteBinding stores a binding.
type WriteBinding struct {
	Binding *v1alpha1.LoadBalancerBinding
	// Contested is set for an adoption, which is undone if another controller has made it at the same moment.
	Contested bool
	// LetGo, if set, is first added to the cluster's history, so that this load balancer is never mistaken for one that
	// was made for a Service, and deleted.
	LetGo model.LBID
	// BindingEvents are recorded on the binding itself, once it is stored.
	BindingEvents []report.Note
}

func (WriteBinding) op() op          { return opBinding }
func (WriteBinding) subject() string { return "" }

// DropBinding deletes a binding.
type DropBinding struct {
	Binding *v1alpha1.LoadBalancerBinding
	// LetGo, if set, is first added to the cluster's history, so that this load balancer is never mistaken for one that
	// was made for a Service, and deleted.
	LetGo model.LBID
}

func (DropBinding) op() op          { return opBinding }
func (DropBinding) subject() string { return "" }

// FillTag puts a tag on its Droplets, before a load balancer is pointed at it.
type FillTag struct{ Backends model.Backends }

func (FillTag) op() op            { return opTag }
func (a FillTag) subject() string { return a.Backends.Tag }

// Create makes a load balancer. Once it has its turn in the rate limit, it stores the binding that Intend returns,
// checks that the owner is unchanged, and sends the request. It is one step, so that an intent cannot expire in a queue.
type Create struct {
	Spec model.Spec
	Tags []string
	// Replacement is set if the new load balancer is to replace the one that the owner has.
	Replacement *v1alpha1.Replacement

	binding *v1alpha1.LoadBalancerBinding
	account *model.Account
	desired desired.Result
	// firstMember is the one member's part that a SharedLoadBalancer is created with.
	firstMember *update.Part
}

func (Create) op() op          { return opCreate }
func (Create) subject() string { return "" }

// Intend returns the binding with the intent to send the request now.
func (c Create) Intend(now time.Time) *v1alpha1.LoadBalancerBinding {
	intent := ownership.NewIntent(now, c.Spec, c.account)
	intent.Replacement = c.Replacement
	return addIntent(c.binding, intent)
}

// Purpose is why a load balancer is updated.
type Purpose int

// The purposes.
const (
	// ToMaintain makes it what its owner asks for.
	ToMaintain Purpose = iota
	// ToNarrow keeps a retained or orphaned one from forwarding what its Service no longer accepts.
	ToNarrow
	// ToRename frees the name of one that a Service has left.
	ToRename
	// ToPark moves it from a tag to that tag's Droplets, so that they can be taken off it.
	ToPark
)

// Update replaces a load balancer's settings.
type Update struct {
	update.Request
	Live    *model.LoadBalancer
	Purpose Purpose

	desired desired.Result
	// nodesGeneration is that of the Nodes that the request goes by.
	nodesGeneration int
	// turnsLocal is set if the health check is the first to tell the Nodes that have Pods from the rest.
	turnsLocal bool
}

// settingsOnly is the subject of an update that leaves the backends as they are.
const settingsOnly = "settings"

func (Update) op() op { return opUpdate }

func (a Update) subject() string {
	if slices.Contains(a.Changed, diff.Backends) {
		return ""
	}
	return settingsOnly
}

// Detach takes Droplets off a load balancer.
type Detach struct {
	Live     *model.LoadBalancer
	Droplets []model.DropletID
	// Why completes "it is parked, because …".
	Why string
}

func (Detach) op() op          { return opUpdate }
func (Detach) subject() string { return "" }

// Result is the load balancer afterwards. The API's reply does not have it.
func (d Detach) Result() *model.LoadBalancer {
	lb := *d.Live
	lb.Backends.Droplets = model.Without(lb.Backends.Droplets, d.Droplets)
	return &lb
}

// Delete deletes a load balancer. Once it has its turn in the rate limit, it stores Binding, checks that the owner is
// unchanged, and sends the request.
type Delete struct {
	Live    *model.LoadBalancer
	Binding *v1alpha1.LoadBalancerBinding
}

func (Delete) op() op          { return opDelete }
func (Delete) subject() string { return "" }

// PatchOwner changes what is Mooring's on the owner. What is nil or empty stays as it is.
type PatchOwner struct {
	status.Write
	// Finalizer says whether the owner is to have it.
	Finalizer *bool
	// ID is the ID annotation. An empty one removes it.
	ID *model.LBID
}

func (a PatchOwner) op() op {
	switch {
	case a.Finalizer != nil:
		return opFinalizer
	case a.ID != nil:
		return opAnnotate
	}
	return opStatus
}

func (a PatchOwner) subject() string { return string(ptr.Deref(a.ID, "")) }

// Announce only emits the step's events. It leaves no trace by itself, so a stage that must not repeat one adds a field
// here, which Record copies to the Memory, as with hasNoLBLeft.
type Announce struct {
	// hasNoLBLeft is set if they are the last word on a departing owner's load balancer.
	hasNoLBLeft bool
	// IsReport is set if they are the Warnings of a report, which stand until a later report lacks them.
	IsReport bool
}

func (Announce) op() op          { return opNone }
func (Announce) subject() string { return "" }

// Wait has nothing to do before Until. The zero Wait means "done".
type Wait struct {
	Until time.Time
	// RateLimited is set if a write is due, and waits for its turn.
	RateLimited bool
}

func (Wait) op() op          { return opNone }
func (Wait) subject() string { return "" }

// ErrSuperseded is the outcome of a step that was not carried out, because the owner had changed.
var ErrSuperseded = errors.New("the owner has changed")

// Outcome is how a step ended.
type Outcome struct {
	At  time.Time
	Err error
	// Calls counts the requests that it sent to DigitalOcean.
	Calls int
	// LB is the reply to a Create or an Update.
	LB *model.LoadBalancer
	// Status is the owner's status in the reply to a PatchOwner.
	Status *corev1.ServiceStatus
	// Intended is the time that was passed to a Create's Intend, if it came to that.
	Intended time.Time
}
