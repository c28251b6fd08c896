package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// scenario is the life of one load balancer, under the real controller and a local control plane.
type scenario struct {
	*harness.Env
	guard   *guard
	api     api
	droplet godo.Droplet

	controller *harness.Process
	web        *harness.Service
	// first is the load balancer as it was created. Its ID and IP must never change.
	first godo.LoadBalancer
}

func runScenarios(ctx context.Context, g *guard, droplet godo.Droplet, out io.Writer) error {
	// The controller has only the simulator's token, which the guard replaces.
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Transport: g, Rewrite: func(*httputil.ProxyRequest) {},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	})
	defer proxy.Close()
	return harness.Run(ctx, out, func(e *harness.Env) {
		s := &scenario{Env: e, guard: g, api: newAPI(g), droplet: droplet}
		for _, step := range []struct {
			name string
			run  func()
		}{
			{"a Service gets a load balancer of its name, with the Node behind it", s.create},
			{"a rename and a new port keep the ID and the IP", s.change},
			{"a restart writes nothing", s.restart},
			{"an edit from outside is undone", s.drift},
			{"a second Service cannot take the name", s.conflict},
			{"a retained load balancer returns to its Service", s.retain},
			{"deleting the Service deletes it", s.remove},
		} {
			step.run()
			fmt.Fprintln(out, "  ok ", step.name)
		}
	}, harness.WithNodes(0), harness.WithPatience(patience),
		harness.WithSetting("DO_OVERRIDE_URL", proxy.URL), harness.WithSetting("REGION", droplet.Region.Slug))
}

func (s *scenario) createService(name, lbName string, options ...harness.ServiceOption) *harness.Service {
	// A range reserved for documentation, so that nothing reaches the Droplet.
	closed := func(service *corev1.Service) { service.Spec.LoadBalancerSourceRanges = []string{"192.0.2.0/24"} }
	return s.CreateService(name, append(options, closed, harness.Named(s.guard.prefix+lbName))...)
}

// waitFor waits until the Service is served by its first load balancer, with that name and those ports.
func (s *scenario) waitFor(name string, ports ...int) (lb godo.LoadBalancer) {
	s.web.WaitCondition(harness.Ready, true, s.first.ID)
	want := fmt.Sprint(s.first.IP, s.guard.prefix+name, ports, []int{s.droplet.ID})
	s.Must(poll(s.Context(), want, func(ctx context.Context) error {
		r, err := s.api.active(ctx, s.first.ID)
		lb = r.LB
		var entries []int
		for _, rule := range lb.ForwardingRules {
			entries = append(entries, rule.EntryPort)
		}
		slices.Sort(entries)
		if got := fmt.Sprint(lb.IP, lb.Name, entries, lb.DropletIDs); err == nil && got != want {
			err = fmt.Errorf("it is %s", got)
		}
		return err
	}))
	s.web.WaitCondition(harness.Synced, true)
	s.Wait("the Service to have the IP", func() bool { return slices.Contains(s.web.Addresses(), s.first.IP) })
	return lb
}

func (s *scenario) create() {
	s.Create(&corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: "node"},
		Spec:       corev1.NodeSpec{ProviderID: fmt.Sprint("digitalocean://", s.droplet.ID)},
		Status: corev1.NodeStatus{
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		},
	})
	s.controller = s.Start()
	s.web = s.createService("web", "web")
	s.web.WaitCondition(harness.Ready, true)
	r, err := s.api.active(s.Context(), s.web.Binding().Spec.LoadBalancerID)
	s.Must(err)
	s.first = r.LB
	s.waitFor("web", 80)
}

func (s *scenario) change() {
	s.web.Update(
		harness.Named(s.guard.prefix+"www"),
		harness.Ports(harness.TCP(80), harness.TCP(443)),
		harness.Annotate("deletion-policy", "retain"),
	)
	s.waitFor("www", 80, 443)
}

func (s *scenario) restart() {
	s.Settled()
	before := s.guard.writeCount()
	s.controller = s.controller.Restart().WaitStarted()
	s.Settled()
	if writes := s.guard.writeCount() - before; writes > 0 {
		s.Must(fmt.Errorf("a restart made %d writes: the API's replies differ from what was sent", writes))
	}
}

func (s *scenario) drift() {
	lb := s.waitFor("www", 80, 443)
	request := lb.AsRequest()
	request.SizeSlug, request.ForwardingRules = "", request.ForwardingRules[:1]
	request.HTTPIdleTimeoutSeconds = nil // a network load balancer may show one, and yet refuse it
	verdict, err := s.api.insist(s.Context(), http.MethodPut, lbsPath+"/"+lb.ID, *request)
	s.Must(err)
	if !verdict.ok() {
		s.Must(fmt.Errorf("the edit was %s", verdict))
	}
	s.web.WaitEvent("LoadBalancerDrifted")
	s.waitFor("www", 80, 443)
}

func (s *scenario) conflict() {
	rival := s.createService("rival", "www", harness.Ports(harness.TCP(8080)))
	rival.WaitEvent("LoadBalancerNameConflict", s.first.ID)
	rival.Delete().WaitGone()
	s.waitFor("www", 80, 443)
}

func (s *scenario) retain() {
	s.web.Delete().WaitGone()
	s.web = s.createService(
		"web",
		"www",
		harness.Annotate("deletion-policy", "delete"),
	) // what is bound again is otherwise retained
	s.waitFor("www", 80)
}

func (s *scenario) remove() {
	s.web.Delete().WaitGone()
	s.Must(poll(s.Context(), "the load balancer to go", func(ctx context.Context) error {
		r, err := s.api.call(ctx, http.MethodGet, lbsPath+"/"+s.first.ID, nil)
		if err == nil && r.status != http.StatusNotFound {
			err = fmt.Errorf("reading it is %s", r)
		}
		return err
	}))
}
