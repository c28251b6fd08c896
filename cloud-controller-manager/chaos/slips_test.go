package chaos

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// This file has the churn's moves of an unlucky operator, which aim at the seven invariants.
// An edit's error is ignored where the object may not exist, or may have gone since it was read.

const (
	// mistypedEdge names no SharedLoadBalancer.
	mistypedEdge = "egde"
	// twin is the Service that is a copy of another in the same namespace.
	twin = "twin"
)

// unluckyChurn has dice of its own, so that its moves shift no other.
type unluckyChurn struct {
	*world
	seed uint64
	dice *rand.Rand
	// retired has the Droplet that each cluster has given up for the other, and when.
	retired map[*site]dated[int]
}

func newUnluckyChurn(w *world, seed uint64) *unluckyChurn {
	return &unluckyChurn{world: w, seed: seed, dice: rand.New(rand.NewPCG(seed, 9)), retired: map[*site]dated[int]{}}
}

func (u *unluckyChurn) move(c *site) {
	u.finishMovingWorker(c)
	if u.dice.IntN(3) > 0 {
		return
	}
	pick(u.dice,
		u.copyService, u.askByName, u.slipInShared, u.slipInShared, u.editObject, u.editObject,
		u.replaceObject, u.changePorts, u.changePorts, u.retireWorker, u.refuseField, u.replaceLB, u.replaceLB,
	)(c)
}

// copyService copies a Service with its annotations, the ID among them, or deletes the copy.
func (u *unluckyChurn) copyService(c *site) {
	original := c.service(pick(u.dice, serviceNames()...))
	if c.service(twin) != nil {
		_ = c.kube.Delete(serviceRef(twin))
	} else if original != nil {
		c.create(twin, func(svc *corev1.Service) { svc.Annotations = maps.Clone(original.Annotations) })
	}
}

// askByName has a Service ask for another's load balancer, or stop asking.
func (u *unluckyChurn) askByName(c *site) {
	asker, name := pick(u.dice, serviceNames()...), c.lb(pick(u.dice, serviceNames()...)).Name
	_ = kubesim.Edit(c.kube, serviceRef(asker), func(svc *corev1.Service) {
		if valueOf(svc, annotation.KeyAdoptByName) != "" {
			unset(annotation.KeyAdoptByName)(svc)
		} else if slices.Contains(lbNames(), name) {
			named(name)(svc)
			set(annotation.KeyAdoptByName, "true")(svc)
		}
	})
}

// slipInShared blanks or mistypes a member's annotation.
func (u *unluckyChurn) slipInShared(c *site) {
	value := pick(u.dice, "", mistypedEdge)
	_ = kubesim.Edit(c.kube, serviceRef(pick(u.dice, memberNames()...)), func(svc *corev1.Service) {
		if isMemberOf(svc, edge) {
			set(annotation.KeyShared, value)(svc)
		}
	})
}

// editObject changes who may connect to the shared load balancer, its PROXY protocol or its deletion policy.
func (u *unluckyChurn) editObject(c *site) {
	without := func(key string) specEdit { return func(spec *v1alpha1.SharedSpec) { delete(spec.Settings, key) } }
	c.editSharedIfAny(pick(u.dice,
		setting("allow-rules", office), setting("allow-rules", office+","+branch), without("allow-rules"),
		setting("enable-proxy-protocol", "true"), setting("enable-proxy-protocol", "false"),
		setting("deletion-policy", "delete"),
	))
}

// replaceObject deletes the SharedLoadBalancer, perhaps by force, or creates it again.
func (u *unluckyChurn) replaceObject(c *site) {
	object, byForce := c.object(edge), u.dice.IntN(2) == 0
	if object == nil {
		shareAnyhow(c, u.dice, u.seed)
		return
	}
	_ = c.kube.Delete(object)
	if byForce {
		_ = kubesim.Edit(c.kube, object, func(object *v1alpha1.SharedLoadBalancer) { object.Finalizers = nil })
	}
}

// changePorts gives a Service a second port, or drops that and gives its node port to another Service at once.
func (u *unluckyChurn) changePorts(c *site) {
	names := slices.Concat(serviceNames(), memberNames())
	addPort := func(nodePort int32) {
		i := u.dice.IntN(len(names))
		_ = kubesim.Edit(c.kube, serviceRef(names[i]), func(svc *corev1.Service) {
			if len(svc.Spec.Ports) == 1 {
				morePorts(int32(9000 + i))(svc)
				svc.Spec.Ports[1].NodePort = nodePort
			}
		})
	}
	for _, name := range names {
		if svc := c.service(name); svc != nil && len(svc.Spec.Ports) > 1 && u.dice.IntN(2) == 0 {
			_ = kubesim.Edit(c.kube, svc, firstPortOnly)
			addPort(svc.Spec.Ports[1].NodePort)
			return
		}
	}
	addPort(0)
}

// replaceLB asks for a load balancer of the other type, or stops asking for replacements.
func (u *unluckyChurn) replaceLB(c *site) {
	overlap := pick(u.dice, "0s", "5s", "20s", "")
	_ = kubesim.Edit(c.kube, serviceRef(pick(u.dice, serviceNames()...)), func(svc *corev1.Service) {
		switch {
		case overlap == "":
			unset(annotation.ReplacementOverlap.Key)(svc)
		case valueOf(svc, annotation.KeyType) == "REGIONAL":
			replacedBy("REGIONAL_NETWORK", overlap)(svc)
		default:
			replacedBy("REGIONAL", overlap)(svc)
		}
	})
}

// retireWorker begins to move a Droplet to the other cluster. It leaves the first Node, so that there is a backend.
func (u *unluckyChurn) retireWorker(c *site) {
	nodes := c.nodes()
	if _, isMoving := u.retired[c]; isMoving || len(nodes) < 2 {
		return
	}
	node := pick(u.dice, nodes[1:]...)
	c.must(c.kube.Delete(node))
	u.retired[c] = dated[int]{dropletOf(node), time.Now()}
}

// finishMovingWorker has the Droplet join the other cluster once the first has forgotten it, as the docs ask.
func (u *unluckyChurn) finishMovingWorker(from *site) {
	retired, isMoving := u.retired[from]
	if !isMoving || time.Since(retired.until) <= staleness {
		return
	}
	droplet, exists := u.cloud.Droplet(retired.value)
	isBackend := slices.ContainsFunc(u.cloud.LBs(), func(lb godo.LoadBalancer) bool {
		return slices.Contains(lb.DropletIDs, droplet.ID)
	})
	history := from.history()
	isRemembered := history == nil || strings.Contains(history.Data["droplets"], strconv.Itoa(droplet.ID))
	if !exists || isBackend || isRemembered || len(droplet.Tags) > 0 {
		return
	}
	delete(u.retired, from)
	from.past.Lock()
	from.past.droplets.Delete(droplet.ID)
	from.past.Unlock()

	to := u.clusters[1-slices.Index(u.clusters, from)]
	if droplet.ID < dropletOf(to.nodes()[0]) {
		return // it would become the first Node, which other moves rely on to stay as it is
	}
	u.tracef("user: moved Droplet %d to %s", droplet.ID, to.name)
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: nodeName(droplet.ID)},
		Spec:       corev1.NodeSpec{ProviderID: droplet.ProviderID()},
	}
	ready(node)
	u.must(to.kube.Create(node))
}

// refuseField has the API refuse a value for a while.
func (u *unluckyChurn) refuseField(*site) {
	text := pick(u.dice, office, `"entry_port":81`, `"entry_port":900`, `"enable_proxy_protocol":true`)
	u.tracef("fault: writes with %s are refused for 20 s", text)
	time.AfterFunc(20*time.Second, u.refuseWritesWith(text).Remove)
}
