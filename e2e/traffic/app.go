package traffic

import (
	"fmt"
	"io"
	"slices"
	"syscall"
	"time"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// App is some Pods, and the Services that select them. There are no Pod
// objects: the App writes the EndpointSlices itself.
type App struct {
	LBs []*LB

	rig    *Rig
	server Server
	pods   []*Pod
}

// Pod is a small server on a Node.
type Pod struct {
	app         *App
	node        *Node
	ns          netns
	ip          string
	sockets     []io.Closer
	terminating bool
}

// NewApp returns an App with no Pod and no Service.
func (r *Rig) NewApp(server Server) *App { return &App{rig: r, server: server} }

// Expose creates a Service, and returns its load balancer. Call it before starting Pods.
func (a *App) Expose(name string, options ...harness.ServiceOption) *LB {
	a.rig.t.Helper()
	var defaults []harness.ServiceOption
	for key, value := range checkSettings() {
		defaults = append(defaults, harness.Annotate(key, value))
	}
	return a.ExposePlain(name, append(defaults, options...)...)
}

// ExposePlain is Expose without the rig's own annotations.
func (a *App) ExposePlain(name string, options ...harness.ServiceOption) *LB {
	a.rig.t.Helper()
	service := a.rig.CreateService(name, options...)
	lb := a.rig.startLB(service, service.WaitReady())
	a.LBs = append(a.LBs, lb)
	return lb
}

// ExposeShared is Expose on a new SharedLoadBalancer of the same name, whose first member is the Service.
func (a *App) ExposeShared(name, lbType string) *harness.Shared {
	a.rig.t.Helper()
	settings := checkSettings()
	settings["type"] = lbType
	shared, service := a.rig.CreateShared(name, settings), a.rig.CreateService(name, harness.Joining(name, 80))
	a.LBs = append(a.LBs, a.rig.startLB(service, shared.WaitServing(service)))
	return shared
}

func checkSettings() map[string]string {
	return map[string]string{
		// With the default interval, this is the shortest warm-up that DigitalOcean allows.
		"healthcheck-healthy-threshold":        "2",
		"healthcheck-response-timeout-seconds": fmt.Sprint(replyTimeout.Seconds()),
	}
}

// StartPod starts a ready Pod, and returns once every kube-proxy knows of it.
func (a *App) StartPod(node *Node) *Pod {
	r := a.rig
	r.t.Helper()
	p := &Pod{app: a, node: node, ns: node.ns, ip: node.Droplet.PrivateIPv4}
	if !a.server.HostNetwork {
		r.pods++
		name, gateway := fmt.Sprint("pod-", r.pods), node.podPrefix+"254"
		p.ns, p.ip = netns(name), fmt.Sprint(node.podPrefix, r.pods)
		r.Must(outside.ip("netns add " + name))
		r.Must(node.ns.ip(
			fmt.Sprintf("link add %s up type veth peer name eth0 netns %[1]s", name),
			fmt.Sprintf("address add %s peer %s dev %s", gateway, p.ip, name),
		))
		r.Must(
			p.ns.ip(
				"link set eth0 up",
				fmt.Sprintf("address add %s peer %s dev eth0", p.ip, gateway),
				"route add default via "+gateway,
			),
		)
	}
	r.Must(p.ns.do(func() (err error) {
		p.sockets, err = a.server.listen(p.ip)
		return err
	}))
	a.pods = append(a.pods, p)

	// The controller gives a new Pod a fixed time to pass its checks. On a busy
	// machine a slow kube-proxy could use that up, so it gets to know first.
	r.controller.Signal(syscall.SIGSTOP)
	defer r.controller.Signal(syscall.SIGCONT)
	a.publish()
	return p
}

// Terminate begins the Pod's shutdown. It goes on serving, as in a preStop hook.
func (p *Pod) Terminate() {
	p.app.rig.t.Helper()
	p.terminating = true
	p.app.publish()
}

// Stop ends the Pod's server, and then removes its endpoint.
func (p *Pod) Stop() {
	a := p.app
	a.rig.t.Helper()
	for _, socket := range p.sockets {
		a.rig.Must(socket.Close())
	}
	a.pods = slices.DeleteFunc(a.pods, func(other *Pod) bool { return other == p })
	a.publish()
}

// publish writes the EndpointSlices, and waits until every kube-proxy has applied them.
func (a *App) publish() {
	r := a.rig
	r.t.Helper()
	running := slices.DeleteFunc(slices.Clone(r.nodes), func(n *Node) bool { return n.off })
	before := make([]float64, len(running))
	for i, n := range running {
		var err error
		before[i], err = n.metric(slicesSyncedMetric)
		r.Must(err)
	}
	for _, lb := range a.LBs {
		a.writeSlice(lb.Service.Get())
	}
	for i, n := range running {
		n.waitSynced(slicesSyncedMetric, before[i]+float64(len(a.LBs)-1))
	}
}

func (a *App) writeSlice(service *corev1.Service) {
	a.rig.t.Helper()
	slice := &discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{Namespace: service.Namespace, Name: service.Name}}
	_, err := controllerutil.CreateOrUpdate(a.rig.Context(), a.rig.Kube, slice, func() error {
		slice.Labels = map[string]string{discoveryv1.LabelServiceName: service.Name}
		// kube-proxy counts only the changes that say when they were made.
		slice.Annotations = map[string]string{corev1.EndpointsLastChangeTriggerTime: time.Now().Format(time.RFC3339Nano)}
		slice.AddressType, slice.Ports, slice.Endpoints = discoveryv1.AddressTypeIPv4, nil, nil
		for _, port := range service.Spec.Ports {
			slice.Ports = append(slice.Ports, discoveryv1.EndpointPort{
				Name: &port.Name, Protocol: &port.Protocol, Port: new(int32(podPort)),
			})
		}
		for _, p := range a.pods {
			slice.Endpoints = append(slice.Endpoints, discoveryv1.Endpoint{
				Addresses: []string{p.ip},
				NodeName:  &p.node.Name,
				Conditions: discoveryv1.EndpointConditions{
					Ready:       new(!p.terminating),
					Serving:     new(true),
					Terminating: new(p.terminating),
				},
			})
		}
		return nil
	})
	a.rig.Must(err)
}
