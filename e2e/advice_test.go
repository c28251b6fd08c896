package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestWhatALoadBalancerCannotGiveIsNotSynced(t *testing.T) {
	e := harness.New(t)
	e.Cloud.AddCertificate(godo.Certificate{Name: "site", Type: "custom"})
	certificate, https := harness.Annotate("certificate-name", "site"), harness.Ports(harness.TCP(443))
	switched := e.CreateService("switched", https, certificate)
	switchedLB := switched.LeaveAsIncumbent()
	e.Start()
	e.CreateShared("network", map[string]string{"type": "REGIONAL_NETWORK", "enable-proxy-protocol": "true"})
	e.CreateShared("regional", map[string]string{"type": "REGIONAL"})
	web := e.CreateService("web", https)
	tls := e.CreateService("tls", harness.Joining("network", 443), certificate)
	proxied := e.CreateService(
		"proxied",
		harness.Joining("network", 80),
		harness.Annotate("enable-proxy-protocol", "true"),
	)
	http3 := func(name string, port int32) *harness.Service {
		return e.CreateService(
			name,
			harness.Joining("regional", port),
			certificate,
			harness.Annotate("tls-ports", fmt.Sprint(port)),
			harness.Annotate("http3-port", fmt.Sprint(port)),
		)
	}
	first := http3("first", 443)

	t.Log("A switch says so, and writes nothing.")
	switched.WaitCondition(harness.Synced, false, "certificate-name", "ends no TLS")
	switched.WaitReady()
	e.WantUntouched(switchedLB)

	t.Log("So does a certificate on day two, while the rest goes on following.")
	lb := web.WaitReady()
	pluginCommand(
		e,
		"plan",
		"-f",
		"-",
	).input(pluginManifest(e, "web", https, certificate)).
		want(pluginFound, "ends no TLS")
	web.Update(certificate, harness.Annotate("allow-rules", "192.0.2.0/24"))
	web.WaitCondition(harness.Synced, false, "ends no TLS", "create a new Service")
	web.WaitCondition(harness.Ready, true)
	e.WaitLB(lb.ID, "the allow-list", func(lb godo.LoadBalancer) bool {
		return lb.Firewall != nil && len(lb.Firewall.Allow) == 1
	})
	e.WaitBackends(lb.ID, append(e.Nodes, e.AddNode("joined"))...)
	web.Update(harness.Unannotate("certificate-name"))
	web.WaitCondition(harness.Synced, true)

	t.Log("Members are told too.")
	tls.WaitCondition(harness.Synced, false, "ends no TLS", "join a SharedLoadBalancer")
	proxied.WaitCondition(harness.Synced, false, "sends no PROXY header")
	e.Shared("network").WaitCondition(harness.Synced, false, "create a new SharedLoadBalancer")
	e.Shared("network").WaitServing(tls, proxied)

	t.Log("A shared load balancer has one HTTP/3 rule.")
	first.WaitCondition(harness.Synced, true)
	second := http3("second", 8443)
	second.WaitCondition(harness.Synced, false, "only one HTTP/3 rule")
	first.Update(harness.Unannotate("http3-port"))
	second.WaitCondition(harness.Synced, true)

	t.Log("lint, plan and the controller name the same limits.")
	var ports []corev1.ServicePort
	var sources []string
	for i := range 501 {
		ports, sources = append(ports, harness.TCP(int32(1000+i))), append(sources, fmt.Sprintf("10.0.%d.%d", i/256, i%256))
	}
	over := []harness.ServiceOption{
		harness.Ports(ports[:41]...),
		certificate,
		harness.Annotate("protocol", "http3"),
		harness.Annotate("deny-rules", strings.Join(sources, ",")),
	}
	limits := []string{
		"41 forwarding rules",
		"at most 40",
		"501 deny entries",
		"at most 500",
		"41 HTTP/3 rules",
		"only one",
	}
	for _, command := range []string{"lint", "plan"} {
		pluginCommand(e, command, "-f", "-").input(pluginManifest(e, "big", over...)).want(pluginFound, limits...)
	}
	pluginCommand(
		e,
		"lint",
		"-f",
		"-",
	).input(pluginManifest(e, "web", https, certificate, harness.Annotate("type", "REGIONAL_NETWORK"))).
		want(pluginFound, "ends no TLS")
	e.CreateService("big", over...).WaitCondition(harness.Synced, false, limits...)
	e.WantTotals(3, 0)
}

func TestSilentHarmGetsAWarningAndALineInPlan(t *testing.T) {
	e := harness.New(t)
	e.Cloud.AddCertificate(godo.Certificate{Name: "site", DNSNames: []string{"example.com", "www.example.com"}})
	tuned := e.AddLB(godo.LoadBalancerRequest{
		Name: "tuned", EnableProxyProtocol: true, HTTPIdleTimeoutSeconds: new(uint64(300)),
	})
	bare := e.AddLB(godo.LoadBalancerRequest{Name: "bare"})
	grantAdmissionRights(e)
	e.Start()
	webhook := startAdmission(t, e)
	ordinary := e.CreateService(
		"ordinary",
		harness.WithID(bare.ID),
		harness.Annotate("hostname", "lb.example.com"),
		harness.Annotate("external-dns.alpha.kubernetes.io/hostname", "www.example.com"),
	)
	ordinary.WaitReady()

	for _, tc := range []struct {
		name, reason string
		options      []harness.ServiceOption
		texts        []string
	}{
		{"adopter", "LoadBalancerSettingsReset", []harness.ServiceOption{harness.WithID(tuned.ID)}, []string{"PROXY protocol", "(enable-proxy-protocol)", "300s", "(http-idle-timeout-seconds)"}},
		{"published", "IneffectiveAnnotation", []harness.ServiceOption{
			harness.Annotate("hostname", "shop.example.com"), harness.Annotate("external-dns.alpha.kubernetes.io/hostname", "www.example.com, Shop.Example.com."),
		}, []string{"external-dns", "CNAME of itself", "remove this annotation"}},
		{"encrypted", "LetsEncryptDNSRecords", []harness.ServiceOption{harness.Ports(harness.TCP(443)), harness.Annotate("certificate-name", "site")},
			[]string{"example.com, www.example.com", "disable-lets-encrypt-dns-records to true"}},
	} {
		pluginCommand(
			e,
			"plan",
			"-f",
			"-",
		).input(pluginManifest(e, tc.name, tc.options...)).
			want(0, append(tc.texts, "warning ("+tc.reason+")")...)
		webhook.eventually(e.NewService(tc.name, tc.options...), true, tc.texts[0])
		svc := e.CreateService(tc.name, tc.options...)
		svc.WaitEvent(tc.reason, tc.texts...)
		svc.WaitCondition(harness.Synced, true)
	}
	ordinary.WantNoWarnings()
}

func TestAdviceNamesTheRealCause(t *testing.T) {
	const label = "node.kubernetes.io/exclude-from-external-load-balancers"
	e := harness.New(t, harness.WithCloud(dosim.Config{ResizeInterval: time.Hour}))
	controller := e.Start()
	web := e.CreateService("web", harness.Annotate("enable-proxy-protocol", "true"))
	lb := web.WaitReady()

	t.Log("The key that made it REGIONAL outlasts the key, and the process.")
	controller.Stop()
	web.Update(harness.Unannotate("enable-proxy-protocol"))
	web.UpdateStatus(func(s *corev1.Service) { s.Status.Conditions = nil })
	e.Start()
	web.WaitEvent("LoadBalancerCreated", lb.ID, "REGIONAL", harness.Prefix+"enable-proxy-protocol")
	e.Equal(
		"the type in the condition",
		strings.Contains(web.WaitCondition(harness.Ready, true).Message, "REGIONAL"),
		false,
	)

	t.Log("A resize that came too soon needs nobody.")
	web.Update(harness.Annotate("size-slug", "lb-medium"))
	e.Equal(
		"the reason",
		web.WaitCondition(harness.Synced, false, `size-slug "lb-medium"`, "Waiting is enough").Reason,
		"Waiting",
	)
	e.Equal(
		"it advises a change",
		strings.Contains(web.WaitEvent("CloudRefused", "Waiting is enough").Message, "Change the setting"),
		false,
	)

	t.Log("The override has a cost for a Local Service.")
	web.Update(harness.Unannotate("size-slug"), harness.Annotate("healthcheck-path", "/up"), func(s *corev1.Service) {
		s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal
	})
	web.WaitEvent("IneffectiveAnnotation", "override-health-check", "Local", "rollouts drop connections")

	t.Log("What leaves every Node out is named.")
	e.Nodes[0].Update(func(n *corev1.Node) { metav1.SetMetaDataLabel(&n.ObjectMeta, label, "") })
	e.Nodes[1].Update(func(n *corev1.Node) {
		n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{
			Key: "ToBeDeletedByClusterAutoscaler", Effect: corev1.TaintEffectNoSchedule,
		})
	})
	e.CreateService("late").
		WaitEvent("NodeSkipped", "no load balancer is created", "the label "+label, "the taint ToBeDeletedByClusterAutoscaler")
}
