package lbspec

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
	// maxSources is how many entries its allow and deny lists can have together.
	maxSources = 500
)

// exceeds reports whether a count is over a limit. One that the live load balancer is over already does not hold for it.
func exceeds(count, live, limit int) bool { return count > limit && live <= limit }

// HTTP3Rules returns the rules whose clients speak HTTP/3.
func HTTP3Rules(rules []model.Rule) []model.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r model.Rule) bool { return r.EntryProtocol != model.HTTP3 })
}

// limitRules refuses a Service's rules if no load balancer can have them.
func (b *builder) limitRules(rules []model.Rule) {
	var live []model.Rule
	if b.Live != nil {
		live = b.Live.Rules
	}
	if exceeds(len(rules), len(live), MaxRules) {
		b.field(annotation.Invalid, fieldPorts, fmt.Sprint(len(b.Service.Spec.Ports), " ports"), fmt.Sprintf(
			"needs %d forwarding rules, and DigitalOcean allows a load balancer at most %d; move some ports to another Service",
			len(rules),
			MaxRules,
		))
	}
	if count := len(HTTP3Rules(rules)); exceeds(count, len(HTTP3Rules(live)), MaxHTTP3Rules) {
		b.invalid(
			annotation.Protocol.Key,
			"makes %d HTTP/3 rules, and DigitalOcean allows a load balancer only one; use another protocol here, and name one port in %s",
			count,
			annotation.HTTP3Port.Key,
		)
	}
}

// limitSources refuses lists that are too long together, and blames the longer of those that the Service states.
func (b *builder) limitSources(inForce model.Firewall) {
	lists := b.Spec.Firewall
	if !exceeds(len(lists.Allow)+len(lists.Deny), len(inForce.Allow)+len(inForce.Deny), maxSources) {
		return
	}
	key, list := b.allowKey(), b.Stated.Allow
	if len(b.Stated.Deny) > len(list) {
		key, list = annotation.DenyRules.Key, b.Stated.Deny
	}
	detail := fmt.Sprintf(
		"makes %d allow and deny entries, and DigitalOcean allows a load balancer at most %d; list fewer and wider ranges",
		len(lists.Allow)+len(lists.Deny),
		maxSources,
	)
	if key == fieldSourceRanges {
		b.field(annotation.Invalid, key, strings.Join(b.Service.Spec.LoadBalancerSourceRanges, ","), detail)
	} else if len(list) > 0 {
		b.invalid(key, "%s", detail)
	}
}
