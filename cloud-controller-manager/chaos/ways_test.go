package chaos

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// This file moves Pods and Nodes, and checks that no write takes away the last way
// to a Pod that serves. The checks use none of the controller's logic.

// pods has the state of a Service's Pod on each Droplet that has one.
type pods map[int]podState

type podState int

const (
	starting podState = iota + 1
	terminating
	running
)

func (s podState) serves() bool { return s >= terminating }

func (c *site) setPods(service string, all pods) {
	c.tracef("%s: the Pods of %s are %v", c.name, service, all)
	fill := func(s *discoveryv1.EndpointSlice) {
		s.Endpoints = nil
		for droplet, state := range all {
			s.Endpoints = append(
				s.Endpoints,
				discoveryv1.Endpoint{NodeName: new(nodeName(droplet)), Conditions: discoveryv1.EndpointConditions{
					Ready: new(state == running), Serving: new(state.serves()), Terminating: new(state == terminating),
				}},
			)
		}
	}
	if s := c.slice(service); s != nil {
		c.must(kubesim.Edit(c.kube, s, fill))
		return
	}
	s := &discoveryv1.EndpointSlice{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace,
			Name:      service,
			Labels:    map[string]string{discoveryv1.LabelServiceName: service},
		},
	}
	fill(s)
	c.must(c.kube.Create(s))
}

func (c *site) slice(service string) *discoveryv1.EndpointSlice {
	return kubesim.Get[*discoveryv1.EndpointSlice](c.kube, namespace, service)
}

func podsIn(s *discoveryv1.EndpointSlice) pods {
	all := pods{}
	if s == nil {
		return all
	}
	for _, e := range s.Endpoints {
		switch droplet := dropletOf(nodeRef(*e.NodeName)); {
		case *e.Conditions.Ready:
			all[droplet] = running
		case *e.Conditions.Serving:
			all[droplet] = terminating
		default:
			all[droplet] = starting
		}
	}
	return all
}

func nodeRef(name string) *corev1.Node {
	return &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func (c *site) editNode(droplet int, edit func(*corev1.Node)) {
	c.must(kubesim.Edit(c.kube, nodeRef(nodeName(droplet)), edit))
}

func reportsReady(status corev1.ConditionStatus, message string) func(*corev1.Node) {
	return func(node *corev1.Node) {
		node.Status.Conditions = []corev1.NodeCondition{
			{Type: corev1.NodeReady, Status: status, Message: message, LastTransitionTime: metav1.Now()},
		}
	}
}

func ready(node *corev1.Node) { reportsReady(corev1.ConditionTrue, "")(node) }

// shutDown reports a graceful shutdown as the kubelet does, in a list with its other errors.
func shutDown(node *corev1.Node) {
	reportsReady(corev1.ConditionFalse, "[container runtime is down, node is shutting down]")(node)
}

// terminate adds the label that Karpenter gives a Node before it drains it.
func terminate(node *corev1.Node) {
	metav1.SetMetaDataLabel(&node.ObjectMeta, corev1.LabelNodeExcludeBalancers, "karpenter")
}

func notReady(node *corev1.Node) { node.Status.Conditions[0].Status = corev1.ConditionFalse }

func isReady(node *corev1.Node) bool {
	return node != nil && len(node.Status.Conditions) > 0 && node.Status.Conditions[0].Status == corev1.ConditionTrue
}

func isExcluded(node *corev1.Node) bool {
	return node.Labels[corev1.LabelNodeExcludeBalancers] == "true"
}

func cordon(node *corev1.Node) { node.Spec.Unschedulable = true }

func scaleDown(node *corev1.Node) {
	node.Spec.Taints = []corev1.Taint{{Key: "ToBeDeletedByClusterAutoscaler", Effect: corev1.TaintEffectNoSchedule}}
}

func disrupt(node *corev1.Node) {
	node.Spec.Taints = []corev1.Taint{{Key: "karpenter.sh/disrupted", Effect: corev1.TaintEffectNoSchedule}}
}

func reprieve(node *corev1.Node) { node.Spec.Taints, node.Spec.Unschedulable = nil, false }

func local(svc *corev1.Service) {
	svc.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
}

func clusterWide(svc *corev1.Service) {
	svc.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyCluster
}

func isLocal(svc *corev1.Service) bool {
	return svc.Spec.ExternalTrafficPolicy == corev1.ServiceExternalTrafficPolicyLocal
}

func draining() edit { return set(annotation.DrainCordoned.Key, "true") }

// trafficChurn has dice of its own, so that its moves shift no other.
type trafficChurn struct{ dice *rand.Rand }

// newTrafficChurn gives every Service a Pod before it exists, on a Node that may come to leave.
func newTrafficChurn(w *world, seed uint64) trafficChurn {
	ch := trafficChurn{rand.New(rand.NewPCG(seed, 7))}
	for _, c := range w.clusters {
		c.addNode()
		for _, name := range serviceNames() {
			c.setPods(name, pods{pick(ch.dice, c.backends()[1:]...): running})
		}
	}
	return ch
}

func (ch trafficChurn) anyPolicy() edit {
	both := func(svc *corev1.Service) {
		local(svc)
		draining()(svc)
	}
	return pick(ch.dice, local, local, both, both, clusterWide, draining(), unset(annotation.DrainCordoned.Key))
}

// move leaves the first Node Ready and staying, so that there is always a backend.
func (ch trafficChurn) move(c *site) {
	name, nodes := pick(ch.dice, serviceNames()...), c.nodes()
	droplet := dropletOf(pick(ch.dice, nodes...))
	switch roll := ch.dice.IntN(100); {
	case roll < 15:
		all := podsIn(c.slice(name))
		all[droplet] = pick(ch.dice, starting, terminating, running, running)
		c.setPods(name, all)
	case roll < 19:
		c.setPods(name, pods{droplet: running})
	case roll < 22:
		c.tracef("%s: Droplet %d is booting", c.name, c.addNode(notReady).ID)
	case roll < 28:
		_ = kubesim.Edit(c.kube, serviceRef(name), ch.anyPolicy()) // there may be no such Service
	case roll < 60 && droplet != dropletOf(nodes[0]):
		c.editNode(droplet, func(node *corev1.Node) {
			pick(ch.dice, scaleDown, disrupt, cordon, cordon, reprieve, reprieve, ready)(node)
			c.tracef(
				"%s: %s: Ready=%t cordoned=%t taints=%d",
				c.name,
				node.Name,
				isReady(node),
				node.Spec.Unschedulable,
				len(node.Spec.Taints),
			)
		})
	}
}

// ways is what each Node and each Service's Pods have been, and until when. A Node that is gone is nil.
type ways struct {
	nodes map[int][]dated[*corev1.Node]
	pods  map[string][]dated[pods]
}

func succeed[K comparable, T any](all map[K][]dated[T], key K, value T) map[K][]dated[T] {
	if all == nil {
		all = map[K][]dated[T]{}
	}
	if n := len(all[key]); n > 0 {
		all[key][n-1].until = time.Now()
	}
	all[key] = append(all[key], dated[T]{value: value})
	return all
}

func (w *ways) note(change kubesim.Change) {
	if was, is, ok := changeOf[*corev1.Node](change); ok && is == nil {
		w.nodes = succeed(w.nodes, dropletOf(was), nil)
	} else if ok {
		w.nodes = succeed(w.nodes, dropletOf(is), is)
	}
	if s, ok := change.New.(*discoveryv1.EndpointSlice); ok {
		w.pods = succeed(w.pods, s.Name, podsIn(s))
	}
}

// always reports whether something holds of every value that a controller may believe in.
func always[T any](all []dated[T], holds func(T) bool) bool {
	return len(all) > 0 && !slices.ContainsFunc(recent(all), func(v T) bool { return !holds(v) })
}

// couldRelieve reports whether a Droplet may seem to have a ready Pod, and first had one long enough ago to have passed its checks.
func (w *ways) couldRelieve(service string, droplet int, check *godo.HealthCheck) bool {
	var since time.Time
	for _, version := range w.pods[service] {
		if version.value[droplet] == running {
			break
		}
		since = version.until
	}
	return time.Since(since) >= writeDelay+time.Duration(check.CheckIntervalSeconds*check.HealthyThreshold)*time.Second &&
		!always(w.pods[service], func(all pods) bool { return all[droplet] != running })
}

// checkLastWay looks at the writes that can take backends from a Service: an update, and taking a tag off.
func (c *site) checkLastWay(r dosim.Request) {
	if lb, exists := c.cloud.LB(r.ResourceID); exists && r.Method == http.MethodPut {
		request := c.requestOf(r)
		left := request.DropletIDs
		for id := range c.past.droplets {
			if droplet, _ := c.cloud.Droplet(id); slices.Contains(droplet.Tags, request.Tag) {
				left = append(left, id)
			}
		}
		c.checkBackendsLeft(r, lb, left)
	}
	if r.Method != http.MethodDelete {
		return
	}
	var untagged godo.UntagResourcesRequest
	_ = json.Unmarshal(r.Body, &untagged) // deleting the tag has no body, and takes it off all
	for _, lb := range c.cloud.LBs() {
		if lb.Tag != "" && strings.Contains(r.Path, lb.Tag) {
			c.checkBackendsLeft(r, lb, slices.DeleteFunc(slices.Clone(lb.DropletIDs), func(id int) bool {
				return len(untagged.Resources) == 0 ||
					slices.ContainsFunc(untagged.Resources, func(res godo.Resource) bool { return res.ID == strconv.Itoa(id) })
			}))
		}
	}
}

func (c *site) checkBackendsLeft(r dosim.Request, lb godo.LoadBalancer, left []int) {
	holder, w := c.past.holders[lb.ID], &c.past.ways
	if holder == nil || c.past.keptBy(lb.ID) != nil {
		return
	}
	name, versions := holder.Spec.Service.Name, c.past.versions[holder.Spec.Service.UID]
	if !always(versions, func(svc *corev1.Service) bool {
		return wantsLB(svc) && !isDisowned(svc) && valueOf(svc, annotation.NodeSelector.Key) == ""
	}) {
		return
	}
	for id := range sets.New(lb.DropletIDs...).Delete(left...) {
		works := always(w.nodes[id], func(node *corev1.Node) bool {
			return isReady(node) && !isExcluded(node)
		})
		if !works || !always(w.pods[name], func(all pods) bool { return all[id].serves() }) {
			continue
		}
		if !slices.ContainsFunc(left, func(other int) bool {
			if always(versions, isLocal) {
				return w.couldRelieve(name, other, lb.HealthCheck)
			}
			return slices.ContainsFunc(recent(w.nodes[other]), isReady)
		}) {
			c.failf("%s took away Droplet %d, the last way to a Pod of %s, and left %v: %v", c.name, id, name, left, r)
		}
	}
}

// podsAreExcluded reports whether a Local Service has Pods that serve, and all on excluded Nodes.
func (c *site) podsAreExcluded(svc *corev1.Service) bool {
	excluded := false
	for id, state := range podsIn(c.slice(svc.Name)) {
		if node := kubesim.Get[*corev1.Node](c.kube, "", nodeName(id)); state.serves() {
			if excluded = node != nil && isExcluded(node); !excluded {
				return false
			}
		}
	}
	return excluded && isLocal(svc)
}

// backendsSettled checks a Service's backends once nothing has changed for a while, in a cluster with a Ready Node that stays.
func (c *site) backendsSettled(svc *corev1.Service, backends []int) error {
	got, all := sets.New(backends...), podsIn(c.slice(svc.Name))
	unready := 0 // cordoned Nodes that are out in any case
	staying, leaving, cordoned := sets.New[int](), sets.New[int](), sets.New[int]()
	for _, id := range c.backends() {
		switch node := kubesim.Get[*corev1.Node](c.kube, "", nodeName(id)); {
		case len(node.Spec.Taints) > 0 || node.DeletionTimestamp != nil:
			leaving.Insert(id)
		case node.Spec.Unschedulable && valueOf(svc, annotation.DrainCordoned.Key) == "true":
			if cordoned.Insert(id); !isReady(node) && !got.Has(id) {
				unready++
			}
		case !isReady(node) && !got.Has(id):
		default:
			staying.Insert(id)
		}
	}
	hasReadyPod := func(ids sets.Set[int]) bool {
		return slices.ContainsFunc(ids.UnsortedList(), func(id int) bool { return all[id] == running })
	}
	// needed are the Nodes that a Local Service may still depend on.
	needed := sets.New[int]()
	for id := range leaving.Union(cordoned) {
		if isLocal(svc) && all[id].serves() && !hasReadyPod(staying) {
			needed.Insert(id)
		}
	}
	// A cordoned Node whose Droplet is gone counts against the limit for as long as the Node exists.
	destroyed := 0
	for _, node := range c.nodes() {
		if _, exists := c.cloud.Droplet(dropletOf(node)); !exists && node.Spec.Unschedulable {
			destroyed++
		}
	}
	drained, mayDrain := len(cordoned.Difference(got)), min(len(cordoned), (len(staying)+len(cordoned))/2)
	switch {
	case !got.IsSuperset(staying), !staying.Union(cordoned).Union(needed).IsSuperset(got):
	case !got.IsSuperset(needed) && !hasReadyPod(cordoned.Intersection(got)):
	case drained > max(mayDrain, unready),
		drained+destroyed+len(needed.Intersection(cordoned).Intersection(got)) < mayDrain:
	default:
		return nil
	}
	return fmt.Errorf(
		"has the backends %v, though %v are staying, %v cordoned and %v needed for their Pods",
		backends,
		sets.List(staying),
		sets.List(cordoned),
		sets.List(needed),
	)
}
