package upgrade

import (
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// populate installs a release, has its controller store a binding of every sort, and kills it with work under way.
func populate(e *harness.Env, r release) {
	controller := installRelease(e, r)
	populateV010(e)
	if r.atLeast(v020) {
		populateV020(e)
	}
	interrupt(e, controller)
	if r.atLeast(v020) {
		leaveGrant(e)
	}
}

// createNamed creates a Service that gives its load balancer its own name.
func createNamed(e *harness.Env, name string, options ...harness.ServiceOption) *harness.Service {
	return e.CreateService(name, append(options, harness.Named(name))...)
}

// populateV010 adds the cases that every release can store.
func populateV010(e *harness.Env) {
	e.AddNodes("node", 2)
	e.AddNode("edge", edgePool)
	create := func(name string, options ...harness.ServiceOption) *harness.Service {
		return createNamed(e, name, options...)
	}
	waitBinding := func(s *harness.Service, what string, ok func(*v1alpha1.LoadBalancerBinding) bool) {
		e.Wait("the binding of "+s.Name+" to be "+what, func() bool { b := s.Binding(); return b != nil && ok(b) })
	}
	waitPhase := func(s *harness.Service, phase v1alpha1.Phase) {
		waitBinding(s, string(phase), func(b *v1alpha1.LoadBalancerBinding) bool { return b.Status.Phase == phase })
	}
	retain := harness.Annotate("deletion-policy", "retain")

	certificate := e.Cloud.AddCertificate(godo.Certificate{Name: "shop"})
	lost, errored, disowned, moved := create("lost"), create("errored"), create("disowned"), create("moved")
	retained, rebound := create("retained", retain), create("rebound", retain)
	orphaned, departing := create("orphaned"), create("departing")
	for _, s := range []*harness.Service{
		lost, errored, disowned, moved, retained, rebound, orphaned, departing,
		e.CreateService("plain"),
		create("kept", retain),
		create("adopted", harness.WithID(e.AddLB(godo.LoadBalancerRequest{Name: "hand-made"}).ID)),
		create("internal", harness.Annotate("network", "INTERNAL"), harness.Annotate("node-selector", "pool=edge"),
			harness.Ports(harness.TCP(5432), harness.UDP(53)), func(s *corev1.Service) {
				s.Spec.LoadBalancerSourceRanges = []string{"10.0.0.0/8"}
				s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
			}),
		create("tls", harness.Ports(harness.TCP(80), harness.TCP(443)), func(s *corev1.Service) {
			for key, value := range map[string]string{
				"certificate-id": certificate.ID, "protocol": "http", "redirect-http-to-https": "true", "tls-cipher-policy": "STRONG",
				"sticky-sessions-type": "cookies", "sticky-sessions-cookie-name": "session", "sticky-sessions-cookie-ttl": "300",
				"enable-proxy-protocol": "true", "enable-backend-keepalive": "true", "http-idle-timeout-seconds": "120",
				"override-health-check": "", "healthcheck-path": "/up", "size-unit": "2", "hostname": "shop.example.com",
				"allow-rules": "cidr:192.0.2.0/24,ip:198.51.100.7", "deny-rules": "ip:192.0.2.9",
			} {
				harness.Annotate(key, value)(s)
			}
		}),
	} {
		s.WaitReady()
	}

	lostID := lost.WaitReady().ID
	e.Cloud.DeleteLB(lostID)
	e.Cloud.SetLBStatus(errored.WaitReady().ID, "errored")
	disowned.Update(harness.Disowned())
	moved.Update(harness.Named("moved-here"), harness.WithID(e.AddLB(godo.LoadBalancerRequest{Name: "moved-here"}).ID))
	conflict := create(e.AddForeignLB("conflict").Name)
	retained.Delete().WaitGone()
	rebound.Delete().WaitGone()
	create("rebound").WaitReady()

	stuck := e.Cloud.Inject(dosim.Fault{Match: harness.Deletes(), Drop: true})
	orphaned.Delete().WaitEvent("CloudUnavailable")
	orphaned.Update(func(s *corev1.Service) { s.Finalizers = nil })
	waitPhase(orphaned, v1alpha1.Orphaned)
	stuck.Remove()

	waitPhase(retained, v1alpha1.Retained)
	waitPhase(conflict, v1alpha1.Pending)
	waitBinding(errored, "errored", func(b *v1alpha1.LoadBalancerBinding) bool { return b.Status.ErroredSince != nil })
	waitBinding(moved, "moved", func(b *v1alpha1.LoadBalancerBinding) bool { return b.Status.Name == "moved-here" })
	waitBinding(lost, "replaced", func(b *v1alpha1.LoadBalancerBinding) bool {
		return b.Spec.LostID == lostID && b.Status.IP != ""
	})
	disowned.WaitEvent("LoadBalancerRetained")

	e.Cloud.Configure(func(c *dosim.Config) { c.ProvisionTime = time.Hour })
	waitPhase(create("provisioning"), v1alpha1.Bound)
	e.Cloud.Configure(func(c *dosim.Config) { c.ProvisionTime = 0 })
}

// interrupt kills the controller during three requests. None gets a reply, and only the first takes effect.
func interrupt(e *harness.Env, controller *harness.Process) {
	e.Settled()
	createOf := func(name string) dosim.Match {
		match := harness.Creates()
		match.If = func(r dosim.Request) bool { lb, err := r.LB(); return err == nil && lb.Name == name }
		return match
	}
	unanswered := e.Cloud.Inject(dosim.Fault{Match: createOf("unanswered"), Hang: true, AfterEffect: true})
	unsent := e.Cloud.Inject(dosim.Fault{Match: createOf("unsent"), Hang: true})
	undeleted := e.Cloud.Inject(dosim.Fault{Match: harness.Deletes(), Hang: true})
	createNamed(e, "unanswered")
	createNamed(e, "unsent")
	e.Service("default", "departing").Delete()
	e.Wait("the three requests", func() bool {
		_, created := e.Cloud.LBNamed("unanswered")
		return created && unanswered.Hits() > 0 && unsent.Hits() > 0 && undeleted.Hits() > 0
	})
	controller.Kill()
	e.Cloud.ClearFaults()
}

func edgePool(n *corev1.Node) { n.Labels = map[string]string{"pool": "edge"} }
