package assess

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// restoreGrace is how long a new binding keeps the ports of Services that are not there: a restore may be yet to bring them.
const restoreGrace = 10 * time.Minute

// Applicant is a Service that names a SharedLoadBalancer, or holds one of its ports.
type Applicant struct {
	Service  *corev1.Service
	Settings annotation.Settings
	// Joins is set if it wants a load balancer of the object's class, and names the object.
	Joins bool
	// Wants is set if it wants a load balancer of the object's class, and is not disowned.
	Wants bool
	// HasFinalizer is a condition for a new port, whose rule must be able to go before the Service does.
	HasFinalizer bool
}

// Seat is a member's place on a shared load balancer.
type Seat struct {
	Applicant
	lbspec.Share
	// Key is the Service's namespace/name.
	Key string
	// Leaving is set if it no longer names the object. It keeps the ports that it has until it is served elsewhere.
	Leaving bool
	// Ports are those that it holds and asks for. The Share has rules on no others.
	Ports []lbspec.Port
	TLS
	// Denials say why it lacks a port. Clashes is set if another member holds one.
	Denials []report.Note
	Clashes bool
}

// Shared assesses a SharedLoadBalancer. owner stands in for it as a Service.
func (w World) Shared(
	object *v1alpha1.SharedLoadBalancer,
	owner *corev1.Service,
	settings annotation.Settings,
	applicants []Applicant,
	now time.Time,
) Assessment {
	a, _ := w.decide(owner, settings, ownership.Decide)
	// While a member still has the load balancer that is asked for, the members are judged by that one.
	preview := a
	if a.Live == nil && a.Decision.Verdict == ownership.Conflict {
		preview.Live = w.LBs.Get(a.Decision.ID)
	}
	whole := lbspec.Whole{
		Name:     object.Name,
		Settings: settings,
		Spec:     w.desire(owner, preview, &lbspec.Joint{}).Desired.Spec,
	}
	var forwarded []model.Rule
	if lb := preview.Live; lb != nil && w.Forwards(lb) {
		forwarded = lb.Rules
	}

	for _, applicant := range applicants {
		svc := applicant.Service
		leaving := !applicant.Joins && w.keepsPorts(a.Binding, applicant)
		if !applicant.Joins && !leaving || !object.Spec.Allows(svc.Namespace) {
			continue
		}
		a.Seats = append(a.Seats, Seat{Applicant: applicant, Key: keyOf(svc), Leaving: leaving})
		if keyOf(svc) == object.Spec.HealthSource {
			whole.Source = svc
		}
	}
	// Until there is a record, those whom the load balancer already serves come first.
	rank := func(s Seat) int {
		if preview.Live != nil && !ownership.IsBound(a.Binding, owner) && ownership.Publishes(s.Service, "", preview.Live) {
			return 0
		}
		return 1
	}
	slices.SortFunc(
		a.Seats,
		func(x, y Seat) int { return cmp.Or(rank(x)-rank(y), ownership.ByAge(x.Service, y.Service)) },
	)
	holders := w.keptPorts(a, applicants, forwarded, now)
	for i := range a.Seats {
		w.buildShare(&a.Seats[i], a.Binding, preview.Live, lbspec.RulesOn(forwarded, holders.openTo(a.Seats[i])), whole)
	}
	joint := a.allot(holders, whole.Spec.Type)
	if w.Drift == drift.Report && a.Decision.Verdict == ownership.Own {
		a.ConsoleRules = consoleRules(a.Binding, holders, forwarded)
		joint.Rules, joint.LastGood = slices.Concat(
			joint.Rules,
			a.ConsoleRules,
		), slices.Concat(
			joint.LastGood,
			a.ConsoleRules,
		)
	}

	// The whole is Local if its health check is, and then follows the source's Pods.
	if i := slices.IndexFunc(a.Seats, func(s Seat) bool { return s.Service == whole.Source }); i >= 0 {
		source, pods := whole.Source, w.Pods
		joint.Check, owner = &a.Seats[i].Check, owner.DeepCopy()
		if pods != nil && a.Live != nil && lbspec.NeedsPods(*joint.Check) {
			known := pods(types.NamespacedName{Namespace: source.Namespace, Name: source.Name})
			a.SourceHasNoPods = known != nil && known.Ready.Len() == 0
		}
		if joint.Check.Port == int(source.Spec.HealthCheckNodePort) {
			owner.Spec.HealthCheckNodePort = source.Spec.HealthCheckNodePort
		}
		if owner.Spec.ExternalTrafficPolicy = source.Spec.ExternalTrafficPolicy; pods != nil {
			w.Pods = func(types.NamespacedName) *lbspec.Pods {
				return pods(types.NamespacedName{Namespace: source.Namespace, Name: source.Name})
			}
		}
	}
	return w.desire(owner, a, joint)
}

// consoleRules returns the rules that no member has or had, and that the load balancer did not have when it was adopted.
func consoleRules(b *v1alpha1.LoadBalancerBinding, holders portHolders, forwarded []model.Rule) []model.Rule {
	return slices.DeleteFunc(slices.Clone(forwarded), func(rule model.Rule) bool {
		port := lbspec.PortOf(rule)
		return holders[port] != "" || slices.Contains(b.Spec.LeftoverPorts, string(port))
	})
}

func keyOf(svc *corev1.Service) string { return svc.Namespace + "/" + svc.Name }

// Forwards reports whether a load balancer may send traffic to this cluster, now or once it is built.
func (w World) Forwards(lb *model.LoadBalancer) bool {
	use := w.Surroundings().UseOf(lb)
	refills := use == ownership.Empty && lb.Backends.Tag != "" // the next Node gets the tag
	return (use.HasOurs() || use == ownership.UnknownUse || refills) && (lb.Status != model.Errored || lb.IP != "")
}

// portHolders has the Service that holds each port.
type portHolders map[lbspec.Port]string

// openTo returns the ports that a member asks for, and that no other holds.
func (h portHolders) openTo(seat Seat) []lbspec.Port {
	return slices.DeleteFunc(
		lbspec.PortsOf(seat.Service),
		func(p lbspec.Port) bool { return h[p] != "" && h[p] != seat.Key },
	)
}

// keptPorts returns those on record that stay with their holders: while they ask for them, and then until their rules have gone.
func (w World) keptPorts(a Assessment, applicants []Applicant, forwarded []model.Rule, now time.Time) portHolders {
	holders := portHolders{}
	b := a.Binding
	if b == nil {
		return holders
	}
	verdict := a.Decision.Verdict
	unknown := len(b.Spec.Intents) > 0 || b.Spec.LoadBalancerID != "" && a.Live == nil && verdict != ownership.Taken
	for _, holder := range b.Spec.Holders {
		awaited := now.Sub(b.CreationTimestamp.Time) < restoreGrace &&
			!slices.ContainsFunc(applicants, func(x Applicant) bool { return keyOf(x.Service) == holder.Service })
		// The record of its ports is all that tells a Service whose network and lists it is to start with.
		mustInherit := slices.ContainsFunc(applicants, func(x Applicant) bool {
			return keyOf(x.Service) == holder.Service && x.Wants && w.ToInheritFrom(x.Service, x.Settings) == b
		})
		for _, text := range holder.Ports {
			port := lbspec.Port(text)
			asked := slices.ContainsFunc(
				a.Seats,
				func(s Seat) bool { return s.Key == holder.Service && slices.Contains(lbspec.PortsOf(s.Service), port) },
			)
			if asked || awaited || mustInherit || unknown || len(lbspec.RulesOn(forwarded, []lbspec.Port{port})) > 0 {
				holders[port] = holder.Service
			}
		}
	}
	return holders
}

func (w World) buildShare(
	seat *Seat,
	b *v1alpha1.LoadBalancerBinding,
	lb *model.LoadBalancer,
	own []model.Rule,
	whole lbspec.Whole,
) {
	in := lbspec.Input{Service: seat.Service, Settings: seat.Settings, Cluster: w.Cluster}
	if own = slices.DeleteFunc(own, w.foreignTo(seat.Service)); len(own) > 0 {
		in.Live = new(*lb)
		in.Live.Rules = own
	}
	var remembered *v1alpha1.CertificateReference
	if holder := ownership.HolderIn(b, seat.Key); holder != nil {
		remembered, in.HoldsPorts = holder.Certificate, true
	}
	seat.TLS = w.tlsFor(seat.Service, seat.Settings, in.Live, remembered)
	in.Certificate = seat.Certificate
	seat.Share = lbspec.BuildShare(in, whole)
	if seat.Leaving {
		seat.Rules = seat.Renewed
	}
	if !seat.UsesSecret || w.LBs.ListedAt.IsZero() && lb == nil {
		seat.SecretName = types.NamespacedName{}
	}
}

// allot gives the free ports to those who ask, the oldest first, and sums up the record and the rules.
func (a *Assessment) allot(holders portHolders, kind model.Type) *lbspec.Joint {
	used, http3 := 0, 0
	for i := range a.Seats {
		seat := &a.Seats[i]
		seat.Ports = slices.DeleteFunc(
			lbspec.PortsOf(seat.Service),
			func(p lbspec.Port) bool { return holders[p] != seat.Key },
		)
		used += max(len(lbspec.RulesOn(seat.LastGood, seat.Ports)), len(seat.Ports))
		http3 += len(lbspec.HTTP3Rules(seat.LastGood))
	}
	joint := &lbspec.Joint{}
	for i := range a.Seats {
		seat := &a.Seats[i]
		had := max(len(lbspec.RulesOn(seat.LastGood, seat.Ports)), len(seat.Ports))
		rules := lbspec.RulesOn(seat.Rules, holders.openTo(*seat))
		switch moreHTTP3 := max(len(lbspec.HTTP3Rules(rules))-len(lbspec.HTTP3Rules(seat.LastGood)), 0); {
		case len(rules) > had && used+len(rules)-had > lbspec.MaxRules:
			seat.Denials = append(seat.Denials, report.Note{Reason: report.SharingRefused, Cause: "full", Text: fmt.Sprintf(
				"This Service needs %d more forwarding rules, and the load balancer has %d of at most %d. Join another SharedLoadBalancer.",
				len(rules)-had,
				used,
				lbspec.MaxRules,
			)})
			seat.Rules = seat.LastGood
		case moreHTTP3 > 0 && http3+moreHTTP3 > lbspec.MaxHTTP3Rules:
			seat.Denials = append(seat.Denials, report.Notef(
				report.SharingRefused,
				"DigitalOcean allows a load balancer only one HTTP/3 rule, and another member has it. Do without HTTP/3, or join another SharedLoadBalancer.",
			))
			seat.Rules = seat.LastGood
		case seat.HasFinalizer:
			used, http3 = used+max(len(rules)-had, 0), http3+moreHTTP3
			for _, rule := range rules {
				holders[lbspec.PortOf(rule)] = seat.Key
			}
		}
		seat.Ports = slices.DeleteFunc(
			lbspec.PortsOf(seat.Service),
			func(p lbspec.Port) bool { return holders[p] != seat.Key },
		)
		seat.Rules, seat.LastGood = lbspec.RulesOn(seat.Rules, seat.Ports), lbspec.RulesOn(seat.LastGood, seat.Ports)
		seat.Renewed = lbspec.RulesOn(seat.Renewed, seat.Ports)
	}

	byService := map[string][]string{}
	for _, port := range slices.Sorted(maps.Keys(holders)) {
		byService[holders[port]] = append(byService[holders[port]], string(port))
	}
	for _, service := range slices.Sorted(maps.Keys(byService)) {
		a.Holders = append(a.Holders, v1alpha1.PortHolder{Service: service, Ports: byService[service]})
		if was := ownership.HolderIn(a.Binding, service); was != nil {
			a.Holders[len(a.Holders)-1].Certificate = was.Certificate
		}
	}
	for i := range a.Seats {
		seat := &a.Seats[i]
		seat.deny(holders, kind)
		joint.AwaitsTLS = joint.AwaitsTLS || seat.UsesSecret && seat.Certificate.ID == ""
		joint.Rules, joint.LastGood = append(joint.Rules, seat.Rules...), append(joint.LastGood, seat.LastGood...)
		if i := slices.IndexFunc(a.Holders, func(h v1alpha1.PortHolder) bool { return h.Service == seat.Key }); i >= 0 {
			a.Holders[i].Certificate = cmp.Or(Remember(seat.Settings, seat.Certificate), a.Holders[i].Certificate)
		}
	}
	return joint
}

// deny tells a member of the ports that others hold, and closes its other ports where those cannot work.
func (s *Seat) deny(holders portHolders, kind model.Type) {
	for _, port := range lbspec.PortsOf(s.Service) {
		other := holders[port]
		if other == "" || other == s.Key {
			continue
		}
		s.Clashes = true
		advice := "Use another port; this Service gets that one once it is free."
		if kind == model.RegionalNetwork {
			advice = "On a network load balancer that stops all of this Service's ports. Use another port, " +
				"or a SharedLoadBalancer of type REGIONAL, where its other ports would work."
		}
		namespace, name, _ := strings.Cut(other, "/")
		s.Denials = append(s.Denials, report.Notef(report.SharingRefused,
			"Port %s is held by %s. %s", port, ownership.DescribeService(s.Service, namespace, name), advice))
	}
	// kube-proxy takes every port of a Service that publishes the address as a VIP, so it would take the other member's
	// traffic too. A network load balancer needs that mode, and a leaving member's status is no longer updated.
	if s.Clashes && (kind == model.RegionalNetwork || s.Leaving) {
		s.Rules, s.LastGood, s.Renewed = nil, nil, nil
	}
}

// Applicants names the Services that name a SharedLoadBalancer, or hold its ports.
func (w World) Applicants(name string) (keys []types.NamespacedName) {
	names := sets.New[string]()
	for _, svc := range w.Mentions.Joining(name) {
		names.Insert(keyOf(svc))
	}
	if b := w.Bindings.Get(v1alpha1.BindingName(v1alpha1.SharedNamespace, name)); b != nil {
		for _, holder := range b.Spec.Holders {
			names.Insert(holder.Service)
		}
	}
	for _, key := range sets.List(names) {
		namespace, name, _ := strings.Cut(key, "/")
		keys = append(keys, types.NamespacedName{Namespace: namespace, Name: name})
	}
	return keys
}
