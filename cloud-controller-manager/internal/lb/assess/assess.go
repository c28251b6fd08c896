// Package assess finds which load balancer a Service has, and what that should be like.
package assess

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/diff"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// World is everything but the Service, as already read.
type World struct {
	Class    string
	Adoption ownership.Adoption
	Defaults annotation.Defaults
	Drift    drift.Policy
	Cluster  lbspec.Cluster
	Nodes    *lbspec.Nodes
	LBs      *model.Account
	Bindings *ownership.Index
	Mentions Mentions
	Past     ownership.Past
	// Pods, if set, says where a Service's Pods are, or returns nil if that is not known.
	Pods func(types.NamespacedName) *lbspec.Pods
	// Checks is about the load balancer of the one Service that is being assessed.
	Checks  lbspec.Checks
	Secrets certificate.Secrets
	// Destroyed reports whether a Droplet was found to be gone.
	Destroyed func(model.DropletID) bool
	// BackendTag, if set, names the Droplet tag for a backend rule, and says whether it can be used.
	BackendTag func(rule string) (tag string, usable bool)
}

// Assessment is what a Service has, and what it should have.
type Assessment struct {
	Settings annotation.Settings
	// Binding is the one of the Service's namespace and name, or nil.
	Binding  *v1alpha1.LoadBalancerBinding
	Decision ownership.Decision
	// AskedFor are the load balancers that the Service asks for, and does not have.
	AskedFor []*model.LoadBalancer
	// Live is the load balancer that the Service has or is about to get, or nil.
	Live *model.LoadBalancer
	TLS
	Desired lbspec.Result
	// Parting is set for a departing Service that has a load balancer, or is found to have one.
	Parting ownership.Parting
	// BackendTag is the tag for the Service's backends, even while Desired cannot use it.
	BackendTag string
	// Seats are a SharedLoadBalancer's members, the oldest first, and Holders what its binding is to record.
	Seats   []Seat
	Holders []v1alpha1.PortHolder
	// SourceHasNoPods is set if a shared load balancer's health check needs the Pods of a member that has none ready.
	SourceHasNoPods bool
	// ConsoleRules are the rules that were added to a shared load balancer outside Kubernetes, and are to stay.
	ConsoleRules []model.Rule
}

// Surroundings is the world as the ownership rules see it.
func (w World) Surroundings() ownership.Surroundings {
	return ownership.Surroundings{
		Class:    w.Class,
		Adoption: w.Adoption,
		Defaults: w.Defaults,
		Region:   w.Cluster.Region,
		VPC:      w.Cluster.VPC,
		Droplets: w.Nodes.Droplets,
		AllNodes: w.Nodes.Droplets != nil &&
			!slices.ContainsFunc(w.Nodes.Candidates, func(n lbspec.Node) bool { return n.Doubtful && n.Droplet.ID == 0 }),
		Past:       w.Past,
		LBs:        w.LBs,
		Bindings:   w.Bindings,
		Mentioning: w.Mentions.of,
		Destroyed:  w.Destroyed,
	}
}

// Service assesses a Service that wants a load balancer.
func (w World) Service(svc *corev1.Service, settings annotation.Settings) Assessment {
	a, _ := w.decide(svc, settings, ownership.Decide)
	if a.Decision.Verdict == ownership.Member {
		return a
	}
	if svc.Namespace == v1alpha1.SharedNamespace { // a stand-in lacks ports, and is none the worse
		return w.desire(svc, a, &lbspec.Joint{})
	}
	return w.desire(svc, a, nil)
}

// desire adds what the load balancer should be like. joint is set for a SharedLoadBalancer.
func (w World) desire(svc *corev1.Service, a Assessment, joint *lbspec.Joint) Assessment {
	in := lbspec.Input{
		Joint:    joint,
		Service:  svc,
		Settings: a.Settings,
		Cluster:  w.Cluster,
		Nodes:    w.Nodes.Candidates,
		Excluded: w.Nodes.ExcludedNames,
		Checks:   w.Checks,
		Live:     a.Live,
	}
	if w.Pods != nil && svc.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal {
		in.Pods = w.Pods(types.NamespacedName{Namespace: svc.Namespace, Name: svc.Name})
	}
	in.Adopted = a.Live != nil && (a.Decision.Verdict == ownership.Adopt || a.Binding != nil && a.Binding.Spec.Adopted)
	in.TakingOver = a.Decision.Verdict == ownership.Adopt ||
		a.Decision.Verdict == ownership.Reclaim && a.Decision.Proof != ownership.ByIntent
	var remembered *v1alpha1.CertificateReference
	if b := a.Binding; b != nil {
		id := a.Settings.Identity
		in.ResetName = ownership.IsCurrent(b, svc) &&
			(b.Spec.LastName != "" || a.Live != nil && b.Spec.RenamingTo != "" && b.Spec.RenamingTo == a.Live.Name) &&
			id.Name == "" &&
			!id.NameUnreadable &&
			id.Shared == ""
		if b.Spec.LostID != "" || b.Spec.LoadBalancerID == "" {
			in.Former = lastShown(b)
		}
		if b.Spec.LoadBalancerID == string(a.LiveID()) {
			in.Lists = lbspec.Lists{Allow: b.Status.Allow, Deny: b.Status.Deny}
			if !ownership.IsCurrent(b, svc) {
				in.Lists.Allow.Own, in.Lists.Deny.Own = false, false
			}
		}
		in.LastSelector, remembered = b.Spec.NodeSelector, b.Spec.Certificate
	}
	if joint == nil {
		a.TLS, in.IsForeign = w.tlsFor(svc, a.Settings, a.Live, remembered), w.foreignTo(svc)
	}
	in.Certificate = a.Certificate
	a.Desired = lbspec.Build(in)
	// Before the first list it is unknown whether the load balancer can end TLS.
	if !a.Desired.UsesSecret || a.Decision.Verdict == ownership.Disown || a.Live == nil && w.LBs.ListedAt.IsZero() {
		a.SecretName = types.NamespacedName{}
	}
	if a.Decision.Verdict == ownership.Adopt && joint == nil && slices.ContainsFunc(a.Desired.Spec.Rules, in.IsForeign) {
		a.Live, a.Settings.Problems = nil, a.Desired.Problems
		a.Decision = ownership.Decision{
			Verdict: ownership.Conflict,
			Why: fmt.Sprintf(
				"Load balancer %s serves another namespace's certificate, and is adopted once the Service has valid settings and a certificate of its own.",
				a.Decision.ID,
			),
		}
	}
	// Until the Service's own allow-list can be applied, the load balancer would let in clients that it excludes.
	if a.Decision.Verdict == ownership.Adopt && !ownership.IsBound(a.Binding, svc) && a.Desired.Restrained &&
		len(a.Desired.Stated.Allow) > 0 {
		a.Live, a.Settings.Problems = nil, a.Desired.Problems
		a.Decision = ownership.Decision{
			Verdict: ownership.Conflict,
			Why: fmt.Sprintf(
				"Load balancer %s is adopted once the Service's settings are valid, so that its allow-list applies from the start.",
				a.Decision.ID,
			),
		}
	}

	switch {
	case a.Desired.NoBackends && a.Live != nil:
		a.Desired.Spec.Backends = a.Live.Backends
	case w.BackendTag != nil && w.onDOKS():
		a.Desired.Problems = append(a.Desired.Problems, tagModeOnDOKS()).Sorted()
	case !a.Desired.NoBackends && w.BackendTag != nil:
		var usable bool
		a.BackendTag, usable = w.BackendTag(a.Desired.BackendRule)
		// A Droplet that cannot be read is not tagged, and would drop out in a move to the tag.
		moving := a.Live != nil && a.Live.Backends.Tag != a.BackendTag
		if usable && !a.Desired.Exceptional() &&
			(!moving || !w.Nodes.Doubtful.HasAny(a.Desired.Spec.Backends.Droplets...)) {
			a.Desired.Spec.Backends.Tag = a.BackendTag
		}
	}
	a.Desired.Fallback.Backends = a.Desired.Spec.Backends
	return a
}

// Departing assesses a Service that no longer wants a load balancer. Nothing is desired.
func (w World) Departing(
	svc *corev1.Service, settings annotation.Settings, now time.Time, resyncPeriod time.Duration,
) Assessment {
	a, e := w.decide(svc, settings, ownership.DecideDeletion)
	if ownership.IsBound(a.Binding, svc) {
		a.Parting = ownership.Part(e, model.LBID(a.Binding.Spec.LoadBalancerID), now, resyncPeriod)
	} else if a.Live != nil {
		a.Parting = ownership.Part(e, a.Live.ID, now, resyncPeriod)
	}
	return a
}

func (w World) decide(
	svc *corev1.Service,
	settings annotation.Settings,
	decide func(ownership.Evidence) ownership.Decision,
) (Assessment, ownership.Evidence) {
	a := Assessment{
		Settings: settings,
		Binding:  w.Bindings.Get(v1alpha1.BindingName(svc.Namespace, svc.Name)),
	}
	e := ownership.Evidence{
		Surroundings: w.Surroundings(),
		Service:      svc,
		Identity:     a.Settings.Identity,
		Binding:      a.Binding,
		WasDisowned:  report.SaysDisowned(svc),
		UIDName:      lbspec.UIDName(svc),
		Name:         cmp.Or(a.Settings.Identity.Name, lbspec.DefaultName(svc, w.Cluster)),
		Judged:       report.Judged(svc),
		Exposure:     lbspec.ExposureOf(svc, a.Settings),
	}
	a.Decision, a.AskedFor = decide(e), e.AskedFor()
	switch a.Decision.Verdict {
	case ownership.Own, ownership.Reclaim, ownership.Adopt, ownership.Frozen:
		a.Live = w.LBs.Get(a.Decision.ID)
	}
	a.Live = withUnechoed(a.Live, a.Binding)
	return a, e
}

// withUnechoed fills in from the binding what the API does not show, so that the next request keeps it.
func withUnechoed(lb *model.LoadBalancer, b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	if lb == nil || b == nil || b.Spec.LoadBalancerID != string(lb.ID) {
		return lb
	}
	filled := *lb
	filled.FillIn(lastShown(b))
	if lb.Status == model.Active {
		filled.IP, filled.IPv6 = cmp.Or(lb.IP, b.Status.IP), cmp.Or(lb.IPv6, b.Status.IPv6)
	}
	return &filled
}

func lastShown(b *v1alpha1.LoadBalancerBinding) model.Spec {
	s := b.Status
	return model.Spec{
		Name:    s.Name,
		Type:    model.Type(s.Type),
		Network: model.Network(s.Network),
		Size:    s.Size,
		Project: s.Project,
		Ciphers: model.CipherPolicy(s.CipherPolicy),
	}
}

// LastApplied is what was last applied for a Service. A binding may have no record, as after a restore without
// status. Where drift is only reported, what differs is then taken for drift, but for what Kubernetes decides.
func (a Assessment) LastApplied(recorded drift.LastApplied, policy drift.Policy) drift.LastApplied {
	if len(recorded) > 0 || policy != drift.Report {
		return recorded
	}
	following := []diff.Field{diff.Backends}
	if a.Desired.StalePorts {
		following = append(following, diff.Rules, diff.HealthCheck)
	}
	return drift.Presumed(a.Desired.Spec, a.Live.Spec, following...)
}

// Unaccounted returns the departing Nodes' Droplets that no tag may lose yet, because a Local Service may need
// them and TagNeeds cannot tell: its load balancer does not show, or is on a tag that it has no say in.
func (w World) Unaccounted(svc *corev1.Service, a Assessment) (ids []model.DropletID) {
	verdict := a.Decision.Verdict
	hidden := a.Live == nil && verdict == ownership.Unsure
	astray := a.Live != nil && a.Live.Backends.Tag != "" &&
		(verdict != ownership.Own || a.Live.Backends.Tag != a.BackendTag)
	if svc.Spec.ExternalTrafficPolicy != corev1.ServiceExternalTrafficPolicyLocal || !ownership.IsBound(a.Binding, svc) ||
		!hidden && !astray {
		return nil
	}
	pods := w.Pods(types.NamespacedName{Namespace: svc.Namespace, Name: svc.Name})
	for _, n := range w.Nodes.Candidates {
		if (n.Leaving || n.Cordoned) && (pods == nil || pods.Serving.Has(n.Name)) {
			ids = append(ids, n.Droplet.ID)
		}
	}
	return ids
}

// TagNeeds returns the Droplets that BackendTag must be on. Until the load balancer has left the tag for an exception, that includes its own.
func (a Assessment) TagNeeds() []model.DropletID {
	if a.Live != nil && a.Live.Backends.Tag == a.BackendTag {
		return slices.Concat(a.Desired.Ordinary, a.Desired.Spec.Backends.Droplets)
	}
	return a.Desired.Ordinary
}

// Held returns the load balancer that a binding holds, or nil if it does not show.
func (w World) Held(b *v1alpha1.LoadBalancerBinding) *model.LoadBalancer {
	return withUnechoed(w.LBs.Get(model.LBID(b.Spec.LoadBalancerID)), b)
}
