package dosim

import (
	"cmp"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
)

// maxSources limits the allow rules, and the deny rules apart from them.
const maxSources = 500

var uuidForm = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

// checkRequest refuses what is wrong with a request before defaults hide it.
func checkRequest(req *godo.LoadBalancerRequest) *apiError {
	hasUDP := slices.ContainsFunc(req.ForwardingRules, func(r godo.ForwardingRule) bool {
		return r.EntryProtocol == "udp"
	})
	switch {
	case req.Name == "":
		return invalid("name is required")
	case req.Type != typeGlobal && !slices.Contains(regionSlugs(), req.Region):
		return invalid("region %q is invalid", req.Region)
	case req.SizeSlug != "" && req.SizeUnit != 0:
		return invalid("only one of size and size_unit may be given")
	case req.SizeUnit != 0 && !HasSizeUnit(req.Region):
		return invalid("size_unit is not available in region %s", req.Region)
	case req.SizeSlug != "" && sizeUnits(req.SizeSlug) == 0:
		return invalid("size %q is invalid", req.SizeSlug)
	case req.Tag != "" && len(req.DropletIDs) > 0:
		return invalid("only one of tag and droplet_ids may be given")
	case hasUDP && req.HealthCheck == nil:
		return invalid("UDP forwarding rules need a TCP, HTTP or HTTPS health check")
	case req.Firewall != nil && max(len(req.Firewall.Allow), len(req.Firewall.Deny)) > maxSources:
		return invalid("a firewall can have at most %d allow rules and %d deny rules", maxSources, maxSources)
	case req.Tag != "":
		return checkTagNames(req.Tag)
	}
	return nil
}

// checkLB returns the first reason to refuse an LB whose defaults are filled in.
func (a *Account) checkLB(lb *godo.LoadBalancer) *apiError {
	h := lb.HealthCheck
	return cmp.Or(
		oneOf("type", lb.Type, typeRegional, typeNetwork, typeGlobal),
		oneOf("network", lb.Network, external, internal),
		oneOf("network_stack", lb.NetworkStack, ipv4Only, dualStack),
		oneOf("tls_cipher_policy", lb.TLSCipherPolicy, defaultCiphers, "STRONG"),
		between("size_unit", lb.SizeUnit, 1, 100),
		between("http_idle_timeout_seconds", *lb.HTTPIdleTimeoutSeconds, 30, 600),
		oneOf("health check protocol", h.Protocol, "http", "https", "tcp"),
		between("health check port", h.Port, 1, 65535),
		between("health check check_interval_seconds", h.CheckIntervalSeconds, 3, 300),
		between("health check response_timeout_seconds", h.ResponseTimeoutSeconds, 3, 300),
		between("health check unhealthy_threshold", h.UnhealthyThreshold, 2, 10),
		between("health check healthy_threshold", h.HealthyThreshold, 2, 10),
		checkStickySessions(lb.StickySessions),
		a.checkPlacement(lb),
		a.checkRules(lb.Type, lb.ForwardingRules),
		a.checkSources(slices.Concat(lb.Firewall.Allow, lb.Firewall.Deny)),
		a.checkBackends(lb, lb.DropletIDs),
		a.checkNameFree(lb),
	)
}

func oneOf(field, value string, allowed ...string) *apiError {
	if !slices.Contains(allowed, value) {
		return invalid("%s %q is invalid", field, value)
	}
	return nil
}

func between[T int | uint32 | uint64](field string, value, low, high T) *apiError {
	if value < low || value > high {
		return invalid("%s must be between %d and %d", field, low, high)
	}
	return nil
}

func validPort(port int) bool { return port >= 1 && port <= 65535 }

// checkStickySessions does not look at the rules or the type: the API stores
// cookies on LBs that cannot use them.
func checkStickySessions(s *godo.StickySessions) *apiError {
	if s.Type == "cookies" && (s.CookieName == "" || s.CookieTtlSeconds <= 0) {
		return invalid("sticky sessions of type cookies need a cookie name and TTL")
	}
	return oneOf("sticky sessions type", s.Type, "none", "cookies")
}

func (a *Account) checkPlacement(lb *godo.LoadBalancer) *apiError {
	switch v, ok := a.findVPC(lb.VPCUUID); {
	case !ok || v.Region != lb.Region.Slug:
		return invalid("there is no VPC %s in region %s", lb.VPCUUID, lb.Region.Slug)
	case lb.Network == internal && lb.NetworkStack == dualStack:
		return invalid("an INTERNAL Load Balancer cannot be DUALSTACK")
	case !uuidForm.MatchString(lb.ProjectID):
		return invalid("project_id %q is invalid", lb.ProjectID)
	}
	return nil
}

func (a *Account) checkRules(lbType string, rules []godo.ForwardingRule) *apiError {
	if len(rules) == 0 && lbType != typeGlobal {
		return invalid("at least one forwarding rule is required")
	}
	type listener struct {
		port int
		udp  bool
	}
	taken := map[listener]bool{}
	for _, r := range rules {
		if err := cmp.Or(checkRule(lbType, r), a.checkCertificate(r.CertificateID)); err != nil {
			return err
		}
		l := listener{r.EntryPort, r.EntryProtocol == "udp" || r.EntryProtocol == "http3"}
		if taken[l] {
			return invalid("entry port %d is in more than one forwarding rule", r.EntryPort)
		}
		taken[l] = true
	}
	return nil
}

func checkRule(lbType string, r godo.ForwardingRule) *apiError {
	hasCert := r.CertificateID != ""
	tls := r.EntryProtocol == "https" || r.EntryProtocol == "http2" || r.EntryProtocol == "http3"
	forwardsEveryPort := r == godo.ForwardingRule{EntryProtocol: "udp", TargetProtocol: "udp"}
	switch {
	case forwardsEveryPort && lbType == typeNetwork:
		return nil
	case !validPort(r.EntryPort) || r.EntryPort >= 50053 && r.EntryPort <= 50055:
		return invalid("entry port is invalid")
	case !validPort(r.TargetPort):
		return invalid("target port is invalid")
	case (r.EntryProtocol == "udp") != (r.TargetProtocol == "udp"):
		return invalid("entry and target protocol must both be udp, or neither")
	case lbType == typeNetwork && (hasCert || r.EntryProtocol != "tcp" && r.EntryProtocol != "udp"):
		return invalid("a REGIONAL_NETWORK Load Balancer only forwards tcp and udp, without a certificate")
	case tls && hasCert == r.TlsPassthrough:
		return invalid("entry protocol %s needs either a certificate or TLS passthrough", r.EntryProtocol)
	case r.EntryProtocol == "http3" && !hasCert:
		return invalid("entry protocol http3 needs a certificate")
	}
	return cmp.Or(
		oneOf("entry protocol", r.EntryProtocol, "http", "https", "http2", "http3", "tcp", "udp"),
		oneOf("target protocol", r.TargetProtocol, "http", "https", "http2", "tcp", "udp"),
	)
}

func (a *Account) checkCertificate(id string) *apiError {
	if id == "" || a.certIndex(id) >= 0 {
		return nil
	}
	status := http.StatusUnprocessableEntity
	if a.quirks().StaleCertificateIs404 {
		status = http.StatusNotFound
	}
	return refuse(status, "certificate with ID %s not found", id)
}

func (a *Account) checkSources(rules []string) *apiError {
	for _, rule := range rules {
		var addr netip.Addr
		if ip, ok := strings.CutPrefix(rule, "ip:"); ok {
			addr, _ = netip.ParseAddr(ip) // An error leaves addr invalid.
		} else if cidr, ok := strings.CutPrefix(rule, "cidr:"); ok {
			prefix, _ := netip.ParsePrefix(cidr)
			addr = prefix.Addr()
		}
		if !addr.IsValid() || addr.Is6() && a.quirks().RefuseIPv6Sources {
			return invalid("firewall rule %q is invalid", rule)
		}
	}
	return nil
}

func (a *Account) checkBackends(lb *godo.LoadBalancer, ids []int) *apiError {
	if limit := a.sim.cfg.MaxLBDroplets; limit > 0 && len(sortedSet(slices.Concat(lb.DropletIDs, ids))) > limit {
		return invalid("a Load Balancer can have at most %d droplets by ID", limit)
	}
	for _, id := range ids {
		switch d := a.dropletIDs[id]; {
		case d == nil || d.destroying:
			return invalid("some of the specified target droplets don't exist or are being destroyed")
		case d.VPC != lb.VPCUUID:
			return invalid(MsgOtherVPC)
		case d.PublicIPv4 == "" && lb.Type == typeNetwork && lb.Network == external:
			return invalid("the target droplets of an external REGIONAL_NETWORK Load Balancer need public IPs")
		}
	}
	return nil
}

func (a *Account) checkNameFree(lb *godo.LoadBalancer) *apiError {
	q := a.quirks()
	for _, other := range a.lbs {
		if other.ID == lb.ID || other.Name != lb.Name && (!q.NamesIgnoreCase || !strings.EqualFold(other.Name, lb.Name)) {
			continue
		}
		if q.TerseDuplicateName {
			return invalid(MsgNameNotUnique)
		}
		return invalid(MsgNameTaken)
	}
	return nil
}

// checkOwnIP takes any IPv4 address that no LB has as one the customer brought.
func (a *Account) checkOwnIP(ip string) *apiError {
	if ip == "" {
		return nil
	}
	if addr, err := netip.ParseAddr(ip); err != nil || !addr.Is4() {
		return invalid("ip %q is invalid", ip)
	}
	if slices.ContainsFunc(a.lbs, func(lb *loadBalancer) bool { return lb.IP == ip }) {
		return invalid("ip %s is already in use", ip)
	}
	return nil
}
