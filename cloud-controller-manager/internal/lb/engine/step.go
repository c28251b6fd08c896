package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// Step is one thing to do.
type Step struct {
	Action   Action
	Priority model.Priority
	// Events are for the Service, once the action has succeeded.
	Events []report.Note
	// Members are the Services that also get the events which are ForMembers.
	Members []*corev1.Service

	// What Record needs of the input.
	memory    Memory
	at, began time.Time
	period    time.Duration
}

// Action is one of the types below.
type Action interface {
	// op names the record that the action's attempts are kept in.
	op() op
}

type op string

// Source is something that can be read.
type Source string

// The sources.
const (
	TheService      Source = "the Service"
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

// Read gets something at least as fresh as Since.
type Read struct {
	Source Source
	Since  time.Time
	// ID is for OneLB, Absence and TheAskers, Name for NamedLBs and TheAskers, and Droplets for SomeDroplets.
	ID       model.LBID
	Name     string
	Droplets []model.DropletID
}

// WriteBinding stores a binding.
type WriteBinding struct {
	Binding *v1alpha1.LoadBalancerBinding
	// Contested is set for an adoption, which is undone if another controller has made it at the same moment.
	Contested bool
	// LetGo, if set, goes on the cluster's record first.
	LetGo model.LBID
	// BindingEvents are recorded on the binding itself, once it is stored.
	BindingEvents []report.Note
}

// DropBinding deletes a binding.
type DropBinding struct {
	Binding *v1alpha1.LoadBalancerBinding
	// LetGo, if set, goes on the cluster's record first.
	LetGo model.LBID
}

// FillTag puts a tag on its Droplets, before a load balancer is pointed at it.
type FillTag struct{ Backends model.Backends }

// Create makes a load balancer. Once it has the allowance, it stores Intend's binding, checks
// that the Service is unchanged, and sends the request: an intent must not expire in a queue.
type Create struct {
	Spec model.Spec
	Tags []string

	binding *v1alpha1.LoadBalancerBinding
	account *model.Account
	// first is the one member's part that a SharedLoadBalancer is created with.
	first   part
	desired lbspec.Result
}

// Intend returns the binding with the intent to send the request now.
func (c Create) Intend(now time.Time) *v1alpha1.LoadBalancerBinding {
	return intend(c.binding, ownership.NewIntent(now, c.Spec, c.account))
}

// Update replaces a load balancer's settings.
type Update struct {
	Live *model.LoadBalancer
	Spec model.Spec
	// Changed are the fields that differ from Live. Repaired are those of them that had drifted.
	Changed, Repaired []diff.Field
	// Narrows is set if the load balancer is a retained or orphaned one that goes on forwarding.
	Narrows bool

	parts   []part
	desired lbspec.Result
	nodes   int
	// turnsLocal is set if the health check is the first to tell the Nodes with Pods from the rest.
	turnsLocal bool
}

// Detach takes Droplets off a load balancer.
type Detach struct {
	Live     *model.LoadBalancer
	Droplets []model.DropletID
	// Why completes "it is parked, because …".
	Why string
}

// Result is the load balancer afterwards, as the API gives no reply.
func (d Detach) Result() *model.LoadBalancer {
	lb := *d.Live
	lb.Backends.Droplets = without(lb.Backends.Droplets, d.Droplets)
	return &lb
}

// Delete deletes a load balancer. Once it has the allowance, it stores
// Binding, checks that the Service is unchanged, and sends the request.
type Delete struct {
	Live    *model.LoadBalancer
	Binding *v1alpha1.LoadBalancerBinding
}

// PatchService changes what is Mooring's on the Service. What is nil stays as it is.
type PatchService struct {
	Status *corev1.ServiceStatus
	// Finalizer says whether the Service is to have it.
	Finalizer *bool
	// ID is the ID annotation. Empty removes it.
	ID *model.LBID
	// Use goes with the Status of a SharedLoadBalancer.
	Use *v1alpha1.SharedUse
}

// Announce only emits the step's events.
type Announce struct{}

// Wait has nothing to do before Until. The zero Wait is "done".
type Wait struct {
	Until time.Time
	// Allowance is set if a write is due, and waits for its turn.
	Allowance bool
}

const (
	opBinding   op = "binding"
	opTag       op = "tag"
	opCreate    op = "create"
	opUpdate    op = "update"
	opDelete    op = "delete"
	opFinalizer op = "finalizer"
	opAnnotate  op = "ID annotation"
	opStatus    op = "status"
)

func (a Read) op() op       { return op(a.Source) }
func (WriteBinding) op() op { return opBinding }
func (DropBinding) op() op  { return opBinding }
func (FillTag) op() op      { return opTag }
func (Create) op() op       { return opCreate }
func (Update) op() op       { return opUpdate }
func (Detach) op() op       { return opUpdate }
func (Delete) op() op       { return opDelete }
func (Announce) op() op     { return "" }
func (Wait) op() op         { return "" }

func (a PatchService) op() op {
	switch {
	case a.Finalizer != nil:
		return opFinalizer
	case a.ID != nil:
		return opAnnotate
	}
	return opStatus
}

const settingsOnly = "settings"

// subjectOf tells apart attempts of one kind, where success at one says nothing of another.
func subjectOf(a Action) string {
	switch a := a.(type) {
	case Read:
		return fmt.Sprint(a.ID, a.Name, a.Droplets)
	case FillTag:
		return a.Backends.Tag
	case Update:
		if !slices.Contains(a.Changed, diff.Backends) {
			return settingsOnly
		}
	case PatchService:
		return string(ptr.Deref(a.ID, ""))
	}
	return ""
}

// NeedsAllowance reports whether the step writes to a load balancer.
func (s Step) NeedsAllowance() bool { return s.Action.op().writesLB() }

// CallsCloud reports whether the step may have to wait for DigitalOcean.
func (s Step) CallsCloud() bool { return s.Action.op().callsCloud() }

// Retries reports whether the last attempt at such a step failed.
func (s Step) Retries() bool { return s.memory.tries[s.Action.op()].err != nil }

func (o op) writesLB() bool { return o == opCreate || o == opUpdate || o == opDelete }

func (o op) callsCloud() bool {
	return !slices.Contains(
		[]op{"", op(TheService), op(TheBinding), op(TheAskers), opBinding, opFinalizer, opAnnotate, opStatus},
		o,
	)
}

// ErrSuperseded is the outcome of a Create or a Delete that was not sent, because the Service had changed.
var ErrSuperseded = errors.New("the Service has changed")

// Outcome is how a step ended.
type Outcome struct {
	At  time.Time
	Err error
	// Calls counts the requests that it sent to DigitalOcean.
	Calls int
	// LB is the reply to a Create or an Update, and Service the reply to a PatchService.
	LB      *model.LoadBalancer
	Service *corev1.Service
	// Intended is the time that was passed to a Create's Intend, if it came to that.
	Intended time.Time
}
