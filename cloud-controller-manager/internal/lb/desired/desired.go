// Package desired turns a Service, its settings and the cluster's Nodes into the
// load balancer that should exist, and explains every setting that it cannot honour.
package desired

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// Cluster is what all of a cluster's load balancers have in common.
type Cluster struct {
	Name, Region, VPC string
	DefaultType       model.Type // "" to choose by what the Service asks for
	NameTemplate      NameTemplate
}

// Input is everything that decides a load balancer. Build changes none of it.
type Input struct {
	Owner   *claim.Owner
	Cluster Cluster
	Nodes   []*Node
	// Excluded names the Nodes that a label keeps from being backends.
	Excluded sets.Set[string]
	// Pods is nil if it is not known where they are. Only a Local Service needs them.
	Pods   *Pods
	Checks Checks
	// AllMembers is set for a SharedLoadBalancer, which has no ports of its own.
	AllMembers *AllMembers
	// Live is nil for a load balancer that is yet to be created.
	Live *model.LoadBalancer
	// Certificate is what the certificate annotations resolved to.
	Certificate certificate.Result
	// IsForeign reports whether a live rule serves a certificate that the Service may not use. It may be nil.
	IsForeign func(model.Rule) bool
	// ResetName says that the name annotation was removed, so the default applies again.
	ResetName bool
	// Former is what is known of a predecessor that is lost, or is being replaced. A new load balancer keeps its name,
	// type, network, subnet, size, project and cipher policy, unless the Service says otherwise.
	Former model.Spec
	// Replacing is set while the live load balancer is about to be replaced. It then keeps its settings.
	Replacing bool
	// AwaitsSwitch is set while the Service may have yet to switch to it. Even one that is to be replaced must work then.
	AwaitsSwitch bool
	// WhyNotReplaced completes a sentence with what keeps a load balancer from being replaced, and the fix.
	WhyNotReplaced string
	// PassedName is the name that a replaced load balancer passes on, for an owner that gives none.
	PassedName string
	// Adopted is set if the live load balancer was not made for this Service.
	Adopted bool
	// TakingOver is set while the Service is about to be bound to the live load balancer.
	TakingOver bool
	// HoldsPorts is set for a member that has ports on its SharedLoadBalancer already.
	HoldsPorts bool
	// Lists are those last known to be in force, on the live load balancer or on its predecessor.
	Lists Lists
	// LastSelector is the last readable node-selector, or nil if none is on record.
	LastSelector *string
}

// foreign is IsForeign, and false if that is not set.
func (in Input) foreign(r model.Rule) bool { return in.IsForeign != nil && in.IsForeign(r) }

// Result is the desired load balancer, and what the user should hear about it.
type Result struct {
	// Spec is complete, and can be sent as it is. Ask CanBeCreated before making a new load balancer from it.
	Spec model.Spec
	// Fallback is the live load balancer with just what must follow whatever else is wrong: the backends,
	// the node ports, and all that narrows access. Restrained is set when Spec is no more than that.
	Fallback   model.Spec
	Restrained bool
	// Renewed are the Fallback's rules with the present certificate of the Service's Secret.
	Renewed []model.Rule
	// StalePorts is set if a live rule leads to a node port that its port of the Service no longer has.
	StalePorts bool
	// Stated has the allow and deny lists that the Service gives.
	// Foreign has those that are in force, and that Mooring did not set for this Service.
	Stated, Foreign model.Firewall
	// Problems includes those of the Settings.
	Problems annotation.Problems
	// Skipped is sorted by Node.
	Skipped []Skip
	// RegionalFor is the key that makes a new load balancer REGIONAL, although the Service states no type.
	RegionalFor annotation.Key
	// Resets are what the live load balancer loses to a Service that is taking it over.
	Resets []Reset
	// IPIsWish is set if the load balancer may be created without its RequestedIP.
	IPIsWish bool
	// NoBackends is set when no Node is usable. Spec then keeps the live backends.
	NoBackends bool
	// WhyNoBackends is then a sentence with the causes and the fixes.
	WhyNoBackends string
	// Ordinary are the backends that follow from the Nodes alone. Spec may differ for a while: it keeps a leaving Node
	// that has a Local Service's only Pod, or whose replacement has yet to pass its health checks.
	Ordinary []model.DropletID
	// UsesSecret is set if a port is to be served with the certificate of a Secret.
	// AwaitsSecret is set if everything waits for that certificate: nothing is created, and Spec is restrained.
	UsesSecret, AwaitsSecret bool
	// BackendRule says how the ordinary backends are chosen. Services with the same rule have the same ones.
	BackendRule string
	// WithReadyPods are the live backends that are staying, and have a ready Pod of a Local Service.
	WithReadyPods []model.DropletID
	// Joins is to be passed back in the Checks of the next Input.
	Joins Joins
	// Unreached is set if all the Pods of a Local Service are on Nodes that the user has left out. It names one.
	Unreached string
}

// CanBeCreated reports whether a new load balancer may be made from Spec.
func (r Result) CanBeCreated() bool { return !r.Problems.Invalid() && !r.AwaitsSecret && !r.NoBackends }

// Exceptional reports whether the backends are not the ordinary ones for now.
func (r Result) Exceptional() bool { return !slices.Equal(r.Spec.Backends.Droplets, r.Ordinary) }

type builder struct {
	Input
	Result
	report
	// inDoubt is set when it is unclear who may connect.
	inDoubt bool
	// replaced are the problems of the Settings that the builder reports itself, with another severity.
	replaced annotation.Problems
}

// Build works out the desired load balancer.
func Build(in Input) Result {
	if in.AllMembers != nil && in.AllMembers.Source != nil {
		in.Owner = in.AllMembers.withTrafficPolicy(in.Owner)
	}
	b := builder{Input: in, report: report{settings: in.Owner.Settings}}
	b.kind()
	ipv4Only := b.backends()
	b.stack(ipv4Only)
	b.requestedIP()

	s, spec := in.Owner.Settings, &b.Spec
	live := b.liveSpec()
	spec.Name = b.name()
	spec.Size = cmp.Or(annotation.SizeUnit.Get(s), annotation.SizeSlug.Get(s), live.Size, b.former().Size)
	spec.Project = cmp.Or(annotation.Project.Get(s), live.Project, b.former().Project)
	spec.Ciphers = cmp.Or(annotation.CipherPolicy.Get(s), live.Ciphers)
	if !b.isNetwork() {
		spec.Ciphers = cmp.Or(spec.Ciphers, b.former().Ciphers)
	}
	if in.AllMembers == nil {
		spec.Rules, spec.HealthCheck = b.rules(), b.healthCheck()
	} else {
		spec.Rules, spec.HealthCheck = in.AllMembers.Rules, in.AllMembers.check(b.healthCheck())
	}
	spec.StickySessions = b.stickySessions()
	b.firewall()
	spec.RedirectToHTTPS = annotation.RedirectToHTTPS.Get(s)
	spec.ProxyProtocol = annotation.ProxyProtocol.Get(s)
	spec.BackendKeepalive = annotation.BackendKeepalive.Get(s)
	spec.NoLetsEncryptDNS = annotation.NoLetsEncryptDNS.Get(s)
	spec.IdleTimeoutSeconds = annotation.IdleTimeout.Get(s)
	b.explainUnused()
	b.withholdUnused(live)
	b.holdBackTLS()

	b.Problems = b.allProblems()
	if in.Live != nil {
		if in.TakingOver {
			b.Resets = b.resets()
		}
		b.restrain()
	}
	return b.Result
}

// allProblems returns the problems that the builder has found, with those of the settings that they do not replace.
func (b *builder) allProblems() annotation.Problems {
	isReplaced := func(p annotation.Problem) bool { return slices.Contains(b.replaced, p) }
	return append(b.found, slices.DeleteFunc(slices.Clone(b.settings.Problems), isReplaced)...).Sorted()
}

func (b *builder) name() string {
	switch {
	case b.settings.Identity.Name != "":
		return b.settings.Identity.Name
	case b.PassedName != "" && !b.ResetName:
		return b.PassedName
	case b.Live != nil && !b.ResetName:
		return cmp.Or(b.Live.Name, DefaultName(b.Owner, b.Cluster))
	case b.Former.Name != "" && !b.ResetName:
		return b.Former.Name
	default:
		return DefaultName(b.Owner, b.Cluster)
	}
}

func (b *builder) stickySessions() model.StickySessions {
	s := b.settings
	if annotation.StickySessions.Get(s) != annotation.StickyCookies {
		return model.StickySessions{}
	}
	for _, key := range []annotation.Key{annotation.CookieName.Key, annotation.CookieTTL.Key} {
		if !s.Given(key) {
			b.invalid(annotation.StickySessions.Key, "needs %s; add it", key)
		}
	}
	return model.StickySessions{
		Cookies:    true,
		CookieName: annotation.CookieName.Get(s),
		TTLSeconds: annotation.CookieTTL.Get(s),
	}
}

func (b *builder) isNetwork() bool { return b.Spec.Type == model.RegionalNetwork }

// report collects problems. Each message completes a sentence about the key's
// value, with the cause and then the fix.
type report struct {
	settings annotation.Settings
	found    annotation.Problems
}

func (r *report) add(severity annotation.Severity, key annotation.Key, format string, args ...any) {
	r.found = append(r.found, r.settings.Problem(severity, key, fmt.Sprintf(format, args...)))
}

func (r *report) invalid(key annotation.Key, format string, args ...any) {
	r.add(annotation.Invalid, key, format, args...)
}

// ineffective warns only of what the Service itself asks for: a cluster-wide
// default is not expected to suit every Service.
func (r *report) ineffective(key annotation.Key, format string, args ...any) {
	if r.settings.Asks(key) {
		r.add(annotation.Ineffective, key, format, args...)
	}
}

// field reports on a field of the Service rather than on an annotation.
func (r *report) field(severity annotation.Severity, path annotation.Key, value, detail string) {
	r.found = append(r.found, annotation.Problem{Severity: severity, Key: path, Value: value, Detail: detail})
}

// The fields of a Service that problems name.
const (
	fieldPorts        annotation.Key = "spec.ports"
	fieldPolicy       annotation.Key = "spec.externalTrafficPolicy"
	fieldIP           annotation.Key = "spec.loadBalancerIP"
	fieldSourceRanges annotation.Key = "spec.loadBalancerSourceRanges"
	fieldNodePorts    annotation.Key = "spec.allocateLoadBalancerNodePorts"
)
