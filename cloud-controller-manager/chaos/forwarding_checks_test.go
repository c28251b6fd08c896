package chaos

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// This file checks the invariant about forwarding for retained and orphaned load balancers. While one has the cluster's
// Droplets, each rule leads to a port that its Service has now, and it admits nobody whom that Service keeps out.

func removesDroplets(r dosim.Request) bool {
	return r.Method == http.MethodDelete && strings.HasSuffix(r.Path, "/droplets")
}

func isOfOtherClass(svc *corev1.Service) bool {
	return ptr.Deref(svc.Spec.LoadBalancerClass, "") == otherClass
}

// isKeptFor reports whether the load balancer of a released binding may go on forwarding to a Service.
func isKeptFor(b *binding.Binding, svc *corev1.Service) bool {
	if !isShared(b) {
		return svc.UID == b.Spec.Service.UID
	}
	for _, holder := range b.Spec.Holders {
		if holder.Service == svc.Namespace+"/"+svc.Name {
			return true
		}
	}
	return false
}

// checkKeptWrite allows four writes to a retained or orphaned load balancer: one takes the cluster's Droplets off, one
// swaps a tag for its members, one narrows it, and one frees its name. It needs the past locked.
func (c *site) checkKeptWrite(r dosim.Request, b *binding.Binding, states []godo.LoadBalancer) error {
	if r.Method != http.MethodPut && !removesDroplets(r) {
		return errors.New("that is neither parking nor narrowing")
	}
	if len(states) == 0 {
		return nil // it is long gone
	}
	for uid, shown := range c.past.shown {
		since, shows := shown[states[0].IP]
		if shows && time.Since(since) > staleness && isOfOtherClass(c.past.latest(uid)) {
			return fmt.Errorf("the Service %.8s of another class shows its address", uid)
		}
	}
	reachesUs := func(lb godo.LoadBalancer) bool {
		return len(lb.DropletIDs) == 0 || c.past.droplets.HasAny(lb.DropletIDs...)
	}
	if !slices.ContainsFunc(states, reachesUs) {
		return errors.New("another cluster has taken it")
	}

	request := c.requestOf(r)
	foreign := func(ids []int) sets.Set[int] { return sets.New(ids...).Difference(c.past.droplets) }
	if removesDroplets(r) {
		removed := sets.List(foreign(request.DropletIDs))
		return expect(len(removed) == 0, "it removes the foreign Droplets %v", removed)
	}
	for _, lb := range states {
		if onlyRenames(request, lb) {
			return nil
		}
		keepsTag := request.Tag != "" && request.Tag == lb.Tag
		keepsForeignDroplets := request.Tag == "" && foreign(lb.DropletIDs).Equal(foreign(request.DropletIDs))
		swapsTag := lb.Tag != "" && keepsForeignDroplets && keepsSettings(request, lb)
		if swapsTag || (keepsTag || keepsForeignDroplets) && narrows(request, lb) && c.leadsToItsServices(request, b) {
			return nil
		}
	}
	return fmt.Errorf("it does more than narrow it, or swap a tag for its members (%s)", r.Body)
}

// leadsToItsServices reports whether each rule leads to a port that a Service of a released binding has had lately.
func (c *site) leadsToItsServices(request godo.LoadBalancerRequest, b *binding.Binding) bool {
	var services []*corev1.Service
	for _, versions := range c.past.versions {
		services = append(services, recent(versions)...)
	}
	services = slices.DeleteFunc(services, func(svc *corev1.Service) bool { return !isKeptFor(b, svc) })
	// A load balancer that is still published is never parked, so its last rule may have to lead nowhere instead.
	// On a network load balancer it keeps its port, on which kube-proxy no longer accepts anything.
	isClosed := func(rule godo.ForwardingRule) bool {
		isLastOfNetworkLB := request.Type == networkType && len(request.ForwardingRules) == 1
		return b.Spec.Released == "" && (rule.TargetPort == discardPort || isLastOfNetworkLB)
	}
	return len(slices.DeleteFunc(strayRules(request.ForwardingRules, services), isClosed)) == 0
}

// strayRules returns the rules that lead to none of some Services.
func strayRules(rules []godo.ForwardingRule, services []*corev1.Service) []godo.ForwardingRule {
	return slices.DeleteFunc(slices.Clone(rules), func(rule godo.ForwardingRule) bool {
		return slices.ContainsFunc(services, func(svc *corev1.Service) bool { return isFor(rule, svc) })
	})
}

// narrows reports whether a request opens no port, lets in nobody new, and keeps the other settings.
func narrows(r godo.LoadBalancerRequest, lb godo.LoadBalancer) bool {
	for _, rule := range r.ForwardingRules {
		wasOpen := slices.ContainsFunc(lb.ForwardingRules, func(old godo.ForwardingRule) bool {
			return old.EntryPort == rule.EntryPort && old.EntryProtocol == rule.EntryProtocol
		})
		if !wasOpen {
			return false
		}
	}
	admitsNobodyNew := r.Firewall == nil ||
		within(r.Firewall.Allow, lb.Firewall.Allow) && sets.New(r.Firewall.Deny...).HasAll(lb.Firewall.Deny...)
	return admitsNobodyNew && keepsOptions(r, lb)
}

// keepsSettings compares what an update resets if it is left out, and what decides access and cost if it is not.
func keepsSettings(r godo.LoadBalancerRequest, lb godo.LoadBalancer) bool {
	same := func(a, b []string) bool { return sets.New(a...).Equal(sets.New(b...)) }
	keepsRules := sets.New(r.ForwardingRules...).Equal(sets.New(lb.ForwardingRules...))
	keepsCheck := r.HealthCheck != nil &&
		r.HealthCheck.Port == lb.HealthCheck.Port && r.HealthCheck.Protocol == lb.HealthCheck.Protocol
	keepsLists := r.Firewall == nil ||
		same(r.Firewall.Allow, lb.Firewall.Allow) && same(r.Firewall.Deny, lb.Firewall.Deny)
	return keepsRules && keepsCheck && keepsLists && keepsOptions(r, lb)
}

// keepsOptions compares the settings that do not follow a Service's ports or lists.
func keepsOptions(r godo.LoadBalancerRequest, lb godo.LoadBalancer) bool {
	return r.Name == lb.Name && r.HealthCheck != nil && cmp.Or(r.SizeUnit, lb.SizeUnit) == lb.SizeUnit &&
		r.EnableProxyProtocol == lb.EnableProxyProtocol &&
		r.RedirectHttpToHttps == lb.RedirectHttpToHttps &&
		r.EnableBackendKeepalive == lb.EnableBackendKeepalive
}

// keptLBsAreSafe says which retained or orphaned load balancers are yet to be narrowed or parked.
func (w *world) keptLBsAreSafe() error {
	var errs []error
	for _, c := range w.clusters {
		for _, b := range c.bindings() {
			lb, _ := c.cloud.LB(b.Spec.LoadBalancerID)
			if b.Spec.Released == "" || !sets.New(c.backends()...).HasAny(lb.DropletIDs...) {
				continue
			}
			if err := c.keptLBIsSafe(b, lb); err != nil {
				errs = append(errs, fmt.Errorf("%s: the load balancer of %s is not parked, and %w", c.name, b.Name, err))
			}
		}
	}
	return errors.Join(errs...)
}

func (c *site) keptLBIsSafe(b *binding.Binding, lb godo.LoadBalancer) error {
	shownBy := slices.DeleteFunc(c.services(), func(svc *corev1.Service) bool {
		return !slices.Contains(addressesOf(svc), lb.IP)
	})
	if slices.ContainsFunc(shownBy, isOfOtherClass) {
		return nil
	}
	if lb.Type == "REGIONAL_NETWORK" && len(shownBy) == 0 {
		return errors.New("no Service shows its address")
	}
	services := slices.DeleteFunc(c.services(), func(svc *corev1.Service) bool { return !isKeptFor(b, svc) })
	if stray := strayRules(lb.ForwardingRules, services); len(stray) > 0 {
		return fmt.Errorf("its rules %v lead to no port of its Service", stray)
	}
	if isShared(b) {
		return nil // its members state no lists
	}
	for _, svc := range services {
		present := c.presentLB(svc)
		if present.Network == "INTERNAL" && lb.Network != "INTERNAL" {
			return errors.New("it is public, while its Service is internal")
		}
		limits := [][]string{allowListOf(svc), cmp.Or(present.Firewall, &godo.LBFirewall{}).Allow}
		for _, limit := range limits {
			if !within(lb.Firewall.Allow, limit) {
				return fmt.Errorf("it allows %v, while its Service allows only %v", lb.Firewall.Allow, limit)
			}
		}
	}
	return nil
}

// presentLB is the load balancer, shared or not, whose address a Service publishes. Its ID is empty if there is none.
func (c *site) presentLB(svc *corev1.Service) godo.LoadBalancer {
	for _, lb := range []godo.LoadBalancer{c.sharedLB(valueOf(svc, annotation.KeyShared)), c.lb(svc.Name)} {
		if slices.Contains(addressesOf(svc), lb.IP) {
			return lb
		}
	}
	return godo.LoadBalancer{}
}

// discardPort is where Mooring points a rule that must lead nowhere, since the API wants at least one rule.
const discardPort = 9
