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
		Absent: "from `LB_NAME_TEMPLATE`, or else from the Service's UID",
		Doc:    "The LB's name, exactly as typed. If you change or remove it, the LB is renamed and keeps its IP.",
	})
	lbID = declare(text("an ID"), "", Info{
		Key: KeyID, Section: sectionIdentity, PerService: true,
		Doc: "Mooring writes the LB's ID here, for other tools to read. " +
			"Set it yourself to [adopt an LB](../guides/keep-or-move-an-ip.md).",
	})
	adoptByName = declare(boolean, false, Info{
		Key: KeyAdoptByName, Section: sectionIdentity, PerService: true,
		Doc: "If an LB already has the name in `name`, adopt that LB.",
	})
	disown = declare(boolean, false, Info{
		Key: KeyDisown, Section: sectionIdentity, PerService: true,
		Doc: "Mooring neither changes nor deletes the LB. An unreadable value also stops every change.",
	})
	disownAlias = declare(boolean, false, Info{
		Key: KeyDisownAlias, Section: sectionIdentity, PerService: true,
		Doc: "The same as `" + string(KeyDisown) + "`.",
	})
	sharedName = declare(text("a SharedLoadBalancer's name"), "", Info{
		Key: KeyShared, Section: sectionIdentity, PerMember: true, PerService: true, Absent: "its own LB",
		Doc: "Use the LB of this SharedLoadBalancer.",
	})
	deletionPolicy = declare(oneOf(PolicyDelete, PolicyRetain), PolicyDelete, Info{
		Key: KeyDeletionPolicy, Section: sectionIdentity,
		Absent: "`delete` if the LB was made for this Service, and `retain` if it was adopted",
		Doc: "What happens to the LB when the Service is deleted. " +
			"A retained LB goes to the next Service with the same namespace and name.",
	})
)

// What kind of load balancer it is.
var (
	Type = declare(oneOf(model.Regional, model.RegionalNetwork), "", Info{
		Key:       KeyType,
		Section:   sectionKind,
		Immutable: true,
		Absent:    "[see below](#the-default-type)",
		Doc: "A `REGIONAL` LB is a proxy. A `REGIONAL_NETWORK` LB, or network LB, passes TCP and UDP through, " +
			"so Nodes see the client's address.",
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
		Doc: "An `INTERNAL` LB can be reached only from its VPC.",
	})
	NetworkStack = declare(oneOf(model.IPv4, model.DualStack), "", Info{
		Key:       Prefix + "network-stack",
		Section:   sectionKind,
		Immutable: true,
		Absent:    "`DUALSTACK` where it can work",
		Doc: "`DUALSTACK` adds an IPv6 address, and needs `EXTERNAL`. A network LB also needs public IPv6 on every " +
			"backend, and `IPv6` in the Service's `spec.ipFamilies`. If a Service without that family sets " +
			"`DUALSTACK` itself, it gets an IPv6 address that kube-proxy does not answer.",
	})
	IP = declare(address, netip.Addr{}, Info{
		Key:        Prefix + "ip",
		Section:    sectionKind,
		Immutable:  true,
		PerService: true,
		Absent:     "`spec.loadBalancerIP`",
		Doc: "An unassigned address that you brought to DigitalOcean (BYOIP). If DigitalOcean refuses " +
			"`spec.loadBalancerIP` for two resync periods and no LB has that address, Mooring creates the LB without it.",
	})
	Subnet = declare(resourceID, "", Info{
		Key: Prefix + "subnet-uuid", Section: sectionKind, Immutable: true,
		Doc: "A subnet of the VPC.",
	})
	SizeUnit = declare(count(0, 2), 0, Info{
		Key: KeySizeUnit, Section: sectionKind, Absent: "the current size; 1 when new", yieldsTo: []Key{KeySizeSlug},
		Doc: "The LB's size, in DigitalOcean's units. 0 counts as not set. " +
			"If DigitalOcean refuses a resize because the last one was too recent, Mooring tries again later.",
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
		Doc: "This has no effect, because DigitalOcean always uses round robin.",
	})
)

// How ports are forwarded.
var (
	Protocol = declare(oneOf(model.TCP, model.HTTP, model.HTTPS, model.HTTP2, model.HTTP3), model.TCP, Info{
		Key: Prefix + "protocol", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "The protocol that clients use, on TCP ports that are not in `http-ports`, `tls-ports` or `http2-ports`.",
	})
	HTTPPorts = declare(portList, nil, Info{
		Key: Prefix + "http-ports", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "Ports for plain HTTP. A port can be in only one of `http-ports`, `tls-ports` and `http2-ports`.",
	})
	TLSPorts = declare(portList, nil, Info{
		Key: Prefix + "tls-ports", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Absent: "443, if there is a certificate or passthrough and `http2-ports` does not have it",
		Doc:    "Ports for HTTPS. They need a certificate or `tls-passthrough`.",
	})
	HTTP2Ports = declare(portList, nil, Info{
		Key: Prefix + "http2-ports", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "Ports for HTTP/2. They need a certificate or `tls-passthrough`.",
	})
	HTTP3Port = declare(port, 0, Info{
		Key: Prefix + "http3-port", Section: sectionPorts, PerMember: true, RegionalOnly: true,
		Doc: "Adds HTTP/3 beside this TCP port's own protocol. It needs a certificate.",
	})
	TargetProtocol = declare(targets, nil, Info{
		Key: Prefix + "target-protocol", Section: sectionPorts, PerMember: true, RegionalOnly: true, Absent: "`http`",
		Doc: "The protocol from the LB to the backends, on ports where the LB handles HTTP. gRPC needs `http2`.",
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
		Doc:          "The LB terminates TLS with this certificate from your DigitalOcean account.",
	})
	CertificateID = declare(resourceID, "", Info{
		Key:          KeyCertificateID,
		Section:      sectionTLS,
		PerMember:    true,
		RegionalOnly: true,
		yieldsTo:     []Key{KeyCertificateName, KeyCertificateSecret, KeyTLSPassthrough},
		Doc:          "A certificate from your DigitalOcean account, by its ID. It wins over `certificate-name`.",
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
		Doc:          "The LB passes TLS through, and the backends terminate it.",
	})
	CipherPolicy = declare(oneOf(model.DefaultCiphers, model.StrongCiphers), "", Info{
		Key:          Prefix + "tls-cipher-policy",
		Section:      sectionTLS,
		RegionalOnly: true,
		Absent:       "the current policy; `DEFAULT` when new",
		Doc:          "Which TLS ciphers the LB offers.",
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
			"Setting it to either value prevents the Warning `LetsEncryptDNSRecords`.",
	})
)

// How connections are handled.
var (
	ProxyProtocol = declare(boolean, false, Info{
		Key: Prefix + "enable-proxy-protocol", Section: sectionHTTP, RegionalOnly: true,
		Doc: "Send the client's address in a PROXY header. The backends must expect that header.",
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
		Doc: "Keeps a client on one Node, on ports where the LB handles HTTP. " +
			"`sessionAffinity: ClientIP` cannot do that behind a `REGIONAL` LB.",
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
		Doc: "Remove cordoned Nodes from the LB. At least half of the Nodes always stay.",
	})
	OverrideHealthCheck = declare(presence, false, Info{
		Key:         Prefix + "override-health-check",
		Section:     sectionBackends,
		PerMember:   true,
		emptyCounts: true,
		Absent:      "HTTP `/healthz` on `spec.healthCheckNodePort`, or else on kube-proxy's port 10256",
		Doc: "Check the application instead, as `healthcheck-port`, `-protocol` and `-path` say. " +
			"Any value turns this on, even `\"false\"`. With it, a rollout of a `Local` Service can drop connections.",
	})
	HealthCheckPort = declare(port, 0, Info{
		Key: Prefix + "healthcheck-port", Section: sectionBackends, PerMember: true, Absent: "the first TCP port",
		Doc: "With `override-health-check`, the port to check. The LB connects to its node port.",
	})
	HealthCheckProtocol = declare(oneOf(model.TCP, model.HTTP, model.HTTPS), "", Info{
		Key:       Prefix + "healthcheck-protocol",
		Section:   sectionBackends,
		PerMember: true,
		Absent:    "`http` if there is a path, and otherwise `tcp`",
		Doc:       "With `override-health-check`, the protocol of the check.",
	})
	HealthCheckPath = declare(text("a URL path"), "", Info{
		Key: Prefix + "healthcheck-path", Section: sectionBackends, PerMember: true, Absent: "`/`",
		Doc: "With `override-health-check`, the path that the check requests.",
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
		Doc:     "How many checks must fail before a backend gets no traffic.",
		accepts: &numberRange{2, 10},
	})
	HealthyThreshold = declare(count(1, 5), 5, Info{
		Key: Prefix + "healthcheck-healthy-threshold", Section: sectionBackends,
		Doc:     "How many checks must pass before a backend gets traffic.",
		accepts: &numberRange{2, 10},
	})
)

// Who may connect.
var (
	AllowRules = declare(allowList, nil, Info{
		Key:      KeyAllowRules,
		Section:  sectionAccess,
		Absent:   "everyone",
		yieldsTo: []Key{KeySourceRanges},
		Doc: "The allow-list: only these clients may connect. " +
			"It is ignored if the Service has `spec.loadBalancerSourceRanges`.",
	})
	SourceRanges = declare(allowList, nil, Info{
		Key: KeySourceRanges, Section: sectionAccess, Absent: "everyone", yieldsTo: []Key{KeyAllowRules},
		Doc: "The allow-list, if the Service has neither `spec.loadBalancerSourceRanges` nor `allow-rules`.",
	})
	DenyRules = declare(sourceList, nil, Info{
		Key: Prefix + "deny-rules", Section: sectionAccess,
		Doc: "The deny list: these clients may not connect.",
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
		Doc: "The Service's status shows this name in place of the IPs. On a network LB it shows both. " +
			"Create the DNS record yourself, " +
			"because [external-dns cannot](../guides/use-external-dns.md#which-records-you-get).",
	})
	IPMode = declare(oneOf(corev1.LoadBalancerIPModeVIP, corev1.LoadBalancerIPModeProxy), "", Info{
		Key:       Prefix + "ip-mode",
		Section:   sectionStatus,
		PerMember: true,
		Absent:    "`Proxy` if the LB sends PROXY protocol or terminates TLS, and otherwise `VIP`",
		Doc: "With `Proxy`, Pods that call the IP go through the LB and its allow-list. " +
			"A network LB is always `VIP`.",
	})
)
