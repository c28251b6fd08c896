package forecast

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/frontend"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	// Unaddressed stands for the IP of a shared load balancer that is yet to be created.
	Unaddressed = "<new IP>"
	// sharingRounds is enough for the longest exchange, in which a member hands its load balancer over.
	sharingRounds = 3
	// gatherWait is longer than the engine waits for more members.
	gatherWait = 10 * time.Second
)

// StandIn returns the Service that stands for a SharedLoadBalancer in a Step. It is being deleted only once no member holds that up.
func StandIn(object *v1alpha1.SharedLoadBalancer) *corev1.Service {
	svc := frontend.Filter{}.Owner(object).Service
	if svc.Finalizers = object.Finalizers; object.Status.Members == 0 {
		svc.DeletionTimestamp = object.DeletionTimestamp
	}
	return svc
}

// StandsIn reports whether a Service stands for a SharedLoadBalancer.
func StandsIn(svc *corev1.Service) bool { return svc.Namespace == v1alpha1.SharedNamespace }

// Joins returns the name of the SharedLoadBalancer that a Service asks to be a member of, or "". The Service may be nil.
func Joins(svc *corev1.Service) string {
	if !isLoadBalancer(svc) || StandsIn(svc) {
		return ""
	}
	if id := annotation.IdentityOf(svc.Annotations); !id.Disown {
		return id.Shared
	}
	return ""
}

// RehearseMember is Rehearse for a Service that names a SharedLoadBalancer, whose claim has its rules.
func (s Scene) RehearseMember(svc *corev1.Service) Rehearsal {
	key, named, mentions := types.NamespacedName{
		Namespace: svc.Namespace,
		Name:      svc.Name,
	}, s.ServiceNamed, s.World.Mentions
	s.ServiceNamed = func(asked types.NamespacedName) *corev1.Service {
		if asked == key {
			return svc
		}
		return named(asked)
	}
	own := assess.MentionsOf(slices.Values([]*corev1.Service{svc}))
	s.World.Mentions = func(mention string) []*corev1.Service {
		others := slices.DeleteFunc(
			slices.Clone(mentions(mention)),
			func(o *corev1.Service) bool { return o.Namespace == key.Namespace && o.Name == key.Name },
		)
		return append(others, own(mention)...)
	}
	var all []*Rehearsal
	if object := s.shared(Joins(svc)); object != nil && object.Spec.LoadBalancerClass == s.World.Class {
		var whole Rehearsal
		whole, s = s.Rehearse(StandIn(object))
		all = append(all, &whole)
	}
	member, s := s.Rehearse(svc)
	s.settleSharing(append(all, &member))
	return member
}

func (s *Scene) shared(name string) *v1alpha1.SharedLoadBalancer {
	if i := slices.IndexFunc(s.Shared, func(o v1alpha1.SharedLoadBalancer) bool { return o.Name == name }); i >= 0 {
		return &s.Shared[i]
	}
	return nil
}

// read returns a Service, or the SharedLoadBalancer that it stands for, as the engine takes it.
func (s *Scene) read(svc *corev1.Service) engine.Member {
	filter := frontend.Filter{Class: s.World.Class, Defaults: s.World.Defaults}
	m := filter.Member(svc)
	if StandsIn(svc) {
		m = filter.Owner(s.shared(svc.Name).DeepCopy())
	}
	// A live Service is taken to have the finalizer, which is all that tells a Service that is about to change its type.
	m.Service, m.HasFinalizer = m.Service.DeepCopy(), true
	return m
}

// brief gives a rehearsal's next step the scene as it is now.
func (s *Scene) brief(r *Rehearsal) {
	in := &r.input
	in.World, in.Now, in.Began, in.Claim.Members = s.World, s.Now, s.Now, nil
	if r.member.Object == nil {
		name := r.member.Settings.Identity.Shared
		in.Claim.Members = []engine.Member{r.member}
		in.Joined = engine.Joined{
			Object:     s.shared(name),
			Membership: s.memberships[name][r.Service.Namespace+"/"+r.Service.Name],
		}
		return
	}
	in.Claim.Shared = new(r.member)
	for _, key := range s.World.Applicants(r.Service.Name) {
		if svc := s.ServiceNamed(key); svc != nil {
			in.Claim.Members = append(in.Claim.Members, s.read(svc))
		}
	}
}

// resume runs the engine from where a rehearsal stopped. For a SharedLoadBalancer it goes on past the wait for
// more members, and past the building of a new load balancer, which has only its first member until then.
func (s *Scene) resume(r *Rehearsal) {
	s.run(r)
	if r.member.Object == nil || r.departed {
		return
	}
	s.Now = s.Now.Add(gatherWait)
	account := *s.World.LBs
	account.ListedAt, account.CertificatesAt = s.Now, s.Now
	s.World.LBs = &account
	if lb := account.Get(r.Last.LiveID()); lb != nil && lb.Status == model.New {
		built := *lb
		built.Status, built.IP = model.Active, cmp.Or(lb.IP, Unaddressed)
		s.World.LBs = account.With(&built, s.Now)
	}
	s.run(r)

	all := maps.Collect(maps.All(s.memberships)) // earlier scenes share the map
	all[r.Service.Name] = r.Last.Memberships
	s.memberships = all
}

// settleSharing lets SharedLoadBalancers and their members, past and present, answer each other.
func (s *Scene) settleSharing(rehearsals []*Rehearsal) {
	rehearsals = slices.DeleteFunc(slices.Clone(rehearsals), func(r *Rehearsal) bool {
		return !StandsIn(r.Service) && Joins(r.Service) == "" && len(r.held) == 0
	})
	for range sharingRounds {
		for _, r := range rehearsals {
			if !r.departed {
				s.resume(r)
			}
		}
	}
	for _, r := range rehearsals {
		if b := s.World.Bindings.Get(v1alpha1.BindingName(v1alpha1.SharedNamespace, Joins(r.Service))); b != nil {
			r.Joined = s.World.Held(b)
		}
	}
}

// mergeRules shows a new load balancer as created with all its members' rules.
func (r *Rehearsal) mergeRules() {
	first := slices.IndexFunc(r.Steps, func(step engine.Step) bool { _, ok := step.Action.(engine.Create); return ok })
	if first < 0 || r.Last.Live == nil {
		return
	}
	create := r.Steps[first].Action.(engine.Create)
	create.Spec.Rules = r.Last.Live.Rules
	r.Steps[first].Action = create
	r.Steps = slices.DeleteFunc(r.Steps, func(step engine.Step) bool { _, ok := step.Action.(engine.Update); return ok })
}

// membership sums up a Service whose load balancer is a SharedLoadBalancer's. The changes to that are in the object's outcome.
func (o *Outcome) membership(s Step, r Rehearsal, had *model.LoadBalancer) {
	name := Joins(s.After)
	if !slices.ContainsFunc(r.held, func(b *v1alpha1.LoadBalancerBinding) bool { return b.Spec.Service.Name == name }) {
		o.Action = Join
	}
	o.Shared = name
	switch {
	case r.Joined != nil && addressed(r.Service):
		o.LoadBalancer, o.IP = describe(r.Joined), fate(s.Before, had, r.Joined.IP)
		if r.Joined.IP == Unaddressed {
			o.LoadBalancer.ID, o.LoadBalancer.IP, o.IP = "", "", fate(s.Before, had, "")
		} else if o.IP == Kept && !addressed(s.Before) && had == nil {
			o.IP = New
		}
	case addressed(s.Before) && !addressed(r.Service):
		o.IP = Lost
	}
}
