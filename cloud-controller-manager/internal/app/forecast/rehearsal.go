package forecast

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// maxSteps is far more than any reconcile needs.
const maxSteps = 100

// Scene is what one controller sees.
type Scene struct {
	World  assess.World
	Policy engine.Policy
	// ServiceNamed returns any Service of the cluster, or nil.
	ServiceNamed func(types.NamespacedName) *corev1.Service
	// Unplaced says why the cluster's region or VPC is not known.
	Unplaced error
	Now      time.Time
	// Shared are the cluster's SharedLoadBalancers, and memberships the last word of each on its members.
	Shared      []v1alpha1.SharedLoadBalancer
	memberships map[string]map[string]engine.Membership
}

// Rehearsal is what the engine did for a Service, in memory.
type Rehearsal struct {
	// First is how the Service was found. Planned is what the first write to a load balancer went by, or else the last step.
	First, Planned assess.Assessment
	// Steps are those that succeeded.
	Steps []engine.Step
	// Last is how things stand at the end.
	Last    engine.Report
	Service *corev1.Service
	// Joined is the load balancer of the SharedLoadBalancer that the Service names, or nil.
	Joined *model.LoadBalancer

	// acquired says why the Service got a load balancer that exists, if it did.
	acquired ownership.Proof
	// departed is set once the controller has let the Service go.
	departed bool
	// held are the bindings in which the Service had ports at first.
	held []*v1alpha1.LoadBalancerBinding

	input          engine.Input
	member         engine.Member
	begun, written bool
}

// Rehearse runs the engine for a Service until it waits, against an account that refuses a taken name
// and accepts the rest. It also returns the scene as that leaves it.
func (s Scene) Rehearse(svc *corev1.Service) (Rehearsal, Scene) {
	account := *s.World.LBs
	account.ListedAt, account.CertificatesAt = s.Now, s.Now
	s.World.LBs = &account

	in := engine.Input{
		Claim: engine.Claim{
			Owner: v1alpha1.BindingName(svc.Namespace, svc.Name),
		},
		Policy:       s.Policy,
		Unplaced:     s.Unplaced,
		ServiceNamed: s.ServiceNamed,
		Now:          s.Now,
		Began:        s.Now,
		Tagging: engine.Tagging{
			LB:       func(model.LBID) (bool, *apierr.Error) { return false, nil },
			Backends: func(string) (bool, *apierr.Error) { return false, nil },
		},
	}
	member := s.read(svc)
	r := Rehearsal{Service: member.Service, input: in, member: member, held: s.World.Bindings.Sharing(svc)}
	s.resume(&r)
	return r, s
}

// run takes the engine's steps until it waits.
func (s *Scene) run(r *Rehearsal) {
	in := &r.input
	for range maxSteps {
		s.brief(r)
		var step engine.Step
		if step, r.Last = engine.Next(*in); !r.begun {
			r.First, r.begun = r.Last.Assessment, true
		}
		if !r.written {
			r.Planned, r.written = r.Last.Assessment, step.NeedsAllowance()
		}
		if d := r.Last.Decision; d.Verdict == ownership.Adopt || d.Verdict == ownership.Reclaim {
			r.acquired = d.Proof
		}
		if patch, ok := step.Action.(engine.PatchService); ok && !ptr.Deref(patch.Finalizer, true) {
			r.departed = true
			return
		}
		if _, ok := step.Action.(engine.Wait); ok {
			if r.member.Object != nil { // it remembers when it began to wait for more members
				in.Memory, in.Shared = engine.Record(in.Shared, step, engine.Outcome{At: s.Now})
			}
			return
		}
		outcome := s.take(step.Action, &r.member)
		if outcome.Err == nil {
			r.Steps = append(r.Steps, step)
		}
		in.Memory, in.Shared = engine.Record(in.Shared, step, outcome)
	}
}

func (s *Scene) take(action engine.Action, member *engine.Member) engine.Outcome {
	outcome := engine.Outcome{At: s.Now}
	switch a := action.(type) {
	case engine.WriteBinding:
		s.store(a.Binding)
		s.letGo(a.LetGo)
	case engine.DropBinding:
		s.World.Bindings = s.World.Bindings.Without(a.Binding.Name)
		s.letGo(a.LetGo)
	case engine.Create:
		outcome.Intended = s.Now
		s.store(a.Intend(s.Now))
		id := model.LBID(fmt.Sprint("new-", len(s.World.LBs.LBs)+len(s.World.LBs.Gone)))
		outcome.LB, outcome.Err = s.write(model.LoadBalancer{ID: id, Status: model.New, IP: a.Spec.RequestedIP}, a.Spec)
	case engine.Update:
		outcome.LB, outcome.Err = s.write(*a.Live, a.Spec)
	case engine.Detach:
		_, outcome.Err = s.write(*a.Live, a.Result().Spec)
	case engine.Delete:
		s.store(a.Binding)
		s.World.LBs = s.World.LBs.Without(a.Live.ID)
	case engine.PatchService:
		outcome.Service = member.Service
		outcome.Service.Status = ptr.Deref(a.Status, outcome.Service.Status)
		if a.Use != nil {
			member.Object.Status.SharedUse = *a.Use
		}
		if a.ID != nil {
			member.Settings.Identity.ID = *a.ID
		}
	}
	return outcome
}

func (s *Scene) store(b *v1alpha1.LoadBalancerBinding) {
	b = b.DeepCopy()
	b.ResourceVersion, b.Status.Phase = "1", b.Phase()
	s.World.Bindings = s.World.Bindings.With(b)
}

func (s *Scene) letGo(id model.LBID) {
	if id != "" {
		s.World.Past.LetGo = s.World.Past.LetGo.Clone().Insert(id)
	}
}

func (s *Scene) write(lb model.LoadBalancer, spec model.Spec) (*model.LoadBalancer, error) {
	if _, taken := assess.NameHolder(s.World.LBs, spec.Name, lb.ID); taken && !strings.Contains(spec.Name, unassigned) {
		return nil, &apierr.Error{Kind: apierr.Invalid}
	}
	if spec.Unknown.Has(model.FirewallField) { // a request without it keeps it
		spec.Firewall, spec.Unknown = lb.Firewall, lb.Unknown&model.FirewallField
	}
	lb.Spec = spec
	s.World.LBs = s.World.LBs.With(&lb, s.Now)
	return &lb, nil
}

// Notes returns what the Service would be told: the Warnings on the way, and then what stands.
func (r Rehearsal) Notes() (notes []report.Note) {
	for _, step := range r.Steps {
		for _, event := range step.Events {
			stands := slices.ContainsFunc(
				r.Last.Notes,
				func(n report.Note) bool { return n.Reason == event.Reason && strings.Contains(event.Text, n.Text) },
			)
			if event.Minor = true; event.Reason.EventType() == report.Warning && event.Reason != report.Drifted && !stands {
				notes = append(notes, event)
			}
		}
	}
	return append(notes, r.Last.Notes...)
}
