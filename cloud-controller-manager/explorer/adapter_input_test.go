package explorer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/certificate"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// This file turns the world into the engine's input, as controller/loadbalancer/claim.go does with its caches.

// The plain values that the rest of the package shares with the product.
type (
	loadBalancer = model.LoadBalancer
	lbSpec       = model.Spec
	lbID         = model.LBID
	rule         = model.Rule
	dropletID    = model.DropletID
	sharedUse    = v1alpha1.SharedUse
)

const region, vpc = "nyc3", "vpc-1"

// controller is what Mooring stores and remembers in one cluster.
type controller struct {
	bindings *ownership.Index
	history  ownership.Past

	// A restart loses the rest.
	claims    map[string]*claimState
	inventory *model.Account
	backoff   engine.AccountBackoff
	// leftAt is when each Droplet of the history was first seen not to be a Node.
	leftAt map[dropletID]time.Time
}

type claimState struct {
	key       key
	memory    engine.Memory
	standings map[claim.Key]claim.Standing
	// began is zero between reconciles, and wakeAt is zero unless the claim has asked to be woken.
	began, wakeAt time.Time
	// served is the last Service that the claim has worked on.
	served uid
	// While the watch is behind, fetched is the owner as the API server last gave it, and gone one that it no longer had.
	fetched *owner
	gone    uid
}

func newController() controller {
	return controller{bindings: ownership.NewIndex(), inventory: &model.Account{}}
}

func (c *controller) restart() {
	*c = controller{bindings: c.bindings, history: c.history, inventory: &model.Account{}}
}

// stored returns what outlasts a restart.
func (c *controller) stored() []any { return []any{c.bindings.All(), c.history} }

// holding is a row of kubectl get lbb.
type holding struct {
	owner key
	uid   uid
	// kept is set if the phase is Retained or Orphaned.
	kept bool
	// inOverlap is set for the previous load balancer of a Service that has a replacement-overlap.
	inOverlap bool
	// heir is the owner that the load balancer is being handed to.
	heir uid
}

// holder returns the binding that holds a load balancer in a cluster, if there is one.
func (w *world) holder(c cluster, id lbID) (holding, bool) {
	b := w.controllers[c].bindings.Holder(id, "")
	if b == nil {
		return holding{}, false
	}
	return holding{
		owner: keyOf(c, claim.KeyIn(b)), uid: uid(b.Spec.Service.UID),
		kept: b.Phase() != v1alpha1.Bound, inOverlap: b.Spec.Overlap != nil, heir: uid(b.Spec.Heir),
	}, true
}

func keyOf(c cluster, k claim.Key) key { return key{c, k.Namespace, k.Name} }

func (k key) inProduct() claim.Key {
	if k.isShared() {
		return claim.SharedKey(k.name)
	}
	return claim.ServiceKey(k.namespace, k.name)
}

func claimName(k key) string { return k.inProduct().BindingName() }

// claimNames gives each owner and binding of a cluster a claim, and returns the names of all claims.
func (w *world) claimNames(c cluster) []string {
	ctl := &w.controllers[c]
	add := func(name string, k key) {
		if ctl.claims[name] == nil {
			ctl.claims = with(ctl.claims, name, &claimState{key: k})
		}
	}
	for _, o := range w.cachedOwners() {
		if o.cluster == c {
			add(claimName(o.key), o.key)
		}
	}
	for _, b := range ctl.bindings.All() {
		add(b.Name, keyOf(c, claim.KeyIn(b)))
	}
	return slices.Sorted(maps.Keys(ctl.claims))
}

// subject returns the newest version of an owner that its controller knows, or nil.
func (w *world) subject(k key) *owner {
	o := find(w.cachedOwners(), k)
	c := w.controllers[k.cluster].claims[claimName(k)]
	if c == nil {
		return o
	}
	if c.fetched != nil && (o == nil || c.fetched.version > o.version) {
		o = c.fetched
	}
	if o == nil || o.uid == c.gone {
		return nil
	}
	return o
}

// input builds the engine's input for a claim.
func (w *world) input(name string, c *claimState) engine.Input {
	ctl := &w.controllers[c.key.cluster]
	var concerned *claim.Owner
	if o := w.subject(c.key); o != nil && name == claimName(c.key) {
		if (claim.Filter{}).Concerns(o.read(), ctl.bindings.Get(name), c.served == o.uid) {
			concerned = o.read()
		}
	}
	return engine.Input{
		Snapshot: w.caches(c.key.cluster).Take(name, concerned, w.now),
		Memory:   c.memory, Backoff: ctl.backoff, Began: c.began,
	}
}

// knownOwners are the owners of one cluster, as its controller knows them.
type knownOwners struct {
	*world
	in cluster
}

func (k knownOwners) Get(key claim.Key) *claim.Owner {
	if o := k.subject(keyOf(k.in, key)); o != nil {
		return o.read()
	}
	return nil
}

func (k knownOwners) Mentioning(mention claim.Mention) []claim.Key {
	var keys []claim.Key
	for _, o := range k.cachedOwners() {
		if o.cluster == k.in && slices.Contains(o.parse().mentions, mention) {
			keys = append(keys, o.inProduct())
		}
	}
	return keys
}

// caches returns a controller's view of the world.
func (w *world) caches(c cluster) snapshot.Caches {
	ctl, nodes := &w.controllers[c], w.nodeList(c)
	policy := snapshot.Policy{
		Annotate:     true,
		Adoption:     ownership.AdoptIdle,
		Drift:        drift.Repair,
		ResyncPeriod: resyncPeriod,
	}
	if w.reportsDrift {
		policy.Drift = drift.Report
	}
	return snapshot.Caches{
		Policy:   policy,
		Cluster:  desired.Cluster{Name: c.String(), Region: region, VPC: vpc},
		Nodes:    nodes,
		LBs:      ctl.inventory,
		Bindings: ctl.bindings,
		Past:     ctl.history,
		Owners:   knownOwners{w, c},
		Secrets:  certificate.Secrets{Namespaces: []string{"*"}},
		SecretState: func(types.NamespacedName) certificate.Secret {
			return certificate.Secret{Upload: certificateName(w.renewals)}
		},
		Pods: func(name types.NamespacedName) *desired.Pods {
			hosts := sets.New[string]()
			if o := w.owner(keyOf(c, claim.FromQualified(name))); o != nil && !o.noPods {
				hosts.Insert(nodes.Candidates[0].Name)
			}
			return &desired.Pods{Ready: hosts, Serving: hosts}
		},
		LBTagging: func(model.LBID) snapshot.LBTagging { return snapshot.LBTagging{Done: true} },
		Standing: func(shared, member claim.Key) claim.Standing {
			if whole := ctl.claims[shared.BindingName()]; whole != nil {
				return whole.standings[member]
			}
			return claim.Standing{}
		},
	}
}

func (w *world) nodeList(c cluster) *desired.Nodes {
	ids := w.droplets(c)
	nodes := &desired.Nodes{Droplets: sets.New(ids...), Candidates: make([]*desired.Node, len(ids))}
	for i, id := range ids {
		number := strconv.Itoa(int(id))
		nodes.Generation += 1 << id // any number will do that differs when the Nodes do
		nodes.Candidates[i] = &desired.Node{Name: "node-" + number, Ready: true, WasReady: true, Droplet: model.Droplet{
			ID: id, Region: region, VPC: vpc, PrivateIPv4: "10.0.0." + number, PublicIPv4: "192.0.2." + number,
		}}
	}
	return nodes
}

// certificateName is the name, and the ID, of the Secret's upload after some renewals.
func certificateName(renewals int) string { return "certificate-" + strconv.Itoa(renewals) }

// parsedOwner is one version of an owner as the product reads it. It is filled in when it is first needed.
type parsedOwner struct {
	owner    *claim.Owner
	mentions []claim.Mention
	memo     claim.Memo
}

// successor is for the owner's next version. The receiver may be nil.
func (p *parsedOwner) successor() *parsedOwner {
	if p == nil {
		return &parsedOwner{}
	}
	return &parsedOwner{memo: p.memo}
}

func (o *owner) read() *claim.Owner { return o.parse().owner }

func (o *owner) parse() *parsedOwner {
	p := o.parsed
	if p.owner != nil {
		return p
	}
	if o.isShared() {
		p.owner = claim.Filter{}.Read(o.asSharedLoadBalancer(), &p.memo)
	} else {
		p.owner = claim.Filter{}.Read(o.asService(), &p.memo)
	}
	p.mentions = p.owner.Mentions()
	return p
}

func (o *owner) metadata(finalizer string) metav1.ObjectMeta {
	meta := metav1.ObjectMeta{
		Namespace:         o.namespace,
		Name:              o.name,
		UID:               types.UID(o.uid),
		ResourceVersion:   strconv.Itoa(o.version),
		CreationTimestamp: metav1.NewTime(o.created),
	}
	if o.finalizer {
		meta.Finalizers = []string{finalizer}
	}
	if o.deleting {
		meta.DeletionTimestamp = new(metav1.NewTime(o.created))
	}
	return meta
}

func (o *owner) asService() *corev1.Service {
	svc := &corev1.Service{ObjectMeta: o.metadata(claim.Filter{}.Finalizer()), Status: o.status}
	svc.Annotations = map[string]string{}
	for short, value := range o.settings {
		if short == "id" {
			svc.Annotations[string(annotation.KeyID)] = value
		} else {
			svc.Annotations[annotation.Prefix+short] = value
		}
	}
	if o.typedID {
		svc.Annotations[corev1.LastAppliedConfigAnnotation] = fmt.Sprintf("{%q:%q}", annotation.KeyID, o.settings["id"])
	}

	svc.Spec.Type = corev1.ServiceTypeLoadBalancer
	svc.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyCluster
	if o.local {
		svc.Spec.ExternalTrafficPolicy, svc.Spec.HealthCheckNodePort = corev1.ServiceExternalTrafficPolicyLocal, 32000
	}
	for _, p := range o.ports {
		svc.Spec.Ports = append(svc.Spec.Ports, corev1.ServicePort{
			Protocol: corev1.ProtocolTCP, Port: int32(p.number), NodePort: int32(p.nodePort),
		})
	}
	return svc
}

func (o *owner) asSharedLoadBalancer() *v1alpha1.SharedLoadBalancer {
	object := &v1alpha1.SharedLoadBalancer{ObjectMeta: o.metadata(claim.SharedFinalizer)}
	object.Generation = int64(o.generation)
	object.Spec = v1alpha1.SharedSpec{
		AllowedNamespaces: []string{"*"},
		Settings:          v1alpha1.Settings(without(o.settings, "id")),
		LoadBalancerID:    o.settings["id"],
	}
	if source := o.healthSource; source != (key{}) {
		object.Spec.HealthSource = source.namespace + "/" + source.name
	}
	object.Status = v1alpha1.SharedStatus{Conditions: o.status.Conditions, SharedUse: o.use}
	for _, ingress := range o.status.LoadBalancer.Ingress {
		object.Status.Addresses = append(object.Status.Addresses, ingress.IP)
	}
	return object
}
