// Package lbspec turns a Service, its settings and the cluster's Nodes into the
// load balancer that should exist, and explains every setting that it cannot honour.
package lbspec

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
)

// Cluster is what all of a cluster's load balancers have in common.
type Cluster struct {
	Name, Region, VPC string
	DefaultType       cloud.Type // "" to choose by what the Service asks for
	NameTemplate      NameTemplate
}

// Input is everything that decides a load balancer. Build changes none of it.
type Input struct {
	Service  *corev1.Service
	Settings annotation.Settings
	Cluster  Cluster
	Nodes    []Node
	// Live is nil for a load balancer that is yet to be created.
	Live *cloud.LoadBalancer
	// Certificate is what Settings.Certificate resolved to.
	Certificate certificate.Result
	// ResetName says that the name annotation was removed, so the default applies again.
	ResetName bool
	// FormerType is the type of a lost predecessor. Only the Service's own annotation outranks it.
	FormerType cloud.Type
	// LastSelector is the last readable node-selector, or nil if none is on record.
	LastSelector *string
}

// Result is the desired load balancer, and what the user should hear about it.
type Result struct {
	// Spec is complete, and can be sent as it is. With invalid settings it is the
	// live load balancer's but for the backends, and nothing may be created from it.
	Spec cloud.Spec
	// Problems includes those of the Settings.
	Problems annotation.Problems
	// Skipped is sorted by Node.
	Skipped []Skip
	// TypeReason says why a new load balancer was made REGIONAL unasked.
	TypeReason string
	// NoBackends is set when no Node is usable. Spec then keeps the live backends.
	NoBackends bool
	// BackendRule is equal for Services whose backends are always equal.
	BackendRule string
}

type builder struct {
	Input
	Result
	report
}

// Build works out the desired load balancer.
func Build(in Input) Result {
	b := builder{Input: in, report: report{settings: in.Settings}}
	b.kind()
	ipv4Only := b.backends()
	b.stack(ipv4Only)
	b.requestedIP()

	s, spec := in.Settings, &b.Spec
	var live cloud.Spec
	if in.Live != nil {
		live = in.Live.Spec
	}
	spec.Name = b.name()
	spec.Size = cmp.Or(annotation.SizeUnit.Get(s), annotation.SizeSlug.Get(s), live.Size)
	spec.Project = cmp.Or(annotation.Project.Get(s), live.Project)
	spec.Ciphers = cmp.Or(b.ciphers(), live.Ciphers)
	spec.Rules = b.rules()
	spec.HealthCheck = b.healthCheck()
	spec.StickySessions = b.stickySessions()
	spec.Firewall = b.sources(in.Service)
	if len(s.Problems.MisspeltSources()) > 0 {
		spec.Firewall = KeepLive(spec.Firewall, live.Firewall, in.Service, s)
	}
	spec.RedirectToHTTPS = annotation.RedirectToHTTPS.Get(s)
	spec.ProxyProtocol = annotation.ProxyProtocol.Get(s)
	spec.BackendKeepalive = annotation.BackendKeepalive.Get(s)
	spec.NoLetsEncryptDNS = annotation.NoLetsEncryptDNS.Get(s)
	spec.IdleTimeoutSeconds = annotation.IdleTimeout.Get(s)
	b.explainUnused()

	b.Problems = append(b.found, s.Problems...).Sorted()
	if in.Live != nil && b.Problems.Invalid() {
		live.Backends = spec.Backends
		live.HealthCheck = restoreUnechoed(live.HealthCheck, in.Service)
		*spec = live
	}
	return b.Result
}

func (b *builder) name() string {
	switch {
	case b.Settings.Identity.Name != "":
		return b.Settings.Identity.Name
	case b.Live != nil && !b.ResetName:
		return b.Live.Name
	default:
		return DefaultName(b.Service, b.Cluster)
	}
}

func (b *builder) ciphers() cloud.CipherPolicy {
	if b.isNetwork() {
		return ""
	}
	return annotation.CipherPolicy.Get(b.Settings)
}

func (b *builder) stickySessions() cloud.StickySessions {
	s := b.Settings
	if annotation.StickySessions.Get(s) != annotation.StickyCookies {
		return cloud.StickySessions{}
	}
	for _, key := range []annotation.Key{annotation.CookieName.Key, annotation.CookieTTL.Key} {
		if !s.Given(key) {
			b.invalid(annotation.StickySessions.Key, "needs %s; add it", key)
		}
	}
	return cloud.StickySessions{Cookies: true, CookieName: annotation.CookieName.Get(s), TTLSeconds: annotation.CookieTTL.Get(s)}
}

func (b *builder) isNetwork() bool { return b.Spec.Type == cloud.RegionalNetwork }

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
	fieldIP           annotation.Key = "spec.loadBalancerIP"
	fieldSourceRanges annotation.Key = "spec.loadBalancerSourceRanges"
	fieldNodePorts    annotation.Key = "spec.allocateLoadBalancerNodePorts"
)
