package annotation

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// The keys that other packages, or other declarations, name.
const (
	KeyName              Key = Prefix + "name"
	KeyID                Key = "kubernetes.digitalocean.com/load-balancer-id"
	KeyDisown            Key = "service.kubernetes.io/do-loadbalancer-disown"
	KeyDisownAlias       Key = Prefix + "disown"
	KeyAdoptByName       Key = Prefix + "adopt-by-name"
	KeyDeletionPolicy    Key = Prefix + "deletion-policy"
	KeyShared            Key = Prefix + "shared"
	KeyHostname          Key = Prefix + "hostname"
	KeyType              Key = Prefix + "type"
	KeySizeUnit          Key = Prefix + "size-unit"
	KeySizeSlug          Key = Prefix + "size-slug"
	KeyCertificateID     Key = Prefix + "certificate-id"
	KeyCertificateName   Key = Prefix + "certificate-name"
	KeyCertificateSecret Key = Prefix + "certificate-secret"
	KeyTLSPassthrough    Key = Prefix + "tls-passthrough"
	KeyAllowRules        Key = Prefix + "allow-rules"
	KeySourceRanges      Key = corev1.AnnotationLoadBalancerSourceRangesKey
	KeyFirewallManaged   Key = "kubernetes.digitalocean.com/firewall-managed"
)

// The sections of the reference.
const (
	sectionIdentity = "Identity and lifetime"
	sectionKind     = "Kind and size"
	sectionPorts    = "Ports and protocols"
	sectionTLS      = "TLS"
	sectionHTTP     = "Connections"
	sectionBackends = "Backends and health checks"
	sectionAccess   = "Access"
	sectionStatus   = "Status"
)

var sections = []string{
	sectionIdentity,
	sectionKind,
	sectionPorts,
	sectionTLS,
	sectionHTTP,
	sectionBackends,
	sectionAccess,
	sectionStatus,
}

// These are read through Settings.Identity.
var (
	lbName = declare(nameValue, "", Info{
		Key: KeyName, Section: sectionIdentity, PerService: true,
		Absent: "`LB_NAME_TEMPLATE`, else from the Service's UID",
		Doc:    "Used exactly as typed. Changing or removing it renames in place.",
	})
	lbID = declare(text("an ID"), "", Info{
		Key: KeyID, Section: sectionIdentity, PerService: true,
		Doc: "Written once for each LB bound. Set it yourself to [adopt one](../guides/keep-or-move-an-ip.md).",
	})
	adoptByName = declare(boolean, false, Info{
		Key: KeyAdoptByName, Section: sectionIdentity, PerService: true,
		Doc: "Adopt the LB that already has `name`.",
	})
	disown = declare(boolean, false, Info{
		Key: KeyDisown, Section: sectionIdentity, PerService: true,
		Doc: "Neither change nor delete the LB. An unreadable value stops every write.",
	})
	disownAlias = declare(boolean, false, Info{
		Key: KeyDisownAlias, Section: sectionIdentity, PerService: true,
		Doc: "The same as `" + string(KeyDisown) + "`.",
	})
	sharedName = declare(text("a SharedLoadBalancer's name"), "", Info{
		Key: KeyShared, Section: sectionIdentity, PerMember: true, PerService: true, Absent: "its own LB",
		Doc: "Forward the Service's ports on that LB.",
	})
	deletionPolicy = declare(oneOf(PolicyDelete, PolicyRetain), PolicyDelete, Info{
		Key: KeyDeletionPolicy, Section: sectionIdentity, Absent: "`delete` if made for this very Service, else `retain`",
		Doc: "A retained LB goes to the next Service of this namespace and name.",
	})
)

// What kind of load balancer it is.
var (
	Type = declare(oneOf(model.Regional, model.RegionalNetwork), "", Info{
		Key:       KeyType,
		Section:   sectionKind,
		Immutable: true,
		Absent:    "[see below](#the-default-type)",
		Doc: "`REGIONAL` is a proxy. `REGIONAL_NETWORK`, a network LB, passes TCP and UDP through, " +
			"with the client's address.",
	})
	ReplacementOverlap = declare(overlapValue, 0, Info{
		Key: Prefix + "replacement-overlap", Section: sectionKind, PerMember: true, PerService: true,
		Absent: "no LB is replaced",
		Doc: "Lets a change of `type`, `network` or `network-stack` [replace the " +
			"LB](../guides/change-type-or-network.md). " +
			"After any move to another LB, the previous one forwards for this long, and then follows its deletion policy.",
	})
	Network = declare(oneOf(model.External, model.Internal), model.External, Info{
		Key: Prefix + "network", Section: sectionKind, Immutable: true,
		Doc: "`INTERNAL` has an address only in its VPC.",
	})
	NetworkStack = declare(oneOf(model.IPv4, model.DualStack), "", Info{
		Key:       Prefix + "network-stack",
		Section:   sectionKind,
		Immutable: true,
		Absent:    "`DUALSTACK` where it can work",
		Doc: "`DUALSTACK` needs `EXTERNAL`. A network LB also needs public IPv6 on every backend, " +
			"and `IPv6` in `spec.ipFamilies`: without that, " +
			"only the Service's own `DUALSTACK` gets an address, which kube-proxy does not answer.",
	})
	IP = declare(address, netip.Addr{}, Info{
		Key:        Prefix + "ip",
		Section:    sectionKind,
		Immutable:  true,
		PerService: true,
		Absent:     "`spec.loadBalancerIP`, unless that is refused for two resync periods and no LB has it",
		Doc:        "An unassigned address that you brought to DigitalOcean (BYOIP).",
	})
	Subnet = declare(resourceID, "", Info{
		Key: Prefix + "subnet-uuid", Section: sectionKind, Immutable: true,
		Doc: "A subnet of the VPC.",
	})
	SizeUnit = declare(count(0, 2), 0, Info{
		Key: KeySizeUnit, Section: sectionKind, Absent: "the current size; 1 when new", yieldsTo: []Key{KeySizeSlug},
		Doc:     "The LB's nodes; 0 means unset. A resize that comes too soon is retried.",
		accepts: &numberRange{1, 100},
	})
	SizeSlug = declare(sizeSlug, 0, Info{
		Key: KeySizeSlug, Section: sectionKind, yieldsTo: []Key{KeySizeUnit},
		Doc: "A `size-unit` of 1, 3 or 6. Do not set both.",
	})
	Project = declare(resourceID, "", Info{
		Key: Prefix + "project-id", Section: sectionKind, Absent: "the current project; the account's default when new",
		Doc: "The LB's DigitalOcean project.",
	})
	Algorithm = declare(text("anything"), "", Info{
		Key: Prefix + "algorithm", Section: sectionKind,
		Doc: "No effect: it is always round robin.",
	})
)

// How ports are forwarded.
var (
	Protocol = declare(oneOf(model.TCP, model.HTTP, model.HTTPS, model.HTTP2, model.HTTP3), model.TCP, Info{
		Key: Prefix + "protocol", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "What clients speak on TCP ports that no list names.",
	})
	HTTPPorts = declare(portList, nil, Info{
		Key: Prefix + "http-ports", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "Plain HTTP. A port may be in only one of the three lists.",
	})
	TLSPorts = declare(portList, nil, Info{
		Key: Prefix + "tls-ports", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Absent: "443, given a certificate or passthrough, unless `http2-ports` has it",
		Doc:    "HTTPS, with a certificate or passthrough.",
	})
	HTTP2Ports = declare(portList, nil, Info{
		Key: Prefix + "http2-ports", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "HTTP/2, with a certificate or passthrough.",
	})
	HTTP3Port = declare(port, 0, Info{
		Key: Prefix + "http3-port", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "Adds HTTP/3 beside this TCP port's own protocol. It needs a certificate.",
	})
	TargetProtocol = declare(targets, nil, Info{
		Key: Prefix + "target-protocol", Section: sectionPorts, PerMember: true, RegionalOnly: true, Absent: "`http`",
		Doc: "What the LB speaks to backends, on ports where it reads HTTP. gRPC needs `http2`.",
	})
)

// How TLS is served.
var (
	CertificateName = declare(text("a certificate's name"), "", Info{
		Key:          KeyCertificateName,
		Section:      sectionTLS,
		PerMember:    true,
		RegionalOnly: true,
		yieldsTo:     []Key{KeyCertificateID, KeyCertificateSecret, KeyTLSPassthrough},
		Doc:          "The account's certificate that ends TLS.",
	})
	CertificateID = declare(resourceID, "", Info{
		Key:          KeyCertificateID,
		Section:      sectionTLS,
		PerMember:    true,
		RegionalOnly: true,
		yieldsTo:     []Key{KeyCertificateName, KeyCertificateSecret, KeyTLSPassthrough},
		Doc:          "The account's certificate by ID. It wins over `certificate-name`.",
	})
	CertificateSecret = declare(secretName, "", Info{
		Key:          KeyCertificateSecret,
		Section:      sectionTLS,
		PerMember:    true,
		RegionalOnly: true,
		yieldsTo:     []Key{KeyCertificateID, KeyCertificateName, KeyTLSPassthrough},
		Doc:          "A [TLS Secret](../guides/serve-https.md) in the Service's namespace.",
	})
	TLSPassthrough = declare(boolean, false, Info{
		Key:          KeyTLSPassthrough,
		Section:      sectionTLS,
		PerMember:    true,
		RegionalOnly: true,
		yieldsTo:     []Key{KeyCertificateID, KeyCertificateName, KeyCertificateSecret},
		Doc:          "Leave TLS to the backends.",
	})
	CipherPolicy = declare(oneOf(model.DefaultCiphers, model.StrongCiphers), "", Info{
		Key:          Prefix + "tls-cipher-policy",
		Section:      sectionTLS,
		RegionalOnly: true,
		Absent:       "the current policy; `DEFAULT` when new",
		Doc:          "The ciphers offered.",
	})
	RedirectToHTTPS = declare(boolean, false, Info{
		Key: Prefix + "redirect-http-to-https", Section: sectionTLS, RegionalOnly: true,
		Doc: "Redirect HTTP on port 80 to HTTPS on port 443.",
	})
	NoLetsEncryptDNS = declare(boolean, false, Info{
		Key:          Prefix + "disable-lets-encrypt-dns-records",
		Section:      sectionTLS,
		RegionalOnly: true,
		Doc: "Stop DigitalOcean from pointing a Let's Encrypt certificate's domain at the LB. " +
			"Either value prevents the Warning.",
	})
)

// How connections are handled.
var (
	ProxyProtocol = declare(boolean, false, Info{
		Key: Prefix + "enable-proxy-protocol", Section: sectionHTTP, RegionalOnly: true,
		Doc: "Send the client's address in a header, which backends must expect.",
	})
	BackendKeepalive = declare(boolean, false, Info{
		Key: Prefix + "enable-backend-keepalive", Section: sectionHTTP, RegionalOnly: true,
		Doc: "Reuse HTTP connections to the backends.",
	})
	IdleTimeout = declare(count(1, 90), model.DefaultIdleTimeoutSeconds, Info{
		Key: Prefix + "http-idle-timeout-seconds", Section: sectionHTTP, RegionalOnly: true,
		accepts: &numberRange{30, 600},
	})
	StickySessions = declare(oneOf(StickyNone, StickyCookies), StickyNone, Info{
		Key:          Prefix + "sticky-sessions-type",
		Section:      sectionHTTP,
		RegionalOnly: true,
		Doc: "Keeps a client on one Node, on ports where the LB reads HTTP. `sessionAffinity: " +
			"ClientIP` cannot, behind a `REGIONAL` LB.",
	})
	CookieName = declare(text("a cookie's name"), "", Info{
		Key: Prefix + "sticky-sessions-cookie-name", Section: sectionHTTP, RegionalOnly: true,
		Doc: "Required with `cookies`.",
	})
	CookieTTL = declare(count(1, 300), 0, Info{
		Key: Prefix + "sticky-sessions-cookie-ttl", Section: sectionHTTP, RegionalOnly: true,
		Doc: "In seconds. Required with `cookies`.",
	})
)

// Which Nodes get traffic.
var (
	NodeSelector = declare(selector, nil, Info{
		Key: Prefix + "node-selector", Section: sectionBackends, Absent: "every Node",
		Doc: "Only matching Nodes are backends.",
	})
	DrainCordoned = declare(boolean, false, Info{
		Key: Prefix + "drain-cordoned", Section: sectionBackends,
		Doc: "A cordoned Node counts as leaving. At least half the Nodes stay.",
	})
	OverrideHealthCheck = declare(presence, false, Info{
		Key:         Prefix + "override-health-check",
		Section:     sectionBackends,
		PerMember:   true,
		emptyCounts: true,
		Absent:      "HTTP `/healthz` on `spec.healthCheckNodePort`, else on kube-proxy's port 10256",
		Doc: "Check the application instead, as `healthcheck-port`, `-protocol` and `-path` say. " +
			"Even `\"false\"` turns it on. A `Local` Service's rollouts can then drop connections.",
	})
	HealthCheckPort = declare(port, 0, Info{
		Key: Prefix + "healthcheck-port", Section: sectionBackends, PerMember: true, Absent: "the first TCP port",
		Doc: "Checked by way of its nodePort.",
	})
	HealthCheckProtocol = declare(oneOf(model.TCP, model.HTTP, model.HTTPS), "", Info{
		Key:       Prefix + "healthcheck-protocol",
		Section:   sectionBackends,
		PerMember: true,
		Absent:    "`http` if there is a path, else `tcp`",
		Doc:       "What the check speaks.",
	})
	HealthCheckPath = declare(text("a URL path"), "", Info{
		Key: Prefix + "healthcheck-path", Section: sectionBackends, PerMember: true, Absent: "`/`",
		Doc: "What the check requests.",
	})
	HealthCheckInterval = declare(count(1, 5), 3, Info{
		Key: Prefix + "healthcheck-check-interval-seconds", Section: sectionBackends,
		accepts: &numberRange{3, 300},
	})
	HealthCheckTimeout = declare(count(1, 5), 5, Info{
		Key: Prefix + "healthcheck-response-timeout-seconds", Section: sectionBackends,
		accepts: &numberRange{3, 300},
	})
	UnhealthyThreshold = declare(count(1, 5), 3, Info{
		Key: Prefix + "healthcheck-unhealthy-threshold", Section: sectionBackends,
		Doc:     "Failures that take a backend out.",
		accepts: &numberRange{2, 10},
	})
	HealthyThreshold = declare(count(1, 5), 5, Info{
		Key: Prefix + "healthcheck-healthy-threshold", Section: sectionBackends,
		Doc:     "Passes that bring a backend back.",
		accepts: &numberRange{2, 10},
	})
)

// Who may connect.
var (
	AllowRules = declare(allowList, nil, Info{
		Key: KeyAllowRules, Section: sectionAccess, Absent: "everyone", yieldsTo: []Key{KeySourceRanges},
		Doc: "The only clients let in. `spec.loadBalancerSourceRanges` replaces it.",
	})
	SourceRanges = declare(allowList, nil, Info{
		Key: KeySourceRanges, Section: sectionAccess, Absent: "everyone", yieldsTo: []Key{KeyAllowRules},
		Doc: "An allow-list, used only without `spec.loadBalancerSourceRanges` and `allow-rules`.",
	})
	DenyRules = declare(sourceList, nil, Info{
		Key: Prefix + "deny-rules", Section: sectionAccess,
		Doc: "Clients kept out.",
	})
	FirewallManaged = declare(boolean, true, Info{
		Key: KeyFirewallManaged, Section: sectionAccess, PerMember: true,
		Doc: "With `false` the worker firewall opens nothing for this Service.",
	})
)

// What the Service's status shows.
var (
	hostname = declare(dnsName, "", Info{
		Key:        KeyHostname,
		Section:    sectionStatus,
		PerMember:  true,
		PerService: true,
		Doc: "Published instead of the IPs; on a network LB, beside them. Create its DNS record yourself: " +
			"external-dns would make it a CNAME of itself.",
	})
	IPMode = declare(oneOf(corev1.LoadBalancerIPModeVIP, corev1.LoadBalancerIPModeProxy), "", Info{
		Key:       Prefix + "ip-mode",
		Section:   sectionStatus,
		PerMember: true,
		Absent:    "`Proxy` if the LB adds PROXY protocol or ends TLS, else `VIP`",
		Doc: "With `Proxy`, Pods that call the IP go through the LB and its allow-list. " +
			"A network LB is always `VIP`.",
	})
)
