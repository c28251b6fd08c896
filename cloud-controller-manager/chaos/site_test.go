package chaos

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/controller/loadbalancer"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/events"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/kubesim"
)

const (
	namespace = "shop"
	class     = "mooring.dev/digitalocean"
	// otherClass is served by no controller of these tests.
	otherClass = "example.com/other"
)

// settings are a controller's environment variables.
type settings map[string]string

// site is a Kubernetes cluster, with its controller and the things that its users do.
type site struct {
	*world
	name    string
	env     settings
	kube    *kubesim.Cluster
	past    *past
	current atomic.Pointer[process]
	stop    func()
	// next, if set, stands in for the engine in the controllers that start from then on.
	next loadbalancer.Engine
	// gone is set for a cluster that was destroyed, and so need not settle.
	gone bool

	calls        sync.Mutex
	interceptors []func(call) error
	writes       []string
}

// addCluster adds a cluster of two Nodes with a token of its own, and starts its controller.
func (w *world) addCluster(name string, env settings) *site {
	c := &site{world: w, name: name, past: newPast(), env: settings{
		"DO_ACCESS_TOKEN": "token-of-" + name,
		"DO_OVERRIDE_URL": dosim.URL,
		"DO_METADATA_URL": dosim.URL,
		"CLUSTER_NAME":    name,
	}}
	maps.Copy(c.env, env)
	c.kube = kubesim.New(name, c.checkChange)
	w.cloud.AddToken(c.token())
	w.must(c.kube.Create(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: metav1.NamespaceSystem}}))
	c.addNode()
	c.addNode()
	w.mu.Lock()
	w.clusters = append(w.clusters, c)
	w.mu.Unlock()
	c.start()
	return c
}

func (c *site) token() string {
	if text, err := os.ReadFile(c.env["DO_ACCESS_TOKEN_FILE"]); err == nil {
		return string(text)
	}
	return c.env["DO_ACCESS_TOKEN"]
}

// onCall has a function see every request and reply from now on. It may block, and its error cuts the connection.
func (c *site) onCall(interceptor func(call) error) {
	c.calls.Lock()
	defer c.calls.Unlock()
	c.interceptors = append(c.interceptors, interceptor)
}

func (c *site) intercept(call call) error {
	c.calls.Lock()
	interceptors := c.interceptors
	if call.write && call.side == before {
		c.writes = append(c.writes, call.what)
	}
	c.calls.Unlock()
	for _, interceptor := range interceptors {
		if err := interceptor(call); err != nil {
			return err
		}
	}
	return nil
}

func (c *site) clearInterceptors() {
	c.calls.Lock()
	defer c.calls.Unlock()
	c.interceptors = nil
}

// takeWrites returns the writes sent since it was last called.
func (c *site) takeWrites() []string {
	c.calls.Lock()
	defer c.calls.Unlock()
	writes := c.writes
	c.writes = nil
	return writes
}

func (c *site) addNode(edits ...func(*corev1.Node)) dosim.Droplet {
	droplet := c.cloud.AddDroplet(dosim.Droplet{})
	node := &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: nodeName(droplet.ID)},
		Spec:       corev1.NodeSpec{ProviderID: droplet.ProviderID()},
	}
	ready(node)
	for _, edit := range edits {
		edit(node)
	}
	c.must(c.kube.Create(node))
	return droplet
}

// replaceNodes adds one new Node, and destroys all the others.
func (c *site) replaceNodes() {
	old := c.nodes()
	c.addNode()
	for _, node := range old {
		c.cloud.DestroyDroplet(dropletOf(node))
		c.must(c.kube.Delete(node))
	}
}

func (c *site) nodes() []*corev1.Node { return kubesim.List[*corev1.Node](c.kube) }

func nodeName(droplet int) string { return fmt.Sprint("node-", droplet) }

func dropletOf(node *corev1.Node) int {
	id, _ := strconv.Atoi(strings.TrimPrefix(node.Name, "node-")) // addNode named it
	return id
}

// backends are the Droplets that every load balancer of the cluster should have, while all Nodes are Ready and staying.
func (c *site) backends() []int {
	var ids []int
	for _, node := range c.nodes() {
		_, excluded := node.Labels[corev1.LabelNodeExcludeBalancers]
		_, exists := c.cloud.Droplet(dropletOf(node))
		if exists && !excluded {
			ids = append(ids, dropletOf(node))
		}
	}
	slices.Sort(ids)
	return ids
}

// edit is something that a user does to a Service.
type edit func(*corev1.Service)

func set(key annotation.Key, value string) edit {
	return func(svc *corev1.Service) { metav1.SetMetaDataAnnotation(&svc.ObjectMeta, string(key), value) }
}

func unset(key annotation.Key) edit {
	return func(svc *corev1.Service) { delete(svc.Annotations, string(key)) }
}

func named(name string) edit { return set(annotation.KeyName, name) }

func retained() edit { return set(annotation.KeyDeletionPolicy, "retain") }

func port(number int32) edit {
	return func(svc *corev1.Service) { svc.Spec.Ports[0].Port = number }
}

func clusterIP(svc *corev1.Service) { svc.Spec.Type = corev1.ServiceTypeClusterIP }

// exposed gives a Service the type LoadBalancer, and the class that this cluster's controller serves.
func (c *site) exposed(svc *corev1.Service) {
	svc.Spec.Type = corev1.ServiceTypeLoadBalancer
	if class := c.env["LB_CLASS"]; class != "" {
		svc.Spec.LoadBalancerClass = &class
	}
}

// create makes a Service of type LoadBalancer with port 80, and does not wait for the controller.
func (c *site) create(name string, edits ...edit) { c.must(c.kube.Create(c.manifest(name, edits...))) }

func (c *site) manifest(name string, edits ...edit) *corev1.Service {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec: corev1.ServiceSpec{
			Selector: map[string]string{"app": name},
			Ports:    []corev1.ServicePort{{Port: 80, Protocol: corev1.ProtocolTCP}},
		},
	}
	c.exposed(svc)
	for _, edit := range edits {
		edit(svc)
	}
	return svc
}

func (c *site) edit(name string, edits ...edit) {
	c.must(kubesim.Edit(c.kube, serviceRef(name), func(svc *corev1.Service) {
		for _, edit := range edits {
			edit(svc)
		}
	}))
}

func (c *site) remove(name string) { c.must(c.kube.Delete(serviceRef(name))) }

func serviceRef(name string) *corev1.Service {
	return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
}

func (c *site) service(name string) *corev1.Service {
	return kubesim.Get[*corev1.Service](c.kube, namespace, name)
}

func (c *site) services() []*corev1.Service { return kubesim.List[*corev1.Service](c.kube) }

func (c *site) bindings() []*binding.Binding { return kubesim.List[*binding.Binding](c.kube) }

func (c *site) binding(service string) *binding.Binding {
	return kubesim.Get[*binding.Binding](c.kube, "", v1alpha1.BindingName(namespace, service))
}

// lb is the load balancer that a Service's binding holds. Its ID is empty if there is none.
func (c *site) lb(service string) godo.LoadBalancer {
	var lb godo.LoadBalancer
	if b := c.binding(service); b != nil {
		lb, _ = c.cloud.LB(b.Spec.LoadBalancerID)
	}
	return lb
}

func condition(svc *corev1.Service, kind string) metav1.Condition {
	if c := meta.FindStatusCondition(svc.Status.Conditions, kind); c != nil {
		return *c
	}
	return metav1.Condition{}
}

// says returns a check, for must or await, of a Service's LoadBalancerSynced condition: its reason, and some phrases
// of its message.
func (c *site) says(service string, reason report.Reason, phrases ...string) func() error {
	return func() error {
		synced := condition(c.service(service), report.ConditionSynced)
		err := expect(
			synced.Reason == string(reason),
			"%s says %s (%s), want %s",
			service,
			synced.Reason,
			synced.Message,
			reason,
		)
		for _, phrase := range phrases {
			err = errors.Join(
				err,
				expect(strings.Contains(synced.Message, phrase), "%s says %q, without %q", service, synced.Message, phrase),
			)
		}
		return err
	}
}

// warnings are the reasons of the Warnings that Mooring has given.
func (c *site) warnings() sets.Set[string] {
	reasons := sets.New[string]()
	for _, event := range kubesim.List[*corev1.Event](c.kube) {
		if event.Type == corev1.EventTypeWarning && event.Source.Component == events.Component {
			reasons.Insert(event.Reason)
		}
	}
	return reasons
}

// wantEvents checks how often an event has been recorded, on any Service.
func (c *site) wantEvents(reason report.Reason, want int) {
	c.t.Helper()
	got := 0
	for _, event := range kubesim.List[*corev1.Event](c.kube) {
		if event.Reason == string(reason) {
			got += int(event.Count)
		}
	}
	if got != want {
		c.failf("%d %s events, want %d", got, reason, want)
	}
}

func (c *site) wantCloudWrites(since dosim.Mark, want ...string) {
	c.t.Helper()
	var got []string
	for _, r := range c.cloud.Since(since).Writes() {
		got = append(got, r.Method+" "+strings.Split(r.Path, "/")[2])
	}
	c.must(expect(slices.Equal(got, want), "the writes were %v, want %v", got, want))
}

// restartsQuietly checks that a restart writes nothing to the cloud, and changes no status.
func (c *site) restartsQuietly() {
	c.t.Helper()
	c.takeWrites()
	c.current.Load().kill()
	time.Sleep(2 * collected)
	writes := slices.DeleteFunc(c.takeWrites(), isEvent)
	c.must(expect(len(writes) == 0, "a restart wrote %v", writes))
}

// restoreService creates a copy of a Service as a backup tool does: with a new UID, new node ports and no status.
func (c *site) restoreService(svc *corev1.Service) {
	c.create(svc.Name, port(svc.Spec.Ports[0].Port), func(restored *corev1.Service) {
		restored.Annotations = maps.Clone(svc.Annotations)
	})
}

// restoreBinding leaves a binding that exists as it is, as a backup tool does.
func (c *site) restoreBinding(b *binding.Binding) {
	restored := &binding.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: b.Name, Labels: b.Labels},
		Spec:       b.Spec,
		Status:     b.Status,
	}
	restored.Spec.Class = c.env["LB_CLASS"]
	if err := c.kube.Create(restored.DeepCopy()); !apierrors.IsAlreadyExists(err) {
		c.must(err)
	}
}

// grant writes what kubectl mooring adopt does.
func (c *site) grant(service, id string) {
	svc, b := c.service(service), c.binding(service)
	lb, exists := c.cloud.LB(id)
	if svc == nil || !exists {
		return
	}
	c.give(id, c)
	c.past.Lock()
	c.past.granted.Insert(id)
	c.past.Unlock()
	grant := &v1alpha1.Grant{LoadBalancerID: id, ServiceUID: svc.UID, DropletIDs: lb.DropletIDs}
	// These writes may lose a race with the controller, as those of the real command may.
	if b != nil {
		_ = kubesim.Edit(c.kube, b, func(b *binding.Binding) { b.Spec.Grant = grant })
		return
	}
	_ = c.kube.Create(&binding.Binding{
		ObjectMeta: metav1.ObjectMeta{Name: v1alpha1.BindingName(namespace, service)},
		Spec: v1alpha1.BindingSpec{
			Service: v1alpha1.ServiceReference{Namespace: namespace, Name: service, UID: svc.UID},
			Class:   c.env["LB_CLASS"],
			Grant:   grant,
		},
	})
}
