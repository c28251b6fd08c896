package chaos

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// The checks in this file hold the promise that no write lets more people in than was plainly asked.

const (
	office, branch = "cidr:192.0.2.0/24", "cidr:198.51.100.0/24"

	misspeltAllow   annotation.Key = annotation.Prefix + "allow-rule"
	misspeltNetwork annotation.Key = annotation.Prefix + "netwrok"
)

// isPlain reports whether a Service says who may connect beyond doubt, and a load balancer on that network can do it.
func isPlain(svc *corev1.Service, network string) bool {
	allow, stated := svc.Annotations[string(annotation.KeyAllowRules)]
	asked := valueOf(svc, annotation.Network.Key)
	if hasBlankShared(svc) && network != "INTERNAL" {
		return false
	}
	return (allow != "" || !stated && valueOf(svc, misspeltAllow) == "") &&
		valueOf(svc, annotation.KeySizeUnit) != "two" &&
		(network == "INTERNAL" || asked == "EXTERNAL" || asked == "" && valueOf(svc, misspeltNetwork) == "")
}

func hasBlankShared(svc *corev1.Service) bool {
	value, stated := svc.Annotations[string(annotation.KeyShared)]
	return stated && value == ""
}

// allowListOf is empty for everyone.
func allowListOf(svc *corev1.Service) []string {
	return append(
		strings.FieldsFunc(valueOf(svc, annotation.KeyAllowRules), func(r rune) bool { return r == ',' }),
		svc.Spec.LoadBalancerSourceRanges...)
}

// within compares lists whose ranges do not overlap, as those of these tests do not.
func within(allow, limit []string) bool {
	bare := func(list []string) []string {
		return strings.Fields(strings.ReplaceAll(strings.Join(list, " "), "cidr:", ""))
	}
	return len(limit) == 0 || len(allow) > 0 && sets.New(bare(limit)...).HasAll(bare(allow)...)
}

func (c *site) requestOf(r dosim.Request) (request godo.LoadBalancerRequest) {
	if err := json.Unmarshal(r.Body, &request); err != nil {
		c.failf("%s sent an unreadable request: %v", c.name, err)
	}
	return request
}

func (c *site) checkCreateAccess(r dosim.Request) {
	request := c.requestOf(r)
	for _, versions := range c.past.versions {
		if slices.ContainsFunc(recent(versions), func(svc *corev1.Service) bool {
			// Without a name of its own, a Service may be getting the successor of a lost load balancer.
			name := valueOf(svc, annotation.KeyName)
			isReplacement := strings.Contains(request.Name, "-next-") && valueOf(svc, annotation.ReplacementOverlap.Key) != ""
			return (name == request.Name || name == "" || isReplacement) && wantsLB(svc) && isPlain(svc, request.Network) &&
				within(request.Firewall.Allow, allowListOf(svc))
		}) {
			return
		}
	}
	c.failf("%s created a load balancer that nobody plainly asked for: %s", c.name, r.Body)
}

func (c *site) checkUpdateAccess(r dosim.Request, service types.UID, states []godo.LoadBalancer) {
	if len(states) == 0 || r.Method != http.MethodPut {
		return
	}
	request := c.requestOf(r)
	plain := slices.DeleteFunc(recent(c.past.versions[service]), func(svc *corev1.Service) bool {
		return !isPlain(svc, states[0].Network)
	})
	if f := request.Firewall; f != nil &&
		!slices.ContainsFunc(states, func(lb godo.LoadBalancer) bool { return within(f.Allow, lb.Firewall.Allow) }) &&
		!slices.ContainsFunc(plain, func(svc *corev1.Service) bool { return within(f.Allow, allowListOf(svc)) }) {
		c.failf("%s let in clients that nobody plainly asked for: %s", c.name, r.Body)
	}
	for _, rule := range request.ForwardingRules {
		had := func(lb godo.LoadBalancer) bool {
			return slices.ContainsFunc(lb.ForwardingRules, func(o godo.ForwardingRule) bool {
				return o.EntryPort == rule.EntryPort
			})
		}
		asks := func(svc *corev1.Service) bool {
			return slices.ContainsFunc(svc.Spec.Ports, func(p corev1.ServicePort) bool {
				return int(p.Port) == rule.EntryPort
			})
		}
		if !slices.ContainsFunc(states, had) && !slices.ContainsFunc(plain, asks) {
			c.failf("%s opened port %d, which nobody plainly asked for: %s", c.name, rule.EntryPort, r.Body)
		}
	}
}
