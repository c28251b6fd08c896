package chaos

import (
	"cmp"
	"maps"
	"slices"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// The pools are small, so that names collide: within a cluster, between the two, and with strangers.
func serviceNames() []string { return []string{"web", "api", "db", "mail"} }

func lbNames() []string {
	return []string{"theirs", "lookalike", "red", "green", "blue", "Blue", "gold"}
}

func (ch *churn) editService(c *site) {
	name := pick(ch.dice, serviceNames()...)
	svc := c.service(name)
	switch roll := ch.dice.IntN(100); {
	case svc == nil:
		ch.createService(c, name)
	case roll < 16:
		c.remove(name)
	case roll < 20: // by force, and perhaps back at once
		c.remove(name)
		// It has gone already if it had no finalizer.
		_ = kubesim.Edit(c.kube, svc, func(svc *corev1.Service) { svc.Finalizers = nil })
		if ch.dice.IntN(2) == 0 {
			ch.createService(c, name)
		}
	default:
		edit := ch.anyEdit(c, svc)
		// The controller may have let it go since it was read.
		_ = kubesim.Edit(c.kube, svc, func(svc *corev1.Service) { edit(svc) })
	}
}

func (ch *churn) createService(c *site, name string) {
	edits := []edit{set(annotation.KeyType, pick(ch.dice, "REGIONAL", "REGIONAL_NETWORK"))}
	if ch.dice.IntN(3) > 0 {
		edits = append(edits, named(pick(ch.dice, lbNames()...)))
	}
	if ch.dice.IntN(4) == 0 {
		edits = append(edits, retained())
	}
	if ch.dice.IntN(6) == 0 {
		edits = append(edits, set(annotation.KeyID, ch.anyID()))
	}
	if ch.dice.IntN(3) == 0 {
		edits = append(edits, ch.anyGuard())
	}
	c.create(name, append(edits, ch.traffic.anyPolicy())...)
}

func (ch *churn) anyEdit(c *site, svc *corev1.Service) edit {
	switch roll := ch.dice.IntN(100); {
	case svc.Spec.Type != corev1.ServiceTypeLoadBalancer && roll < 70:
		return c.exposed
	case isDisowned(svc) && roll < 50:
		return unset(annotation.KeyDisown)
	case roll >= 80:
		return ch.anyGuard()
	}
	name, number, id := named(
		pick(ch.dice, lbNames()...),
	), port(
		pick[int32](ch.dice, 80, 81, 8080),
	), set(
		annotation.KeyID,
		ch.anyID(),
	)
	return pick(
		ch.dice,
		name,
		name,
		name,
		unset(annotation.KeyName),
		number,
		number,
		clusterIP,
		clusterIP,
		id,
		unset(annotation.KeyID),
		retained(),
		set(annotation.KeyDeletionPolicy, "delete"),
		set(annotation.KeyDisown, "true"),
	)
}

// anyGuard says who may connect, or makes a slip in that, or mends all slips.
func (ch *churn) anyGuard() edit {
	allow := annotation.KeyAllowRules
	mend := func(svc *corev1.Service) {
		maps.DeleteFunc(svc.Annotations, func(key, value string) bool {
			return value == "" ||
				slices.Contains(
					[]annotation.Key{misspeltAllow, misspeltNetwork, annotation.Network.Key, annotation.KeySizeUnit},
					annotation.Key(key),
				)
		})
	}
	misspell := func(svc *corev1.Service) {
		unset(allow)(svc)
		set(misspeltAllow, office)(svc)
	}
	return pick(
		ch.dice,
		set(allow, office),
		set(allow, office),
		set(allow, office+","+branch),
		set(allow, branch),
		unset(allow),
		set(allow, ""),
		misspell,
		set(
			misspeltNetwork,
			"INTERNAL",
		),
		set(annotation.Network.Key, "INTERNAL"),
		set(annotation.KeySizeUnit, "two"),
		mend,
		mend,
		mend,
	)
}

// copyService restores a Service in the other cluster, before or after its binding, or without it.
func (ch *churn) copyService(from *site) {
	to, name, order := ch.clusters[1-slices.Index(ch.clusters, from)], pick(ch.dice, serviceNames()...), ch.dice.IntN(3)
	svc, b := from.service(name), from.binding(name)
	if !wantsLB(svc) || to.service(name) != nil || b == nil || len(b.Spec.Intents) > 0 || b.Spec.DisplacedID != "" ||
		to.accountsFor(b.Spec.LoadBalancerID) {
		return
	}
	ch.tracef("user: copied %s from %s", name, from.name)
	if order == 0 {
		to.restoreBinding(b)
	}
	to.restoreService(svc)
	if order == 1 {
		to.restoreBinding(b)
	}
}

// grantAny grants a waiting Service what it asks for, if a cluster made that.
func (ch *churn) grantAny(c *site) {
	for _, svc := range c.services() {
		id := cmp.Or(valueOf(svc, annotation.KeyID), c.lb(svc.Name).ID)
		if wantsLB(svc) && condition(svc, report.ConditionSynced).Reason == string(report.OwnershipConflict) &&
			ch.makerOf(id) != nil {
			c.grant(svc.Name, id)
			return
		}
	}
}

// anyID is that of any cluster's load balancer, of a stranger's, or of none.
func (ch *churn) anyID() string {
	ids := slices.Clone(ch.strangers)
	for _, lb := range ch.cloud.LBs() {
		if ch.makerOf(lb.ID) != nil {
			ids = append(ids, lb.ID)
		}
	}
	return ids[int(ch.dice.Float64()*float64(len(ids)))] // one roll, however many there are
}

// editNodes leaves the first Node alone, or replaces them all, so that there is always a backend.
func (ch *churn) editNodes(c *site) {
	if ch.dice.IntN(4) == 0 && !ch.isCoveted(c) {
		ch.tracef("console: replaced every Node of %s", c.name)
		c.replaceNodes()
		return
	}
	others := c.nodes()[1:]
	if len(others) == 0 || ch.dice.IntN(3) == 0 {
		c.addNode()
		return
	}
	switch node := pick(ch.dice, others...); ch.dice.IntN(4) {
	case 0:
		ch.tracef("console: destroyed the Droplet of %s", node.Name)
		ch.cloud.DestroyDroplet(dropletOf(node))
	case 1:
		ch.cloud.DestroyDroplet(dropletOf(node))
		ch.must(c.kube.Delete(node))
	case 2:
		ch.must(c.kube.Delete(node))
	default:
		ch.must(kubesim.Edit(c.kube, node, func(node *corev1.Node) {
			if len(node.Labels) > 0 {
				node.Labels = nil
			} else {
				metav1.SetMetaDataLabel(&node.ObjectMeta, corev1.LabelNodeExcludeBalancers, "true")
			}
		}))
	}
}

// isCoveted reports whether another cluster has an unanswered create, of which a load balancer of this one might be the exact twin once it had no Droplets.
func (ch *churn) isCoveted(c *site) bool {
	return slices.ContainsFunc(ch.clusters, func(other *site) bool {
		return other != c && len(other.intendedNames()) > 0
	})
}

// squat has a stranger give up its name, and take another for an empty load balancer: if it can, that of an unanswered create.
func (ch *churn) squat(c *site) {
	ch.cloud.DeleteLB(ch.squatter)
	request := godo.LoadBalancerRequest{Name: pick(ch.dice, lbNames()...), Type: "REGIONAL_NETWORK"}
	if names := c.intendedNames(); len(names) > 0 {
		request.Name = names[0]
	}
	if lb, err := ch.cloud.CreateLB(request); err == nil { // or the name is taken
		ch.tracef("console: a stranger created %s (%s)", lb.Name, lb.ID)
		ch.squatter = lb.ID
	}
}

// intendedNames are the names of unanswered creates, but for default names, which are nobody else's to choose.
func (c *site) intendedNames() []string {
	var names []string
	for _, b := range c.bindings() {
		for _, intent := range b.Spec.Intents {
			if slices.Contains(lbNames(), intent.Name) {
				names = append(names, intent.Name)
			}
		}
	}
	return names
}

func (ch *churn) useConsole(c *site) {
	switch lb, deletes := c.lb(pick(ch.dice, serviceNames()...)), ch.dice.IntN(2) == 0; {
	case lb.ID == "":
	case deletes:
		ch.tracef("console: deleted %s", lb.ID)
		ch.lately(lb.ID)
		ch.cloud.DeleteLB(lb.ID)
	case !slices.Contains(ch.edited, lb.ID):
		ch.tracef("console: edited %s", lb.ID)
		ch.edited = append(ch.edited, lb.ID)
		ch.lately(lb.ID)
		ch.cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) {
			lb.ForwardingRules = []godo.ForwardingRule{
				{EntryProtocol: "tcp", EntryPort: 22, TargetProtocol: "tcp", TargetPort: 22},
			}
		})
	}
}
