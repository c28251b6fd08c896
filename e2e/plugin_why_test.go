package e2e

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// whyBreakage is one way to break a Service that serves.
type whyBreakage struct {
	service string
	options []harness.ServiceOption
	harm    func(*harness.Service, godo.LoadBalancer)
	// want is the health, and the first hop that is not OK with its state.
	want, advice string
}

func whyLocal(s *corev1.Service) {
	s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
}

func whyBreakages(e *harness.Env, sick *harness.Node) []whyBreakage {
	type harm = func(*harness.Service, godo.LoadBalancer)
	inConsole := func(edit func(*godo.LoadBalancer)) harm {
		return func(_ *harness.Service, lb godo.LoadBalancer) { e.Cloud.EditLB(lb.ID, edit) }
	}
	pods := func(ready bool, nodes ...*harness.Node) harm {
		return func(s *harness.Service, _ godo.LoadBalancer) { s.PlacePods(ready, nodes...) }
	}
	failChecks := func(_ *harness.Service, lb godo.LoadBalancer) {
		e.Cloud.SetBackendHealth(lb.ID, false, lb.DropletIDs...)
	}
	regional := []harness.ServiceOption{harness.Annotate("type", "REGIONAL")}
	local := []harness.ServiceOption{whyLocal}
	e.Cloud.AddCertificate(godo.Certificate{Name: "current", Type: "custom"})
	yesterday := time.Now().Add(-24 * time.Hour).UTC().Format(time.RFC3339)
	expired := e.Cloud.AddCertificate(godo.Certificate{Name: "old", Type: "custom", NotAfter: yesterday})
	stranger := e.Cloud.AddDroplet(dosim.Droplet{Name: "stranger"})

	return []whyBreakage{
		{
			service: "deleted",
			harm:    func(_ *harness.Service, lb godo.LoadBalancer) { e.Cloud.DeleteLB(lb.ID) },
			want:    "LoadBalancerMissing, Load balancer Broken",
		},
		{
			service: "errored",
			harm:    func(_ *harness.Service, lb godo.LoadBalancer) { e.Cloud.SetLBStatus(lb.ID, "errored") },
			want:    "LoadBalancerErrored, Load balancer Broken",
		},
		{
			service: "denied",
			harm: inConsole(func(lb *godo.LoadBalancer) {
				lb.Firewall = &godo.LBFirewall{Deny: []string{"cidr:0.0.0.0/0"}}
			}),
			want: "NobodyAllowed, Who may enter Broken",
		},
		{
			service: "widened",
			options: []harness.ServiceOption{harness.Annotate("allow-rules", "ip:192.0.2.7")},
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.Firewall.Allow = []string{"cidr:192.0.2.0/24"} }),
			want:    "OutOfSync, Who may enter Differs",
			advice:  "The controller repairs that",
		},
		{
			service: "no-rule",
			options: regional,
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.ForwardingRules[0].EntryPort = 81 }),
			want:    "NoForwardingRule, Ports Broken",
		},
		{
			service: "misled",
			options: regional,
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.ForwardingRules[0].TargetPort = 22 }),
			want:    "WrongTargetPort, Ports Broken",
		},
		{
			service: "expired",
			options: []harness.ServiceOption{
				harness.Ports(harness.TCP(443)),
				harness.Annotate("certificate-name", "current"),
			},
			harm: inConsole(func(lb *godo.LoadBalancer) { lb.ForwardingRules[0].CertificateID = expired.ID }),
			want: "CertificateExpired, Ports Broken",
		},
		{
			service: "emptied",
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.DropletIDs = nil }),
			want:    "NoBackends, Nodes Broken",
		},
		{
			service: "taken",
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.DropletIDs = []int{stranger.ID} }),
			want:    "NoBackends, Nodes Broken",
			advice:  "another cluster",
		},
		{
			service: "on-a-sick-node",
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.DropletIDs = harness.DropletIDs(sick) }),
			want:    "NoReadyNode, Nodes Broken",
			advice:  "describe node sick",
		},
		{
			service: "unanswered",
			options: regional,
			harm:    failChecks,
			want:    "NoHealthyBackend, Health check Broken",
			advice:  "healthz-bind-address",
		},
		{
			service: "no-route",
			harm:    failChecks,
			want:    "NoHealthyBackend, Health check Broken",
			advice:  "The node agent is not running on node-2.",
		},
		{
			service: "rechecked",
			harm:    inConsole(func(lb *godo.LoadBalancer) { lb.HealthCheck.Port = 9 }),
			want:    "OutOfSync, Health check Differs",
		},
		{service: "unready", harm: pods(false, e.Nodes...), want: "NoEndpoints, Pods Broken"},
		{service: "scaled-down", harm: pods(true), want: "NoEndpoints, Pods Broken"},
		{service: "astray", options: local, harm: pods(true, sick), want: "NoLocalEndpoints, Pods Broken"},
	}
}

// whyWant checks where why says that requests stop.
func whyWant(e *harness.Env, run pluginRun, want, advice string) {
	var got struct {
		Health string
		Hops   []struct{ Name, State string }
		Advice []string
	}
	run.Args = append(run.Args, "-o", "json")
	e.Must(json.Unmarshal([]byte(run.want(pluginFound)), &got))
	verdict := got.Health
	for _, hop := range got.Hops {
		if hop.State == "Broken" || hop.State == "Differs" {
			verdict += ", " + hop.Name + " " + hop.State
			break
		}
	}
	what := strings.Join(run.Args[1:], " ")
	e.Equal(what, verdict, want)
	e.Contains("the advice of "+what, strings.Join(got.Advice, "\n"), advice)
}

// whyRunAgent makes it look as if the node agent ran on a Node.
func whyRunAgent(e *harness.Env, node *harness.Node) {
	e.Create(&corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "agent"}})
	labels := map[string]string{"app.kubernetes.io/name": "mooring", "app.kubernetes.io/component": "node-agent"}
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "agent", Labels: labels},
		Spec: corev1.PodSpec{
			NodeName:           node.Name,
			ServiceAccountName: "agent",
			Containers:         []corev1.Container{{Name: "agent", Image: "mooring"}},
		},
	}
	e.Create(pod)
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	e.Must(e.Kube.Status().Update(e.Context(), pod))
}

func TestWhyNamesTheBrokenHop(t *testing.T) {
	e := harness.New(t)
	why := func(args ...string) pluginRun { return pluginCommand(e, append([]string{"why"}, args...)...) }
	whyRunAgent(e, e.Nodes[0])
	sick := e.AddNode("sick", harness.NotReady())
	controller := e.Start()

	breakages := whyBreakages(e, sick)
	for _, b := range breakages {
		e.CreateService(b.service, b.options...).WithPods()
	}
	web := e.CreateService("web", harness.InNamespace("shop"), harness.Named("store")).WithPods()
	lb := web.WaitReady()
	pluginApply(e, pluginShared("edge", pluginOpenToAll, "healthSource: default/ingress"))
	ingress := e.CreateService("ingress", harness.Joining("edge", 443), whyLocal).WithPods()
	member := e.CreateService("member", harness.Joining("edge", 5432)).WithPods()
	shared := e.Shared("edge").WaitServing(ingress, member)
	rival := e.CreateService("rival", harness.InNamespace("shop"), harness.Joining("edge", 5432))
	rival.WaitCondition(harness.Synced, false, "5432")
	e.CreateService("namesake", harness.Named("store")).WaitCondition(harness.Synced, false, lb.ID)
	for _, b := range breakages {
		e.Service("default", b.service).WaitReady()
	}
	e.Settled()
	// With the controller gone, nothing is repaired, and the conditions go on saying that all is well.
	controller.Kill()

	t.Log("It takes what an alert gives.")
	for _, arg := range []string{"shop/web", lb.IP, lb.ID, "store"} {
		why(arg).want(0, "shop/web: Healthy", "$15 a month", "deleted with the Service", "2 of 2 ready")
	}
	why(shared.IP).want(0, "slb.mooring.dev/edge: Healthy", "default/member: 2 of 2 ready")
	why("192.0.2.99").want(pluginFailed, "has that IP, name or ID")

	for _, b := range breakages {
		service := e.Service("default", b.service)
		b.harm(service, e.LB(service.Binding().Spec.LoadBalancerID))
		whyWant(e, why(b.service), b.want, b.advice)
	}

	t.Log("A member is down with its health source.")
	why("member").want(0)
	e.Cloud.EditLB(shared.ID, func(lb *godo.LoadBalancer) { lb.HealthCheck.HealthyThreshold++ })
	whyWant(e, why("member"), "OutOfSync, Health check Differs", "")
	ingress.PlacePods(false, e.Nodes...)
	whyWant(e, why("member"), "HealthSourceDown, Health check Broken", "default/ingress")

	t.Log("Without the token or a permission, it shows what it can.")
	statusRun(e, "why unready").want(pluginFound, "0 of 2 ready   <- requests stop here",
		"Not checked: Load balancer, Who may enter, Ports, Nodes, Health check.", "DO_ACCESS_TOKEN")
	statusTenant(e)
	address := e.Service("default", "unready").Addresses()[0]
	statusRun(e, "why --as=tenant "+address).want(0, "default/unready", "Not checked: Pods. You lack a permission")

	t.Log("Only a user who may see another namespace's Service is told its name.")
	why("namesake").want(pluginFound, "for Service shop/web")
	why("shop/rival").want(pluginFound, "held by Service default/member")
	told := statusRun(e, "why namesake --as=tenant").want(pluginFound)
	e.Equal("a tenant is told", strings.Contains(told, "shop/web"), false)

	t.Log("status is red for Pods that fail, and not for a Service without Pods.")
	pluginCommand(e, "status").want(pluginFound, "NoEndpoints: default/ingress, default/unready.", "Idle", "<shared>")
}

func TestNoAnswerGuide(t *testing.T) {
	const page = "docs/guides/a-load-balancer-does-not-answer.md"
	e := harness.New(t)
	e.Start(harness.Setting("LB_RESYNC_PERIOD", "1h"))
	run := func(script string, code int) string {
		return pluginRun{e.Shell(script), e}.want(code)
	}
	// In an excerpt, … stands for anything, and spacing is free.
	wantExcerpt := func(heading, output string) {
		for line := range strings.Lines(harness.CodeBlocks(t, page, heading, "text")[0]) {
			pattern := strings.ReplaceAll(strings.Join(strings.Fields(regexp.QuoteMeta(line)), " +"), "…", ".*")
			if !regexp.MustCompile(pattern).MatchString(output) {
				t.Errorf("under %q, the output lacks %q:\n%s", heading, line, output)
			}
		}
	}

	wantExcerpt("Try it", run(harness.CodeBlocks(t, page, "Try it", "sh")[0], 0))
	for _, heading := range []string{"Pods", "Who may enter", "Nodes", "Ports", "Load balancer"} {
		scripts := harness.CodeBlocks(t, page, heading, "sh")
		wantExcerpt(heading, run(scripts[0], pluginFound))
		for _, undo := range scripts[1:] {
			run(undo, 0)
			run("kubectl mooring why web", 0)
		}
	}
}
