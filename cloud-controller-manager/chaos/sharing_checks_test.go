package chaos

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// This file has the invariants of shared load balancers, and what holds of them once all has settled.

func isShared(b *binding.Binding) bool { return b.Spec.Service.Namespace == v1alpha1.SharedNamespace }

func isMemberOf(svc *corev1.Service, object string) bool {
	return wantsLB(svc) && valueOf(svc, annotation.KeyShared) == object
}

// isFor reports whether a rule leads to a Service. A network load balancer knows no node ports.
func isFor(rule godo.ForwardingRule, svc *corev1.Service) bool {
	return slices.ContainsFunc(svc.Spec.Ports, func(p corev1.ServicePort) bool {
		return rule.EntryPort == int(p.Port) && (rule.EntryProtocol == "udp") == (p.Protocol == corev1.ProtocolUDP) &&
			(rule.TargetPort == int(p.NodePort) || rule.TargetPort == rule.EntryPort)
	})
}

// hasJoined needs the past locked.
func (c *site) hasJoined(uid types.UID) bool {
	return slices.ContainsFunc(c.past.versions[uid], func(d dated[*corev1.Service]) bool {
		return valueOf(d.value, annotation.KeyShared) != ""
	})
}

// mayShutOut reports whether a controller may believe that a SharedLoadBalancer admits no Service of these tests.
func (p *past) mayShutOut(object string) bool {
	return !always(p.objects[object], func(o *v1alpha1.SharedLoadBalancer) bool { return o.Spec.Allows(namespace) })
}

// checkSharing allows no port two holders, and no member to go ahead of its rules.
func (c *site) checkSharing(change kubesim.Change) {
	if object, ok := change.New.(*v1alpha1.SharedLoadBalancer); ok {
		c.past.objects = succeed(c.past.objects, object.Name, object)
	}
	if b, ok := change.New.(*binding.Binding); ok {
		holders := map[string]string{}
		for _, holder := range b.Spec.Holders {
			for _, port := range holder.Ports {
				if other := holders[port]; other != "" {
					c.failf("port %s of %s has two holders: %s and %s", port, b.Name, other, holder.Service)
				}
				holders[port] = holder.Service
			}
		}
	}
	was, is, _ := changeOf[*corev1.Service](change)
	if was == nil || !change.ByClient || len(was.Finalizers) == 0 || is != nil && len(is.Finalizers) > 0 {
		return
	}
	for id, holder := range c.past.holders {
		lb, _ := c.cloud.LB(id)
		if !isShared(holder) || !c.past.droplets.HasAny(lb.DropletIDs...) {
			continue
		}
		for _, rule := range lb.ForwardingRules {
			if rule.TargetPort != rule.EntryPort &&
				slices.ContainsFunc(c.past.versions[was.UID], func(d dated[*corev1.Service]) bool {
					return isFor(rule, d.value)
				}) {
				c.failf("%s let %s go, and %s still has the rule %v", c.name, was.Name, lb.Name, rule)
			}
		}
	}
}

// mayHavePortsOn reports whether a Service is a member of a SharedLoadBalancer, or has not been served elsewhere since.
func mayHavePortsOn(svc *corev1.Service, object string, lb godo.LoadBalancer) bool {
	return isMemberOf(svc, object) || wantsLB(svc) && slices.Contains(addressesOf(svc), lb.IP)
}

// checkSharedWrite allows no rule without a member on a load balancer that has backends, and no deletion under a member.
func (c *site) checkSharedWrite(r dosim.Request, holder *binding.Binding) {
	object := holder.Spec.Service.Name
	lb, _ := c.cloud.LB(r.ResourceID)
	var everyone, members []*corev1.Service
	for uid, versions := range c.past.versions {
		for _, version := range versions {
			everyone = append(everyone, version.value)
		}
		for _, svc := range recent(versions) {
			if mayHavePortsOn(svc, object, lb) {
				members = append(members, svc)
			}
		}
		_, shows := c.past.shown[uid][lb.IP]
		isAdmitted := isMemberOf(c.past.latest(uid), object) && !c.past.mayShutOut(object)
		if shows && isAdmitted && r.Method == http.MethodDelete && !removesDroplets(r) {
			c.failf("%s deleted %s, which has a member: %v", c.name, lb.Name, r)
		}
	}
	if r.Method != http.MethodPut {
		return
	}
	request := c.requestOf(r)
	if parks := request.Tag == "" && lb.Tag != "" && keepsSettings(request, lb); parks {
		return
	}
	var consoleRules []godo.ForwardingRule
	if c.env["LB_DRIFT_POLICY"] == "report" {
		consoleRules = strayRules(lb.ForwardingRules, everyone)
	}
	for _, rule := range strayRules(request.ForwardingRules, members) {
		if !slices.Contains(consoleRules, rule) {
			c.failf("%s gave %s the rule %v, which has no member", c.name, request.Name, rule)
		}
	}
}

func (c *site) sharingSettled() error {
	var errs []error
	for _, object := range kubesim.List[*v1alpha1.SharedLoadBalancer](c.kube) {
		if err := c.objectSettled(object); err != nil {
			errs = append(errs, fmt.Errorf("%s: SharedLoadBalancer %s %w", c.name, object.Name, err))
		}
	}
	return errors.Join(errs...)
}

func (c *site) objectSettled(object *v1alpha1.SharedLoadBalancer) error {
	members := slices.DeleteFunc(c.services(), func(svc *corev1.Service) bool {
		return !isMemberOf(svc, object.Name) || !object.Spec.Allows(svc.Namespace)
	})
	lb, synced := c.sharedLB(object.Name), meta.FindStatusCondition(object.Status.Conditions, report.ConditionSynced)
	keepers := slices.DeleteFunc(c.services(), func(svc *corev1.Service) bool {
		return !c.hasSlipped(svc) || !slices.Contains(addressesOf(svc), lb.IP) || !object.Spec.Allows(svc.Namespace)
	})
	served := slices.Concat(members, keepers)
	switch {
	case synced == nil || synced.ObservedGeneration != object.Generation || object.Status.Members != len(members):
		return fmt.Errorf(
			"has %d members in generation %d, and the status %+v",
			len(members),
			object.Generation,
			object.Status,
		)
	case len(members) == 0 && object.DeletionTimestamp != nil:
		return errors.New("has no member, and is still being deleted")
	case len(served) == 0:
		return expect(!c.reaches(lb), "has no member, and has the backends %v", lb.DropletIDs)
	case !c.reaches(lb):
		return nil // memberSettled asks why
	}
	if stray := strayRules(lb.ForwardingRules, served); len(stray) > 0 {
		return fmt.Errorf("has the rules %v, which have no member", stray)
	}
	if left := c.formerHolders(object.Name, served); len(left) > 0 {
		return fmt.Errorf("keeps the ports of %v on record, which are no members", left)
	}
	return expect(
		c.backendsSettled(&corev1.Service{}, lb.DropletIDs) == nil && slices.Contains(object.Status.Addresses, lb.IP) &&
			object.Status.Rules == len(lb.ForwardingRules),
		"has the status %+v for %v",
		object.Status,
		lb,
	)
}

// formerHolders returns the Services that hold ports of a SharedLoadBalancer, and are not among those that it serves.
// A holder that no longer exists may stay on record for a while, in case a restore brings it back.
func (c *site) formerHolders(object string, served []*corev1.Service) (left []string) {
	for _, svc := range c.services() {
		isServed := slices.ContainsFunc(served, func(other *corev1.Service) bool { return other.UID == svc.UID })
		if !isServed && ownership.HolderIn(c.sharedBinding(object), claim.KeyOf(svc)) != nil {
			left = append(left, svc.Name)
		}
	}
	return left
}

// hasSlipped reports whether a Service's shared annotation is blank, or names no object.
func (c *site) hasSlipped(svc *corev1.Service) bool {
	name := valueOf(svc, annotation.KeyShared)
	return wantsLB(svc) && (hasBlankShared(svc) || name != "" && c.object(name) == nil)
}

// slipSettled checks that such a Service is told, and publishes the shared address exactly while it has a port there.
func (c *site) slipSettled(svc *corev1.Service) error {
	lb := c.sharedLB(edge)
	forwarded, published := c.forwardsTo(edge, svc), slices.Contains(addressesOf(svc), lb.IP)
	// An empty value cannot make a load balancer that is internal already more reachable.
	isHarmless := hasBlankShared(svc) && c.lb(svc.Name).Network == "INTERNAL"
	// An object that goes just after it has opened a port leaves nobody to publish the address.
	isUnannounced := forwarded && c.object(edge) == nil
	return errors.Join(
		expect(isHarmless || condition(svc, report.ConditionSynced).Status == "False", "names no object, and is synced"),
		expect(
			forwarded == published || isUnannounced,
			"publishes %v, while edge at %q has the backends %v and the rules %v",
			addressesOf(svc),
			lb.IP,
			lb.DropletIDs,
			lb.ForwardingRules,
		),
	)
}

// forwardsTo reports whether the load balancer of a SharedLoadBalancer has a port for a Service.
func (c *site) forwardsTo(object string, svc *corev1.Service) bool {
	lb := c.sharedLB(object)
	if !c.reaches(lb) {
		return false
	}
	b := c.sharedBinding(object)
	return slices.ContainsFunc(lb.ForwardingRules, func(rule godo.ForwardingRule) bool {
		// The rules of a network load balancer do not show which of two Services with one port has it.
		isAnothers := b != nil && rule.EntryProtocol != "udp" && holderOnRecord(b, rule.EntryPort) != svc.Name
		return isFor(rule, svc) && !isAnothers
	})
}

// holderOnRecord returns the name of the Service that a binding has for a TCP port.
func holderOnRecord(b *binding.Binding, port int) string {
	for _, holder := range b.Spec.Holders {
		if slices.Contains(holder.Ports, fmt.Sprint(port, "/tcp")) {
			return path.Base(holder.Service)
		}
	}
	return ""
}

// memberSettled checks that a member is served, or that what it complains of is true.
func (c *site) memberSettled(svc *corev1.Service) error {
	name, reason := valueOf(svc, annotation.KeyShared), report.Reason(condition(svc, report.ConditionSynced).Reason)
	object, lb := c.object(name), c.sharedLB(name)
	forwarded := c.forwardsTo(name, svc)
	rival := slices.ContainsFunc(c.services(), func(other *corev1.Service) bool {
		mine, theirs := svc.Spec.Ports[0], other.Spec.Ports[0]
		return other.UID != svc.UID && mayHavePortsOn(other, name, lb) && mine.Port == theirs.Port &&
			mine.Protocol == corev1.ProtocolTCP &&
			c.holderOf(fmt.Sprint(mine.Port, "/tcp")) == other.Name
	})
	// A member holds a port by its name, even while its settings are invalid.
	if b := c.sharedBinding(name); b != nil {
		holder := c.service(holderOnRecord(b, int(svc.Spec.Ports[0].Port)))
		isInvalid := holder != nil && valueOf(holder, annotation.KeyHostname) == notAName
		rival = rival || isInvalid && isMemberOf(holder, name) && holder.Spec.Ports[0].Port == svc.Spec.Ports[0].Port
	}
	// A young binding keeps the ports of a Service that is not there, as a restore may be yet to bring it.
	if b := c.sharedBinding(name); b != nil && time.Since(b.CreationTimestamp.Time) < 10*time.Minute {
		holder := holderOnRecord(b, int(svc.Spec.Ports[0].Port))
		rival = rival || holder != "" && c.service(holder) == nil && reason == report.SharingRefused
	}
	settings := object.Spec.Settings
	sendsProxyHeader := cmp.Or(lb.Type, settings["type"]) == "REGIONAL" &&
		(settings["enable-proxy-protocol"] == "true" || lb.EnableProxyProtocol)
	publishes := slices.Contains(addressesOf(svc), lb.IP)
	isTaken := len(c.ownersOf(lb.ID)) > 1 && !c.reaches(lb)
	switch {
	case valueOf(svc, annotation.KeyHostname) == notAName:
		return expect(condition(svc, report.ConditionSynced).Status == "False", "is invalid, and synced")
	case isTaken && (reason == report.OwnershipConflict || reason == report.SharingRefused):
		return expect(
			!slices.Contains(addressesOf(svc), lb.IP),
			"publishes the address of a load balancer that another cluster has taken",
		)
	case lb.ID == "" && reason == report.NameConflict:
		return expect(c.nameIsTaken(cmp.Or(settings["name"], name)), "waits for a name that is free")
	case isLocal(svc) && object.Spec.Allows(svc.Namespace) && object.Spec.HealthSource == "":
		return expect(reason == report.InvalidConfiguration, "is Local without a health source, and says %s", reason)
	case !object.Spec.Allows(svc.Namespace):
		return expect(reason == report.SharingRefused && !publishes,
			"is not allowed, says %s and publishes %v", reason, addressesOf(svc))
	case sendsProxyHeader && valueOf(svc, annotation.ProxyProtocol.Key) != "true":
		return errors.Join(
			expect(
				strings.Contains(condition(svc, report.ConditionSynced).Message, "PROXY"),
				"is not told of PROXY protocol",
			),
			expect(forwarded == publishes, "publishes %v, and the rules are %v", addressesOf(svc), lb.ForwardingRules),
		)
	case rival:
		keepsOtherPorts := lb.Type == "REGIONAL" && len(svc.Spec.Ports) > 1
		return expect(reason == report.SharingRefused && publishes == keepsOtherPorts,
			"has no right to its port, says %s and publishes %v", reason, addressesOf(svc))
	}
	return expect(
		forwarded && slices.Contains(addressesOf(svc), lb.IP) && condition(svc, report.ConditionReady).Status == "True" &&
			condition(svc, report.ConditionSynced).Status == "True",
		"publishes %v and says %s, and its load balancer at %q has the rules %v",
		addressesOf(svc),
		reason,
		lb.IP,
		lb.ForwardingRules,
	)
}

// holderOf returns the name of the Service that the status of edge shows for a port.
func (c *site) holderOf(port string) string {
	if object := c.object(edge); object != nil {
		for _, holder := range object.Status.Holders {
			if slices.Contains(holder.Ports, port) {
				return path.Base(holder.Service)
			}
		}
	}
	return ""
}
