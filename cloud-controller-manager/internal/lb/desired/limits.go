package desired

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// DigitalOcean's documented limits for one load balancer.
const (
	// MaxRules is how many forwarding rules it can have, and MaxHTTP3Rules how many of those may speak HTTP/3.
	MaxRules      = 40
	MaxHTTP3Rules = 1
	// maxSources is how many entries its allow-list can have. Its deny list can have as many again.
	maxSources = 500
)

// exceeds reports whether a count is over a limit.
// If the live load balancer is over that limit already, DigitalOcean has evidently raised it, and it does not count.
func exceeds(count, live, limit int) bool { return count > limit && live <= limit }

// HTTP3Rules returns the rules whose clients speak HTTP/3.
func HTTP3Rules(rules []model.Rule) []model.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r model.Rule) bool { return r.EntryProtocol != model.HTTP3 })
}

// limitRules refuses a Service's rules if no load balancer can have them.
func (b *builder) limitRules(rules []model.Rule) {
	live := b.liveSpec().Rules
	if exceeds(len(rules), len(live), MaxRules) {
		b.field(annotation.Invalid, fieldPorts, fmt.Sprint(len(b.Owner.Spec.Ports), " ports"), fmt.Sprintf(
			"needs %d forwarding rules, and DigitalOcean allows a load balancer at most %d; "+
				"move some ports to another Service", len(rules), MaxRules))
	}
	count := len(HTTP3Rules(rules))
	if exceeds(count, len(HTTP3Rules(live)), MaxHTTP3Rules) {
		b.invalid(annotation.Protocol.Key,
			"makes %d HTTP/3 rules, and DigitalOcean allows a load balancer only one; "+
				"use another protocol here, and name one port in %s", count, annotation.HTTP3Port.Key)
	}
}

// limitSources refuses each list that the Service states and that is too long.
func (b *builder) limitSources(inForce model.Firewall) {
	b.limitList(b.allowKey(), "allow", b.Stated.Allow, inForce.Allow)
	b.limitList(annotation.DenyRules.Key, "deny", b.Stated.Deny, inForce.Deny)
}

func (b *builder) limitList(key annotation.Key, kind string, stated, inForce []string) {
	if !exceeds(len(stated), len(inForce), maxSources) {
		return
	}
	detail := fmt.Sprintf(
		"makes %d %s entries, and DigitalOcean allows a load balancer at most %d; list fewer and wider ranges",
		len(stated), kind, maxSources)
	if key == fieldSourceRanges {
		b.field(annotation.Invalid, key, strings.Join(b.Owner.Spec.LoadBalancerSourceRanges, ","), detail)
		return
	}
	b.invalid(key, "%s", detail)
}
