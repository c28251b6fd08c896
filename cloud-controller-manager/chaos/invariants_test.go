package chaos

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

// The checks in this file run at every write to either API, in every test. They go by
// what the simulators hold and by what the test did, and use none of the controller's logic.

// past is what has happened in a cluster, as far as it excuses anything.
type past struct {
	sync.Mutex
	// The Services that have ever stopped wanting a load balancer without the
	// policy retain, had that policy, been disowned, and had their finalizer stripped.
	leftUnretained, retained, disowned, stripped sets.Set[types.UID]
	// holders has the binding that holds each load balancer now.
	holders map[string]*binding.Binding
	// letGo are the load balancers of disowned Services.
	letGo sets.Set[string]
	// released are those that have come back to a Service after they were let go, or could have.
	released sets.Set[string]
	// madeFor has the Service that each load balancer was created for, and saidDelete those that have had that policy.
	madeFor    map[string]types.UID
	saidDelete sets.Set[types.UID]
	// asked are the load balancers that a Service or a restored binding has named, and granted those with a grant that is yet to be used.
	asked, granted sets.Set[string]
	// askedNames are the names that a Service has asked for with adopt-by-name.
	askedNames sets.Set[string]
	// restored are the Services of the bindings that came from a backup.
	restored sets.Set[types.UID]
	// cameBack are their load balancers.
	cameBack sets.Set[string]
	// versions has what each Service has been, and until when.
	versions map[types.UID][]dated[*corev1.Service]
	// objects has the same for each SharedLoadBalancer, by name.
	objects  map[string][]dated[*v1alpha1.SharedLoadBalancer]
	droplets sets.Set[int]
	// shown has the addresses that each live Service shows, and since when.
	shown map[types.UID]map[string]time.Time
	// lastKept has the retained or orphaned binding that last held each load balancer, and until when.
	lastKept map[string]dated[*binding.Binding]
	// displaced has the binding that holds each load balancer beside its own.
	displaced map[string]*binding.Binding
	// lastFirst has the last time at which each address was seen in the first place of a Service's status.
	lastFirst map[string]time.Time
	ways      ways
}

func newPast() *past {
	uids := sets.New[types.UID]
	return &past{
		leftUnretained: uids(),
		retained:       uids(),
		disowned:       uids(),
		stripped:       uids(),
		saidDelete:     uids(),
		restored:       uids(),
		madeFor:        map[string]types.UID{},
		released:       sets.New[string](),
		asked:          sets.New[string](),
		askedNames:     sets.New[string](),
		granted:        sets.New[string](),
		versions:       map[types.UID][]dated[*corev1.Service]{},
		holders:        map[string]*binding.Binding{},
		letGo:          sets.New[string](),
		cameBack:       sets.New[string](),
		droplets:       sets.New[int](),
		shown:          map[types.UID]map[string]time.Time{},
		lastKept:       map[string]dated[*binding.Binding]{},
		displaced:      map[string]*binding.Binding{},
		lastFirst:      map[string]time.Time{},
	}
}

// latest returns a Service as it is, or last was.
func (p *past) latest(uid types.UID) *corev1.Service {
	versions := p.versions[uid]
	return versions[len(versions)-1].value
}

func (p *past) isIdleAndAskedFor(lb godo.LoadBalancer) bool {
	return len(lb.DropletIDs) == 0 && (p.asked.Has(lb.ID) || p.askedNames.Has(lb.Name))
}

// keptBy returns the retained or orphaned binding that holds a load balancer, or that a controller may still believe to.
func (p *past) keptBy(id string) *binding.Binding {
	if holder := p.holders[id]; holder != nil && holder.Spec.Released != "" {
		return holder
	}
	if last := p.lastKept[id]; time.Since(last.until) <= staleness {
		return last.value
	}
	return nil
}

func wantsLB(svc *corev1.Service) bool {
	return svc != nil && svc.Spec.Type == corev1.ServiceTypeLoadBalancer && svc.DeletionTimestamp == nil
}

func valueOf(svc *corev1.Service, key annotation.Key) string { return svc.Annotations[string(key)] }

func isDisowned(svc *corev1.Service) bool { return valueOf(svc, annotation.KeyDisown) == "true" }

func (c *site) checkChange(change kubesim.Change) {
	c.tracef("%s: %v", c.name, changeText(change))
	c.past.Lock()
	defer c.past.Unlock()
	if was, is, ok := changeOf[*corev1.Service](change); ok {
		c.checkService(was, is, change.ByClient)
		c.noteShown(cmp.Or(is, was).UID, is)
		c.past.noteFirstAddress(was, is)
	}
	if was, is, ok := changeOf[*binding.Binding](change); ok {
		c.checkHolder(was, is, change.ByClient)
		c.past.noteDisplaced(was, is)
		wasMoving := was != nil &&
			(was.Spec.Displaced != nil || was.Spec.Overlap != nil || slices.ContainsFunc(was.Spec.Holders, hasSwitched))
		// A Local Service that adopts a load balancer leaves out the Nodes without its Pods, until its check takes effect.
		adopts := is != nil && is.Spec.Adopted && (was == nil || was.Spec.LoadBalancerID != is.Spec.LoadBalancerID)
		if wasMoving || adopts {
			c.noteMove()
		}
	}
	c.past.ways.note(change)
	c.checkSharing(change)
	if node, ok := change.New.(*corev1.Node); ok {
		c.past.droplets.Insert(dropletOf(node))
	}
}

func changeOf[T kubesim.Object](change kubesim.Change) (was, is T, ok bool) {
	was, wasOne := change.Old.(T)
	is, isOne := change.New.(T)
	return was, is, wasOne || isOne
}

func (c *site) checkService(was, is *corev1.Service, byController bool) {
	if is == nil {
		if !byController && was.DeletionTimestamp != nil {
			c.past.stripped.Insert(was.UID)
		}
		return
	}
	note := func(uids sets.Set[types.UID], holds bool) {
		if holds {
			uids.Insert(is.UID)
		}
	}
	retain := valueOf(is, annotation.KeyDeletionPolicy) == "retain"
	note(c.past.leftUnretained, !wantsLB(is) && !retain)
	note(c.past.retained, retain)
	note(c.past.saidDelete, valueOf(is, annotation.KeyDeletionPolicy) == "delete")
	c.past.asked.Insert(valueOf(is, annotation.KeyID))
	if valueOf(is, annotation.KeyAdoptByName) == "true" {
		c.past.askedNames.Insert(valueOf(is, annotation.KeyName))
	}
	versions := c.past.versions[is.UID]
	if len(versions) > 0 {
		versions[len(versions)-1].until = time.Now()
	}
	c.past.versions[is.UID] = append(versions, dated[*corev1.Service]{value: is})
	note(c.past.disowned, isDisowned(is))
	note(c.past.stripped, !byController && was != nil && len(is.Finalizers) < len(was.Finalizers))
	if !byController {
		return
	}

	usersOwn := func(svc *corev1.Service) map[string]string {
		annotations := maps.Clone(svc.Annotations)
		delete(annotations, string(annotation.KeyID))
		return annotations
	}
	if !maps.Equal(usersOwn(was), usersOwn(is)) || !equality.Semantic.DeepEqual(was.Spec, is.Spec) {
		c.failf("the controller of %s edited what the user wrote on %s", c.name, is.Name)
	}
}

func (c *site) checkHolder(was, is *binding.Binding, byController bool) {
	if was != nil {
		delete(c.past.holders, was.Spec.LoadBalancerID)
		if was.Spec.Released != "" {
			c.past.lastKept[was.Spec.LoadBalancerID] = dated[*binding.Binding]{was, time.Now()}
		}
		if was.Spec.Released != "" && is != nil && is.Spec.Released == "" || is == nil {
			c.past.released.Insert(was.Spec.LoadBalancerID)
		}
		if is == nil && (c.past.disowned.Has(was.Spec.Service.UID) || was.Spec.Released != "") {
			c.past.letGo.Insert(was.Spec.LoadBalancerID)
		}
	}
	if is == nil || is.Spec.LoadBalancerID == "" {
		return
	}
	id, uid := is.Spec.LoadBalancerID, is.Spec.Service.UID
	if other := c.past.holders[id]; other != nil &&
		other.Spec.Class != otherClass { // a race with another class shows only afterwards
		c.failf("load balancer %s has two holders in %s: %s and %s", id, c.name, other.Name, is.Name)
	}
	c.past.holders[id] = is
	if !byController && was == nil {
		c.past.restored.Insert(uid)
		c.past.cameBack.Insert(id)
		c.past.asked.Insert(id)
	}
	if c.past.madeFor[id] == "" && c.makerOf(id) == c {
		c.past.madeFor[id] = uid
	}
	switch {
	case c.mayHave(id) || c.past.restored.Has(uid):
	case is.Name == "lb-"+id && is.Spec.Released != "" && c.past.cameBack.Has(id): // what a restored binding held is only set aside
	case slices.ContainsFunc(c.lately(id), c.past.isIdleAndAskedFor):
		c.give(id, c)
	default:
		// The simulator tells of a delayed create only with the next request, which may come after this write.
		time.AfterFunc(time.Second, func() {
			if c.makerOf(id) != c {
				c.failf("binding %s of %s holds the foreign load balancer %s", is.Name, c.name, id)
			}
		})
	}
}

// ownersOf returns the clusters that may have a load balancer.
func (w *world) ownersOf(id string) []*site {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.owners[id]
}

// makerOf returns the first of them, or nil.
func (w *world) makerOf(id string) *site {
	if owners := w.ownersOf(id); len(owners) > 0 {
		return owners[0]
	}
	return nil
}

func (c *site) mayHave(id string) bool { return slices.Contains(c.ownersOf(id), c) }

// dated is a value that held until some time, or with a zero time still does.
type dated[T any] struct {
	value T
	until time.Time
}

// staleness is how old a controller's view may be by the time that its write arrives: a lagging watch or read, and a delayed request.
const staleness = 30 * time.Second

func recent[T any](all []dated[T]) []T {
	var values []T
	for _, d := range all {
		if d.until.IsZero() || time.Since(d.until) <= staleness {
			values = append(values, d.value)
		}
	}
	return values
}

// lately returns a load balancer as it is, and as a controller may still believe it to be. Call it before every change.
func (w *world) lately(id string) []godo.LoadBalancer {
	lb, exists := w.cloud.LB(id)
	w.mu.Lock()
	defer w.mu.Unlock()
	if exists {
		w.earlier[id] = append(w.earlier[id], dated[godo.LoadBalancer]{lb, time.Now()})
	}
	return recent(w.earlier[id])
}

// give allows a cluster to take a load balancer.
func (w *world) give(id string, to *site) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.owners[id] = append(w.owners[id], to)
}

func (w *world) senderOf(r dosim.Request) *site {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.clusters[slices.IndexFunc(w.clusters, func(c *site) bool { return c.token() == r.Token })]
}

func (w *world) noteCloudWrite(r dosim.Request) {
	if r.Effect {
		w.tracef(
			"cloud: %s %s took effect on %s: %.110s",
			r.Method,
			r.Path,
			r.ResourceID,
			strings.TrimSpace(string(r.Body)),
		)
	}
	if r.Effect && r.Method == http.MethodPost && (r.Path == dosim.PathLBs || r.Path == dosim.PathCertificates) {
		w.give(r.ResourceID, w.senderOf(r))
	}
	if r.Effect && r.Method == http.MethodPost && r.Path == dosim.PathLBs {
		w.noteMove()
	}
}

func (w *world) checkCloudWrite(r dosim.Request) {
	if strings.HasSuffix(r.Path, "/resources") { // tagging changes backends too
		for _, lb := range w.cloud.LBs() {
			w.lately(lb.ID)
		}
	}
	c := w.senderOf(r)
	c.past.Lock()
	defer c.past.Unlock()
	if strings.HasPrefix(r.Path, dosim.PathLBs+"/") {
		c.checkLBWrite(r)
	} else if r.Path == dosim.PathLBs {
		c.checkCreateAccess(r)
	}
	c.checkLastWay(r)
	c.checkCertificateWrite(r)
	var tagged godo.TagResourcesRequest
	_ = json.Unmarshal(r.Body, &tagged) // other requests name no resources
	for _, resource := range tagged.Resources {
		droplet, _ := strconv.Atoi(resource.ID) // or it is a load balancer
		if !c.past.droplets.Has(droplet) && !c.mayHave(resource.ID) {
			w.failf("%s changed the tags of the foreign %s %s", c.name, resource.Type, resource.ID)
		}
	}
}

func (c *site) checkLBWrite(r dosim.Request) {
	id, holder, states := r.ResourceID, c.past.holders[r.ResourceID], c.lately(r.ResourceID)
	lb, exists := c.cloud.LB(id)
	neverServed := strings.HasPrefix(lb.Status, "error") && lb.IP == ""
	reachesUs := func(lb godo.LoadBalancer) bool {
		return len(lb.DropletIDs) == 0 || c.past.droplets.HasAny(lb.DropletIDs...)
	}
	if len(lb.DropletIDs) > 0 && reachesUs(lb) {
		c.past.granted.Delete(id)
	}
	unbound := holder == nil || holder.Spec.Released != ""
	keptBy := c.past.keptBy(id)
	switch {
	case !c.mayHave(id):
		c.failf("%s wrote to a foreign load balancer: %v", c.name, r)
	case holder == nil && c.past.displaced[id] != nil:
		if r.Method != http.MethodPut {
			c.failf("%s stopped a load balancer before its Service had switched: %v", c.name, r)
		} else if err := c.checkKeptWrite(r, c.past.displaced[id], states); err != nil {
			c.failf("%s wrote to a load balancer that its Service is leaving, and %v: %v", c.name, err, r)
		}
	case keptBy != nil && unbound && deletesLB(r):
		if err := c.checkPreviousDeletion(lb, keptBy); err != nil {
			c.failf("%s deleted the load balancer of %s, though %v: %v", c.name, keptBy.Name, err, r)
		}
	case keptBy != nil && (unbound || removesDroplets(r)):
		if err := c.checkKeptWrite(r, keptBy, states); err != nil {
			c.failf("%s wrote to a load balancer that no Service has, and %v: %v", c.name, err, r)
		}
	case unbound:
		c.failf("%s wrote to a load balancer that no Service has: %v", c.name, r)
	case isShared(holder):
		c.checkSharedWrite(r, holder)
	case removesDroplets(r):
		c.failf("%s parked the load balancer of %s: %v", c.name, holder.Name, r)
	case exists && !c.past.granted.Has(id) && !slices.ContainsFunc(states, reachesUs):
		c.failf("%s wrote to a load balancer that another cluster has taken: %v", c.name, r)
	case r.Method != http.MethodDelete:
		c.checkUpdateAccess(r, holder.Spec.Service.UID, states)
	case neverServed, c.past.isUnpublishedReplacement(lb, holder):
	case !c.past.leftUnretained.Has(holder.Spec.Service.UID):
		c.failf("%s deleted the load balancer of %s, which wants it kept: %v", c.name, holder.Name, r)
	case c.past.madeFor[id] != holder.Spec.Service.UID && !c.past.saidDelete.Has(holder.Spec.Service.UID):
		c.failf("%s deleted a load balancer that was not made for %s: %v", c.name, holder.Name, r)
	}
}

func (c *site) noteShown(uid types.UID, svc *corev1.Service) {
	shown := map[string]time.Time{}
	if wantsLB(svc) {
		for _, address := range addressesOf(svc) {
			shown[address] = cmp.Or(c.past.shown[uid][address], time.Now())
		}
		delete(shown, "")
	}
	c.past.shown[uid] = shown
}

// changeText shows a change in the trace.
type changeText kubesim.Change

func (c changeText) String() string {
	who := "user"
	if c.ByClient {
		who = "controller"
	}
	switch obj := c.New.(type) {
	case nil:
		return fmt.Sprintf("%s removed %T %s", who, c.Old, c.Old.GetName())
	case *corev1.Event:
		return fmt.Sprintf("event on %s: %s: %s", obj.InvolvedObject.Name, obj.Reason, obj.Message)
	case *binding.Binding:
		spec, _ := json.Marshal(obj.Spec)
		return fmt.Sprintf("%s wrote binding %s: %s", who, obj.Name, spec)
	case *corev1.Service:
		return fmt.Sprintf("%s wrote Service %s (%.8s): %s", who, obj.Name, obj.UID, serviceText(obj))
	}
	return fmt.Sprintf("%s wrote %T %s %v", who, c.New, c.New.GetName(), c.New.GetLabels())
}

func serviceText(svc *corev1.Service) string {
	text := fmt.Sprintf("%s port=%d deleting=%t finalizers=%d %v addresses=%v ready=%s synced=%s",
		svc.Spec.Type, svc.Spec.Ports[0].Port, svc.DeletionTimestamp != nil, len(svc.Finalizers), svc.Annotations,
		addressesOf(svc), condition(svc, report.ConditionReady).Reason, condition(svc, report.ConditionSynced).Reason)
	return strings.ReplaceAll(text, annotation.Prefix, "")
}

func addressesOf(svc *corev1.Service) []string {
	var ips []string
	for _, ingress := range svc.Status.LoadBalancer.Ingress {
		ips = append(ips, ingress.IP)
	}
	return ips
}
