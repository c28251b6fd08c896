package chaos

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	cloudprovider "k8s.io/cloud-provider"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// settled says what is leaked, dead or stuck, if anything. Like the invariants, it uses none of the controller's logic.
func (w *world) settled() error {
	var errs []error
	for _, c := range w.clusters {
		if c.gone {
			continue
		}
		for _, svc := range c.services() {
			if err := c.serviceSettled(svc); err != nil {
				errs = append(
					errs,
					fmt.Errorf("%s: Service %s %w (%s)", c.name, svc.Name, err, condition(svc, report.ConditionSynced).Message),
				)
			}
		}
		errs = append(errs, c.sharingSettled())
		for _, b := range c.bindings() {
			if err := c.bindingSettled(b); err != nil {
				errs = append(errs, fmt.Errorf("%s: binding %s %w", c.name, b.Name, err))
			}
		}
	}
	for _, lb := range w.cloud.LBs() {
		if c := w.makerOf(lb.ID); c != nil && !c.accountsFor(lb.ID) {
			errs = append(errs, fmt.Errorf("%s: load balancer %s (%s) is leaked", c.name, lb.Name, lb.ID))
		}
	}
	return errors.Join(errs...)
}

func (c *site) accountsFor(id string) bool {
	c.past.Lock()
	defer c.past.Unlock()
	return c.past.holders[id] != nil || c.past.displaced[id] != nil || c.past.letGo.Has(id)
}

func (c *site) bindingSettled(b *binding.Binding) error {
	svc, uid := c.service(b.Spec.Service.Name), b.Spec.Service.UID
	holdsTwoLBs := b.Spec.DisplacedID != "" && (svc == nil || !c.isHeldUpInAMove(svc))
	c.past.Lock()
	defer c.past.Unlock()
	switch {
	case len(b.Spec.Intents) > 0 || holdsTwoLBs || b.Status.Phase != b.Phase():
		return errors.New("has unfinished business")
	case isShared(b) || b.Spec.Released == v1alpha1.Orphaned && c.hasJoined(uid):
		return nil // sharingSettled has it
	case b.Spec.Released == v1alpha1.Retained:
		madeForIt := c.past.madeFor[b.Spec.LoadBalancerID] == uid && !c.past.disowned.Has(uid)
		wasAskedFor := c.past.asked.Has(b.Spec.LoadBalancerID) || c.past.askedNames.Has(b.Status.Name)
		return expect(
			c.past.retained.Has(uid) || !madeForIt || wasAskedFor ||
				b.Spec.Adopted && c.past.released.Has(b.Spec.LoadBalancerID),
			"is retained, though it was made for a Service that did not ask",
		)
	case b.Spec.Released == v1alpha1.Orphaned:
		return expect(
			c.past.stripped.Has(uid) || strings.HasPrefix(b.Name, "lb-") || c.past.restored.Has(uid) ||
				len(c.ownersOf(b.Spec.LoadBalancerID)) > 1,
			"is orphaned, though nobody stripped a finalizer",
		)
	}
	return expect(wantsLB(svc) && svc.UID == uid && !isDisowned(svc), "is %s, without a Service that wants it", b.Phase())
}

func (c *site) serviceSettled(svc *corev1.Service) error {
	switch {
	case svc.DeletionTimestamp != nil:
		return errors.New("is still being deleted")
	case !wantsLB(svc):
		return expect(
			len(svc.Finalizers)+len(svc.Status.Conditions) == 0,
			"has left, and keeps %v and %v",
			svc.Finalizers,
			svc.Status.Conditions,
		)
	case len(svc.Finalizers) != 1:
		return fmt.Errorf("has the finalizers %v", svc.Finalizers)
	case !isReportedOn(svc):
		return errors.New("has conditions from before its last edit")
	case c.hasSlipped(svc):
		return c.slipSettled(svc)
	case valueOf(svc, annotation.KeyShared) != "":
		return c.memberSettled(svc)
	case c.isHeldUpInAMove(svc):
		old, _ := c.cloud.LB(c.binding(svc.Name).Spec.DisplacedID)
		return expect(slices.Contains(addressesOf(svc), old.IP), "cannot switch, and does not publish its old address")
	case isDisowned(svc):
		return c.says(svc.Name, report.Disowned)()
	}
	lb := c.lb(svc.Name)
	if lb.ID == "" || c.binding(svc.Name).Spec.Released != "" || c.binding(svc.Name).Spec.Service.UID != svc.UID {
		return c.waitsForGoodReason(svc)
	}

	synced, name := condition(svc, report.ConditionSynced), valueOf(svc, annotation.KeyName)
	switch {
	case len(c.ownersOf(lb.ID)) > 1 && !c.reaches(lb):
		return errors.Join(
			c.warned(svc.Name, report.OwnershipConflict, "Another cluster")(),
			expect(
				strings.Contains(synced.Message, "Another cluster") && condition(svc, report.ConditionReady).Status == "False",
				"is taken, and is ready or does not say so",
			),
		)
	case lb.Status != "active" || !slices.Contains(addressesOf(svc), lb.IP) || condition(svc, report.ConditionReady).Status != "True":
		return fmt.Errorf("publishes %v, and its load balancer is %s at %q", addressesOf(svc), lb.Status, lb.IP)
	case c.backendsSettled(svc, lb.DropletIDs) != nil:
		return c.backendsSettled(svc, lb.DropletIDs)
	case strings.Contains(synced.Message, "is to be replaced") && synced.Reason == string(report.NameConflict):
		// The load balancer keeps its settings until its replacement can be created.
		return c.nameInMessageIsTaken(synced.Message)
	case !isPlain(svc, lb.Network):
		return expect(synced.Status == "False", "is in doubt, and synced")
	case len(allowListOf(svc)) > 0 && (!within(lb.Firewall.Allow, allowListOf(svc)) || !within(allowListOf(svc), lb.Firewall.Allow)):
		return fmt.Errorf("allows %v, want %v", lb.Firewall.Allow, allowListOf(svc))
	case valueOf(svc, annotation.KeyCertificateSecret) != "":
		return c.secretSettled(svc, lb)
	case len(lb.ForwardingRules) != len(svc.Spec.Ports) || len(strayRules(lb.ForwardingRules, []*corev1.Service{svc})) > 0:
		return fmt.Errorf("has the rules %v, want %v", lb.ForwardingRules, svc.Spec.Ports)
	case name == "" && synced.Reason == string(report.NameConflict) && c.binding(svc.Name).Spec.Replacement != nil:
		// The load balancer that it replaced may still have the name, as when another cluster has taken that one.
		return c.nameInMessageIsTaken(synced.Message)
	case name != "" && lb.Name != name:
		return expect(
			c.nameIsTaken(name) && synced.Status == "False",
			"has a load balancer named %s, though %s is free",
			lb.Name,
			name,
		)
	}
	asksForAnother := valueOf(svc, annotation.KeyID) != "" && valueOf(svc, annotation.KeyID) != lb.ID
	return expect(synced.Status == "True" ||
		synced.Reason == string(report.NodeSkipped) && c.podsAreExcluded(svc) ||
		synced.Reason == string(report.OwnershipConflict) && asksForAnother ||
		synced.Reason == string(report.IneffectiveAnnotation) &&
			(valueOf(svc, annotation.KeyType) != lb.Type || valueOf(svc, annotation.Network.Key) == "EXTERNAL" && lb.Network == "INTERNAL"),
		"has all that it asks for, and says %s", synced.Reason)
}

// waitsForGoodReason checks that what a Service without a load balancer complains of is true.
func (c *site) waitsForGoodReason(svc *corev1.Service) error {
	c.past.Lock()
	keepsAddress := c.past.disowned.Has(svc.UID) // that of the load balancer which it let go
	c.past.Unlock()
	if len(addressesOf(svc)) > 0 && !keepsAddress || condition(svc, report.ConditionReady).Status == "True" {
		return fmt.Errorf("has no load balancer, and is ready or publishes %v", addressesOf(svc))
	}
	reason := report.Reason(condition(svc, report.ConditionSynced).Reason)
	if !isPlain(svc, valueOf(svc, annotation.Network.Key)) &&
		(reason == report.InvalidConfiguration || reason == report.OwnershipConflict) {
		return nil
	}
	switch reason {
	case report.NameConflict:
		var former string // that of a lost load balancer, or the one that a lost replacement was to take over
		if b := c.binding(svc.Name); b != nil {
			former = b.Status.Name
			if b.Spec.Replacement != nil {
				former = cmp.Or(b.Spec.Replacement.Name, former)
			}
		}
		return expect(
			c.nameIsTaken(cmp.Or(valueOf(svc, annotation.KeyName), former, defaultName(svc))),
			"waits for a name that is free",
		)
	case report.OwnershipConflict:
		asked, _ := c.cloud.LB(valueOf(svc, annotation.KeyID))
		own, _ := c.cloud.LBNamed(defaultName(svc))
		if valueOf(svc, annotation.KeyAdoptByName) == "true" {
			own, _ = c.cloud.LBNamed(valueOf(svc, annotation.KeyName))
		}
		return expect(
			slices.ContainsFunc(
				[]godo.LoadBalancer{asked, own, c.lb(svc.Name)},
				func(lb godo.LoadBalancer) bool { return lb.ID != "" && !c.isFree(lb.ID, svc) },
			),
			"waits for a load balancer that is free",
		)
	}
	return errors.New("has no load balancer")
}

func defaultName(svc *corev1.Service) string { return cloudprovider.DefaultLoadBalancerName(svc) }

func (c *site) nameIsTaken(name string) bool {
	return slices.ContainsFunc(c.cloud.LBs(), func(lb godo.LoadBalancer) bool { return strings.EqualFold(lb.Name, name) })
}

// nameInMessageIsTaken checks the first name that a message quotes.
func (c *site) nameInMessageIsTaken(message string) error {
	return expect(c.nameIsTaken(strings.Split(message, `"`)[1]), "waits for a name that is free")
}

// isFree reports whether nothing keeps a Service from adopting a load balancer.
func (c *site) isFree(id string, by *corev1.Service) bool {
	lb, _ := c.cloud.LB(id)
	// A Service that is no longer disowned still has the address, and so the prior claim. So has an older one that asks for the ID.
	servesAnother := slices.ContainsFunc(c.services(), func(svc *corev1.Service) bool {
		return svc.Name != by.Name && !isDisowned(svc) && (slices.Contains(addressesOf(svc), lb.IP) ||
			valueOf(svc, annotation.KeyID) == id && !by.CreationTimestamp.Before(&svc.CreationTimestamp) && c.lb(svc.Name).ID == "")
	})
	tooPublic := valueOf(by, annotation.Network.Key) == "INTERNAL" && lb.Network != "INTERNAL"
	neverElsewhere := c.makerOf(id) == c && len(c.ownersOf(id)) == 1
	// The Droplet of a former Node stops counting as the cluster's once it is only on load balancers that no binding holds.
	hasFormerNode := !sets.New(c.backends()...).HasAll(lb.DropletIDs...) && !c.isHeld(id)
	return (neverElsewhere || c.mayHave(id) && c.reaches(lb)) && !hasFormerNode && !tooPublic && !servesAnother &&
		!slices.ContainsFunc(c.bindings(), func(b *binding.Binding) bool {
			return b.Spec.LoadBalancerID == id && b.Name != v1alpha1.BindingName(by.Namespace, by.Name)
		})
}

func (c *site) isHeld(id string) bool {
	return slices.ContainsFunc(c.bindings(), func(b *binding.Binding) bool { return b.Spec.LoadBalancerID == id })
}

// reaches reports whether a load balancer has a Droplet that is or was one of the cluster's Nodes.
func (c *site) reaches(lb godo.LoadBalancer) bool {
	c.past.Lock()
	defer c.past.Unlock()
	return c.past.droplets.HasAny(lb.DropletIDs...)
}
