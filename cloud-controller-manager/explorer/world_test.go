package explorer

import (
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// world is the whole state. Nothing that it points to is ever changed in place, so an assignment copies it.
type world struct {
	now time.Time
	// owners are those of both clusters, the oldest first.
	owners      []*owner
	account     account
	controllers [len(clusters)]controller
	// nodes has the cluster in which each Droplet is a Node. A Droplet's ID is its index plus one.
	nodes [3]cluster
	// renewals counts how often the TLS Secret has been renewed.
	renewals int
	// reportsDrift stands for LB_DRIFT_POLICY=report.
	reportsDrift bool
	notes        notes

	// While watchIsBehind is set, the controllers' caches have watched in place of owners.
	watchIsBehind bool
	watched       []*owner

	// lastVersion is the last resourceVersion given out, and issued counts the UIDs and IDs made from each name.
	lastVersion int
	issued      map[string]int
}

const resyncPeriod = time.Minute

type cluster int

const (
	home cluster = iota
	away
	// nowhere is for a Droplet that is no Node.
	nowhere
)

var clusters = [...]cluster{home, away}

func (c cluster) other() cluster { return home + away - c }

func (c cluster) String() string { return [...]string{"home", "away", "nowhere"}[c] }

// key names an owner. A SharedLoadBalancer has no namespace.
type key struct {
	cluster         cluster
	namespace, name string
}

func (k key) isShared() bool { return k.namespace == "" }

func (k key) String() string {
	text := k.namespace + "/" + k.name
	if k.isShared() {
		text = "slb/" + k.name
	}
	if k.cluster == away {
		text += " (away)"
	}
	return text
}

type uid string

// settings are a Service's annotations, or a SharedLoadBalancer's settings, by their short keys.
type settings map[string]string

type port struct{ number, nodePort int }

// owner is a Service or a SharedLoadBalancer.
type owner struct {
	key
	uid      uid
	settings settings
	// typedID is set if a user wrote the ID annotation, and not Mooring.
	typedID bool
	ports   []port
	// local stands for externalTrafficPolicy: Local.
	local, noPods bool
	healthSource  key

	deleting, finalizer bool
	status              corev1.ServiceStatus
	use                 sharedUse

	created             time.Time
	version, generation int
	// parsed saves the adapter from reading one version twice.
	parsed *parsedOwner
}

func newWorld() world {
	w := world{now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), nodes: [3]cluster{home, home, away}}
	for _, c := range clusters {
		w.controllers[c] = newController()
	}
	return w
}

func find(owners []*owner, k key) *owner {
	for _, o := range owners {
		if o.key == k {
			return o
		}
	}
	return nil
}

// owner returns the owner of a name, or nil.
func (w *world) owner(k key) *owner { return find(w.owners, k) }

// ownerWithUID returns nil if that very owner has gone, even if it has a namesake.
func (w *world) ownerWithUID(id uid) *owner {
	for _, o := range w.owners {
		if o.uid == id {
			return o
		}
	}
	return nil
}

// create adds an owner, which gets its UID and node ports here.
func (w *world) create(o owner) {
	o.uid = uid(w.issue(fmt.Sprintf("%s-%s-%s", o.cluster, o.namespace, o.name)))
	o.created, o.generation = w.now, 1
	w.owners = append(slices.Clip(w.owners), &o)
	w.update(o.key, func(*owner) {})
}

// update stores a new version of an owner, and returns it. As in Kubernetes, new ports get node ports, and an owner
// that is being deleted goes once it has no finalizer.
func (w *world) update(k key, change func(*owner)) *owner {
	i := slices.Index(w.owners, w.owner(k))
	next := *w.owners[i]
	next.settings, next.ports = maps.Collect(maps.All(next.settings)), slices.Clone(next.ports)
	change(&next)
	w.lastVersion++
	next.version, next.parsed = w.lastVersion, next.parsed.successor()

	w.owners = slices.Clone(w.owners)
	w.owners[i] = &next
	for p := range next.ports {
		if next.ports[p].nodePort == 0 {
			next.ports[p].nodePort = w.freeNodePort(k.cluster)
		}
	}
	if next.deleting && !next.finalizer {
		w.owners = slices.Delete(w.owners, i, i+1)
	}
	return &next
}

// freeNodePort returns the lowest that is free, so that a node port is reused at once.
func (w *world) freeNodePort(c cluster) int {
	for nodePort := 30000; ; nodePort++ {
		taken := slices.ContainsFunc(w.owners, func(o *owner) bool {
			return o.cluster == c && slices.ContainsFunc(o.ports, func(p port) bool { return p.nodePort == nodePort })
		})
		if !taken {
			return nodePort
		}
	}
}

// createLB names a load balancer's ID after its owner: web's first is lb-web-1.
func (w *world) createLB(k key, spec lbSpec) (*loadBalancer, error) {
	unchanged := w.issued
	lb, err := w.account.create(lbID(w.issue("lb-"+k.name)), spec, w.now)
	if err != nil {
		w.issued = unchanged
	}
	return lb, err
}

// issue numbers each name apart, so that an ID does not depend on the order of unrelated moves.
func (w *world) issue(name string) string {
	w.issued = with(w.issued, name, w.issued[name]+1)
	return fmt.Sprintf("%s-%d", name, w.issued[name])
}

// droplets returns those of a cluster's Nodes.
func (w *world) droplets(c cluster) (ids []dropletID) {
	for i, in := range w.nodes {
		if in == c {
			ids = append(ids, dropletID(i+1))
		}
	}
	return ids
}

// stallWatch keeps all further changes of owners out of the controllers' caches.
func (w *world) stallWatch() { w.watchIsBehind, w.watched = true, w.owners }

// cachedOwners returns the owners as the controllers' caches have them.
func (w *world) cachedOwners() []*owner {
	if w.watchIsBehind {
		return w.watched
	}
	return w.owners
}

// with returns a copy of a map with one more entry.
func with[M ~map[K]V, K comparable, V any](m M, k K, v V) M {
	next := make(M, len(m)+1)
	maps.Copy(next, m)
	next[k] = v
	return next
}

// without returns a copy of a map that lacks an entry.
func without[M ~map[K]V, K comparable, V any](m M, k K) M {
	next := maps.Clone(m)
	delete(next, k)
	return next
}
