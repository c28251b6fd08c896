// Package model is the vocabulary for DigitalOcean's resources: plain values
// with no client behind them, so that decisions about them can be pure.
package model

import (
	"cmp"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
)

// BackendTagPrefix begins the Droplet tags that Mooring keeps on backends.
const BackendTagPrefix = "mooring:"

// LBID identifies a load balancer.
type LBID string

// Type is the kind of load balancer.
type Type string

// The types that a Service can have.
const (
	Regional        Type = "REGIONAL"
	RegionalNetwork Type = "REGIONAL_NETWORK"
)

// Global is a type that Mooring never manages. It has no region, and routes by domain.
const Global Type = "GLOBAL"

// Unsupported reports whether a type is known, and is not one of the two regional ones.
// Mooring never changes or deletes such a load balancer: an update would reset the settings that only that type has.
func (t Type) Unsupported() bool { return t != "" && t != Regional && t != RegionalNetwork }

// Network says whether a load balancer faces the internet or its VPC.
type Network string

// The networks.
const (
	External Network = "EXTERNAL"
	Internal Network = "INTERNAL"
)

// IsMoreOpenThan reports whether a network is public, and another is internal.
func (n Network) IsMoreOpenThan(other Network) bool { return n != Internal && other == Internal }

// Stack is the set of IP families that a load balancer listens on.
type Stack string

// The stacks.
const (
	IPv4      Stack = "IPV4"
	DualStack Stack = "DUALSTACK"
)

// CipherPolicy is the set of TLS ciphers that a load balancer offers.
type CipherPolicy string

// The cipher policies.
const (
	DefaultCiphers CipherPolicy = "DEFAULT"
	StrongCiphers  CipherPolicy = "STRONG"
)

// Protocol is what a rule or a health check speaks.
type Protocol string

// The protocols.
const (
	TCP   Protocol = "tcp"
	UDP   Protocol = "udp"
	HTTP  Protocol = "http"
	HTTPS Protocol = "https"
	HTTP2 Protocol = "http2"
	HTTP3 Protocol = "http3"
)

// Status is how far a load balancer has come.
type Status string

// The statuses.
const (
	New     Status = "new"
	Active  Status = "active"
	Errored Status = "errored"
)

// Rule forwards one port.
type Rule struct {
	EntryProtocol  Protocol
	EntryPort      int
	TargetProtocol Protocol
	TargetPort     int
	Certificate    CertificateID
	Passthrough    bool
}

// ForwardsEveryPort reports whether the rule is from port 0 to port 0, which a network load balancer can have for UDP.
func (r Rule) ForwardsEveryPort() bool { return r.EntryPort == 0 && r.TargetPort == 0 }

// SpeaksTLS reports whether clients speak TLS on the port.
func (r Rule) SpeaksTLS() bool {
	return r.EntryProtocol == HTTPS || r.EntryProtocol == HTTP2 || r.EntryProtocol == HTTP3
}

// EndsTLS reports whether the load balancer ends that TLS, with a certificate.
func (r Rule) EndsTLS() bool { return r.SpeaksTLS() && !r.Passthrough }

// HealthCheck decides which backends get traffic.
type HealthCheck struct {
	Protocol           Protocol
	Port               int
	Path               string
	IntervalSeconds    int
	TimeoutSeconds     int
	HealthyThreshold   int
	UnhealthyThreshold int
	// ProxyProtocol is nil where a request leaves it out or a reply does not echo it.
	ProxyProtocol *bool
}

// Probe says what a health check asks for. A TCP check has no path.
func (h HealthCheck) Probe() string {
	if h.Protocol == TCP {
		return fmt.Sprintf("tcp:%d", h.Port)
	}
	return fmt.Sprintf("%s:%d %s", h.Protocol, h.Port, cmp.Or(h.Path, "/"))
}

// StickySessions pins clients to backends. The zero value means "none".
type StickySessions struct {
	Cookies    bool
	CookieName string
	TTLSeconds int
}

// Firewall filters clients. Items read "ip:…" or "cidr:…". An empty Allow admits everyone.
type Firewall struct {
	Allow []string
	Deny  []string
}

// Backends are the Droplets behind a load balancer. With a Tag, the tag decides
// and Droplets only says who carries it.
type Backends struct {
	Tag      string
	Droplets []DropletID // sorted
}

// Fields is a set of a Spec's fields. It has those whose zero value cannot stand for "unknown", such as a boolean.
type Fields uint16

// The members of Fields.
const (
	DropletsField Fields = 1 << iota
	TagField
	RulesField
	HealthCheckField
	StickySessionsField
	FirewallField
	RedirectField
	ProxyProtocolField
	KeepaliveField
	LetsEncryptDNSField
	IdleTimeoutField

	AllFields Fields = 1<<iota - 1
)

// Has reports whether the set has any of some fields.
func (f Fields) Has(some Fields) bool { return f&some != 0 }

// Spec is everything about a load balancer that a request can say. Specs share
// their slices, so treat them as read-only. An empty string or a zero Size is
// unknown: a reply left it out, and so does a request.
type Spec struct {
	Name    string
	Size    int
	Project string
	Ciphers CipherPolicy

	// Fixed at creation.
	Type        Type
	Network     Network
	Stack       Stack
	Region      string
	VPC         string
	Subnet      string
	RequestedIP string // sent on create only, never in a reply

	Rules              []Rule
	HealthCheck        HealthCheck
	StickySessions     StickySessions
	Firewall           Firewall
	RedirectToHTTPS    bool
	ProxyProtocol      bool
	BackendKeepalive   bool
	NoLetsEncryptDNS   bool
	IdleTimeoutSeconds int

	Backends Backends

	// Unknown has the fields that a reply left out, wholly or in part.
	// Only the firewall may be left out of a request: the API keeps it, and would reset any other field.
	Unknown Fields
}

// FillIn takes from known the plain values that are unknown here.
func (s *Spec) FillIn(known Spec) {
	s.Name = cmp.Or(s.Name, known.Name)
	s.Size = cmp.Or(s.Size, known.Size)
	s.Project = cmp.Or(s.Project, known.Project)
	s.Type = cmp.Or(s.Type, known.Type)
	s.Network = cmp.Or(s.Network, known.Network)
	s.Ciphers = cmp.Or(s.Ciphers, known.Ciphers)
	s.Region = cmp.Or(s.Region, known.Region)
	s.VPC = cmp.Or(s.VPC, known.VPC)
}

// DefaultIdleTimeoutSeconds is what the API uses when it is not told.
const DefaultIdleTimeoutSeconds = 60

// LoadBalancer is a load balancer as the API last showed it.
type LoadBalancer struct {
	Spec
	ID     LBID
	Status Status
	IP     string
	IPv6   string
	// Created is zero if DigitalOcean has not said.
	Created time.Time
}

// Serving reports whether the load balancer has an address worth publishing.
func (lb *LoadBalancer) Serving() bool { return lb.Status == Active && lb.IP != "" }

// SizeOfSlug is the size in units that a deprecated slug stands for, or zero.
func SizeOfSlug(slug string) int {
	switch slug {
	case "lb-small":
		return 1
	case "lb-medium":
		return 3
	case "lb-large":
		return 6
	}
	return 0
}

// Plausible reports whether text that a user typed could be an ID at all.
func (id LBID) Plausible() bool { return len(validation.IsDNS1123Label(string(id))) == 0 }
