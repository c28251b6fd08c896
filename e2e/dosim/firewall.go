package dosim

import (
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/digitalocean/godo"
)

const (
	maxFirewallRules = 50
	maxFirewallTags  = 5
	maxRuleSources   = 1000
)

var firewallName = regexp.MustCompile(`^[a-zA-Z0-9][a-zA-Z0-9.-]+$`)

// CreateFirewall adds a firewall, checked as the API would check it.
func (a *Account) CreateFirewall(req godo.FirewallRequest) (godo.Firewall, error) {
	now := a.sim.lock()
	defer a.sim.unlock()
	fw, err := a.addFirewall(deepCopy(req), now)
	if err != nil {
		return godo.Firewall{}, err
	}
	return deepCopy(*fw), nil
}

// Firewalls returns all firewalls, oldest first.
func (a *Account) Firewalls() []godo.Firewall {
	a.sim.lock()
	defer a.sim.unlock()
	out := make([]godo.Firewall, len(a.firewalls))
	for i, fw := range a.firewalls {
		out[i] = deepCopy(*fw)
	}
	return out
}

// FirewallNamed returns a firewall by name.
func (a *Account) FirewallNamed(name string) (godo.Firewall, bool) {
	for _, fw := range a.Firewalls() {
		if fw.Name == name {
			return fw, true
		}
	}
	return godo.Firewall{}, false
}

// EditFirewall changes anything but a firewall's ID, unchecked. edit must not call the Sim.
func (a *Account) EditFirewall(id string, edit func(*godo.Firewall)) bool {
	a.sim.lock()
	defer a.sim.unlock()
	fw := a.findFirewall(id)
	if fw != nil {
		edit(fw)
		*fw = deepCopy(*fw)
		fw.ID = id
	}
	return fw != nil
}

// FailFirewalls decides whether a firewall that is written from now on ends up with the status failed.
// The reply to such a write says waiting.
func (a *Account) FailFirewalls(fail bool) {
	a.sim.lock()
	defer a.sim.unlock()
	a.failFirewalls = fail
}

// written replies to a write, which does not yet know of a failure.
func written(status int, fw godo.Firewall) (reply, *apiError) {
	if fw.Status == "failed" {
		fw.Status = "waiting"
	}
	return reply{status, object{"firewall": fw}}, nil
}

// DeleteFirewall removes a firewall.
func (a *Account) DeleteFirewall(id string) bool {
	a.sim.lock()
	defer a.sim.unlock()
	return a.removeFirewall(id)
}

func (a *Account) findFirewall(id string) *godo.Firewall {
	for _, fw := range a.firewalls {
		if fw.ID == id {
			return fw
		}
	}
	return nil
}

func (a *Account) removeFirewall(id string) bool {
	fw := a.findFirewall(id)
	a.firewalls = without(a.firewalls, fw)
	return fw != nil
}

func (a *Account) addFirewall(req godo.FirewallRequest, now time.Time) (*godo.Firewall, *apiError) {
	fw := &godo.Firewall{Created: a.sim.stamp(now), PendingChanges: []godo.PendingChange{}}
	if err := a.setFirewall(fw, req); err != nil {
		return nil, err
	}
	fw.ID = a.sim.newUUID()
	a.firewalls = append(a.firewalls, fw)
	return fw, nil
}

// setFirewall replaces fw's settings with the request's, if they are valid.
func (a *Account) setFirewall(fw *godo.Firewall, req godo.FirewallRequest) *apiError {
	switch rules := len(req.InboundRules) + len(req.OutboundRules); {
	case !firewallName.MatchString(req.Name):
		return invalid("invalid name")
	case slices.ContainsFunc(a.firewalls, func(o *godo.Firewall) bool { return o != fw && o.Name == req.Name }):
		return refuse(http.StatusConflict, "duplicate name")
	case rules == 0:
		return invalid("must have at least one rule")
	case rules > maxFirewallRules:
		return invalid("a firewall can have at most %d rules", maxFirewallRules)
	case len(req.Tags) > maxFirewallTags:
		return invalid("a firewall can have at most %d tags", maxFirewallTags)
	}
	if err := a.checkTagsExist(req.Tags); err != nil {
		return err
	}
	for i := range req.InboundRules {
		r := &req.InboundRules[i]
		if err := a.normalizeFirewallRule(r.Protocol, &r.PortRange, r.Sources); err != nil {
			return err
		}
	}
	for i := range req.OutboundRules {
		r := &req.OutboundRules[i]
		if err := a.normalizeFirewallRule(r.Protocol, &r.PortRange, (*godo.Sources)(r.Destinations)); err != nil {
			return err
		}
	}
	if fw.Status = "succeeded"; a.failFirewalls {
		fw.Status = "failed"
	}
	fw.Name, fw.Tags, fw.DropletIDs = req.Name, orEmpty(req.Tags), orEmpty(req.DropletIDs)
	fw.InboundRules, fw.OutboundRules = orEmpty(req.InboundRules), orEmpty(req.OutboundRules)
	return nil
}

func (a *Account) checkTagsExist(names []string) *apiError {
	for _, name := range names {
		if !slices.Contains(a.tags, name) {
			return invalid("tag %s does not exist", name)
		}
	}
	return nil
}

func (a *Account) normalizeFirewallRule(protocol string, ports *string, peers *godo.Sources) *apiError {
	switch {
	case !slices.Contains([]string{"tcp", "udp", "icmp"}, protocol):
		return invalid("invalid protocol %q", protocol)
	case protocol == "icmp" || *ports == "all" || *ports == "0":
		*ports = "0"
	case !validPortRange(*ports):
		return invalid("invalid port range %q", *ports)
	}
	if peers == nil {
		return invalid("a rule needs sources or destinations")
	}
	if len(
		peers.Addresses,
	)+len(
		peers.Tags,
	)+len(
		peers.DropletIDs,
	)+len(
		peers.LoadBalancerUIDs,
	)+len(
		peers.KubernetesIDs,
	) > maxRuleSources {
		return invalid("a rule can have at most %d sources or destinations", maxRuleSources)
	}
	for _, address := range peers.Addresses {
		_, notAddr := netip.ParseAddr(address)
		if _, notPrefix := netip.ParsePrefix(address); notAddr != nil && notPrefix != nil {
			return invalid("invalid address %q", address)
		}
	}
	return a.checkTagsExist(peers.Tags)
}

func validPortRange(ports string) bool {
	first, last, isRange := strings.Cut(ports, "-")
	if !isRange {
		last = first
	}
	from, errFrom := strconv.Atoi(first)
	to, errTo := strconv.Atoi(last)
	return errFrom == nil && errTo == nil && validPort(from) && validPort(to) && from <= to
}

func (c *call) listFirewalls() (reply, *apiError) { return list(c, "firewalls", c.firewalls, asIs) }

func (c *call) getFirewall() (reply, *apiError) {
	fw := c.findFirewall(c.req.ResourceID)
	if fw == nil {
		return reply{}, notFound()
	}
	return reply{http.StatusOK, object{"firewall": fw}}, nil
}

func (c *call) createFirewall() (reply, *apiError) {
	var req godo.FirewallRequest
	if err := c.decode(&req); err != nil {
		return reply{}, err
	}
	fw, err := c.addFirewall(req, c.now)
	if err != nil {
		return reply{}, err
	}
	c.req.ResourceID = fw.ID
	return written(http.StatusAccepted, *fw)
}

func (c *call) updateFirewall() (reply, *apiError) {
	fw := c.findFirewall(c.req.ResourceID)
	if fw == nil {
		return reply{}, notFound()
	}
	var req godo.FirewallRequest
	if err := c.decode(&req); err != nil {
		return reply{}, err
	}
	if err := c.setFirewall(fw, req); err != nil {
		return reply{}, err
	}
	return written(http.StatusOK, *fw)
}

func (c *call) deleteFirewall() (reply, *apiError) {
	if !c.removeFirewall(c.req.ResourceID) {
		return reply{}, notFound()
	}
	return noContent()
}
