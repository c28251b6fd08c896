package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

type pluginOutcome struct {
	Service, Action, IP string
	Changes             []struct{ Field, From, To string }
	Notes               []struct{ Reason string }
}

// pluginPlan sums up each Service's outcome as "action ip; fields; reasons".
func pluginPlan(r pluginRun, code int) map[string]string {
	summary := map[string]string{}
	for _, o := range pluginItems[pluginOutcome](r, code) {
		parts := []string{o.Action + " " + o.IP}
		for _, c := range o.Changes {
			if c.From != "" {
				parts = append(parts, c.Field)
			}
		}
		for _, n := range o.Notes {
			parts = append(parts, n.Reason)
		}
		summary[o.Service] = strings.Join(parts, "; ")
	}
	return summary
}

func TestPluginChecksBeforeSwitchingAndPreparesTheWayBack(t *testing.T) {
	e := harness.New(t, harness.WithSetting("ANNOTATE_SERVICES", "false"), harness.WithSetting("REGION", ""))
	const deployment = "deployment/" + harness.ControllerBinary
	incumbent := e.RepoPath("e2e/testdata/chart/incumbent.yaml")
	e.Kubectl("apply", "-f", incumbent)
	e.Kubectl("-n", "kube-system", "set", "env", deployment, "DEFAULT_LB_TYPE=REGIONAL", "DO_OVERRIDE_URL="+e.CloudURL)
	e.Kubectl(
		"-n",
		"kube-system",
		"create",
		"secret",
		"generic",
		"digitalocean",
		"--from-file=access-token="+e.WriteFile("token", dosim.Token+"\n"),
	)
	e.Contains(
		"its settings",
		e.Kubectl("-n", "kube-system", "set", "env", deployment, "--list"),
		"DEFAULT_LB_TYPE=REGIONAL",
	)
	plugin := func(args ...string) pluginRun { return pluginCommand(e, args...).with("DO_ACCESS_TOKEN=") }
	plain := e.CreateService("plain")
	shop := e.CreateService(
		"shop",
		harness.InNamespace("shop"),
		harness.Named("shop"),
		harness.Annotate("type", "REGIONAL"),
	)
	plainLB, shopLB := plain.LeaveAsIncumbent(), shop.LeaveAsIncumbent()
	plugin(
		"plan",
		"--strict",
	).want(0, "Deployment kube-system/digitalocean-cloud-controller-manager", "shop/shop: adopt, IP kept", shopLB.IP, "2 to adopt. 0 load balancers written to")
	plugin("orphans").want(0, "No orphans")
	plugin("list").want(0, plainLB.IP, "Unreported")
	plugin("why", "plain").want(pluginFound, "has no available Pod", "adopt, IP kept")

	const managed = "kubernetes.digitalocean.com/firewall-managed"
	plain.Update(harness.Annotate(managed, "false"))
	e.Equal("without a worker firewall", pluginPlan(plugin("plan"), 0)["plain"], "adopt kept")
	e.Kubectl(
		"-n",
		"kube-system",
		"set",
		"env",
		deployment,
		"PUBLIC_ACCESS_FIREWALL_NAME=workers",
		"PUBLIC_ACCESS_FIREWALL_TAGS=workers",
	)
	e.Equal("with one", pluginPlan(plugin("plan"), 0)["plain"], "adopt kept; WorkerFirewallNarrowed")
	e.Kubectl(
		"-n",
		"kube-system",
		"set",
		"env",
		deployment,
		"PUBLIC_ACCESS_FIREWALL_NAME-",
		"PUBLIC_ACCESS_FIREWALL_TAGS-",
	)
	plain.Update(harness.Unannotate(managed))

	e.Cloud.EditLB(shopLB.ID, func(lb *godo.LoadBalancer) { lb.EnableBackendKeepalive = true })
	foreign := e.AddForeignLB("taken")
	clash := e.CreateService("clash", harness.Named("taken"))
	fresh := e.CreateService("fresh")
	e.Equal("plan", pluginPlan(plugin("plan"), pluginFound), map[string]string{
		"plain": "adopt kept",
		"shop":  "adopt kept; backend keepalive; LoadBalancerSettingsReset",
		"clash": "refuse none; LoadBalancerNameConflict",
		"fresh": "create new",
	})
	plugin("plan", "-n", "shop").want(0, "1 to adopt. 1 load balancer written to")
	plugin("plan", "-n", "shop", "--strict").want(pluginFound)
	plugin("plan").want(pluginFound, fresh.DefaultName()+" (REGIONAL)")
	plugin(
		"plan",
		"--default-lb-type=REGIONAL_NETWORK",
	).want(pluginFound, fresh.DefaultName()+" (REGIONAL_NETWORK)", "your own DEFAULT_LB_TYPE")
	e.Cloud.AddAccount("another-account")
	plugin("plan").with("DO_ACCESS_TOKEN=another-account").want(pluginFailed, "another account")
	e.WantNoWrites(e.Cloud.Log())
	for _, request := range e.Cloud.Log() {
		e.Equal("a request for metadata", strings.Contains(request.String(), "metadata"), false)
	}
	e.Equal("the CRD", e.Kubectl("get", "crd", "-o", "name"), "")

	// The controller does what was planned. Its manifest mounts the token as a file.
	e.Kubectl("apply", "-f", e.Manifest(harness.ControllerBinary))
	controller := e.Start(harness.Setting("DEFAULT_LB_TYPE", "REGIONAL"))
	e.Equal("IDs", []string{plain.WaitReady().ID, shop.WaitReady().ID}, []string{plainLB.ID, shopLB.ID})
	freshLB := fresh.WaitReady()
	clash.WaitEvent("LoadBalancerNameConflict")
	e.WaitLB(shopLB.ID, "no keepalive", func(lb godo.LoadBalancer) bool { return !lb.EnableBackendKeepalive })
	e.WantUntouched(plainLB)
	e.WantUntouched(foreign)
	plugin("plan", "-n", "shop", "--strict").want(0, "shop/shop: keep, IP kept")

	plugin(
		"annotate",
		"--dry-run",
	).want(pluginFound, "default/clash: error", "default/plain: "+harness.IDAnnotation+"="+plainLB.ID, "would annotate 3 Services")
	e.Equal("annotations after a dry run", plain.Get().Annotations, map[string]string{})
	clash.Delete().WaitGone()
	plain.Update(harness.Annotate("type", "REGIONAL"), harness.Annotate("deletion-policy", "retain"))
	e.Wait("the policy to be recorded", func() bool { return plain.Binding().Spec.DeletionPolicy == "retain" })
	e.Settled()
	plugin(
		"annotate",
	).want(pluginFound, "default/plain: error", "--overwrite", "no deletion policy", "Annotated 2 Services")
	e.Settled()
	mark := e.Cloud.Mark()
	plugin("annotate", "--overwrite").want(0, "Annotated 1 Service;")
	for service, lb := range map[*harness.Service]godo.LoadBalancer{plain: plainLB, shop: shopLB, fresh: freshLB} {
		got := service.Get().Annotations
		e.Equal(
			"annotations of "+service.Name,
			[]string{got[harness.IDAnnotation], got[harness.Prefix+"type"]},
			[]string{lb.ID, lb.Type},
		)
	}
	plugin("annotate").want(0, "Annotated 0 Services; 3 needed nothing")
	e.Kubectl("-n", "kube-system", "set", "env", deployment, "LB_DEFAULT_ANNOTATIONS=allow-rules=10.0.0.0/8")
	plugin("annotate").want(pluginFound, "(from LB_DEFAULT_ANNOTATIONS)", "3 not ready")
	e.Kubectl("-n", "kube-system", "set", "env", deployment, "LB_DEFAULT_ANNOTATIONS-")
	e.Settled()
	e.WantNoWrites(e.Cloud.Since(mark))

	e.Kubectl("-n", "kube-system", "scale", deployment, "--replicas=0")
	controller.Stop() // as a kubelet would; the incumbent's manifest takes its permissions away
	e.Kubectl("-n", "kube-system", "wait", "--for=delete", "pod", "-l", "app="+harness.ControllerBinary, "--timeout=2m")
	e.Kubectl("apply", "-f", incumbent)
	plugin("plan", "--strict").want(0, "3 to keep")
}

func TestPluginPlansWhatApplyWouldDo(t *testing.T) {
	e := harness.New(t)
	controller := e.Start()
	regional := harness.Annotate("type", "REGIONAL")
	local := func(s *corev1.Service) { s.Spec.ExternalTrafficPolicy = corev1.ServiceExternalTrafficPolicyLocal }
	manifest := pluginManifest(
		e,
		"web",
		regional,
		local,
		harness.Named("old"),
		harness.Annotate("enable-proxy-protocol", "true"),
	)
	pluginApply(e, manifest)
	web := e.Service("default", "web")
	lb, spare := web.WaitReady(), e.AddLB(godo.LoadBalancerRequest{Name: "spare"})
	e.Cloud.AddCertificate(godo.Certificate{Name: "site"})
	e.Settled()
	mark, version := e.Cloud.Mark(), web.Get().ResourceVersion
	plan := func(manifest string) pluginRun { return pluginCommand(e, "plan", "-f", "-").input(manifest) }

	clusterIP := func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP }
	bogus := harness.Annotate("protocol", "bogus")
	edited := pluginManifest(
		e,
		"web",
		regional,
		local,
		harness.Named("new"),
		harness.Ports(harness.TCP(80), harness.TCP(443)),
	)
	for _, test := range []struct {
		manifest string
		code     int
		want     map[string]string
	}{
		{manifest, 0, map[string]string{"web": "keep kept"}},
		{edited, 0, map[string]string{"web": "rename kept; name; forwarding rules; PROXY protocol; ipMode"}},
		{pluginManifest(e, "web", clusterIP), pluginFound, map[string]string{"web": "delete lost"}},
		{pluginManifest(e, "web", clusterIP, harness.Annotate("deletion-policy", "retain")), 0, map[string]string{"web": "retain kept"}},
		{pluginManifest(e, "web", regional, local, bogus), pluginFound, map[string]string{"web": "refuse kept; InvalidConfiguration"}},
		// Leaving Local frees the healthCheckNodePort, which is followed whatever else is wrong.
		{pluginManifest(e, "web", regional, bogus), pluginFound, map[string]string{"web": "refuse kept; health check; InvalidConfiguration"}},
		{pluginManifest(e, "copy", harness.WithID(lb.ID)), pluginFound, map[string]string{"copy": "refuse none; LoadBalancerOwnershipConflict"}},
		{
			pluginManifest(e, "a", harness.Named("twin"), harness.Ports(harness.TCP(443)), harness.Annotate("certificate-name", "site")) +
				pluginManifest(e, "b", harness.Named("twin")) + pluginManifest(e, "c", harness.OfClass("example.com/other")) + pluginManifest(e, "d", clusterIP),
			pluginFound, map[string]string{"a": "create new; LetsEncryptDNSRecords", "b": "refuse none; LoadBalancerNameConflict", "c": "ignore none"},
		},
	} {
		e.Equal("plan of "+test.manifest, pluginPlan(plan(test.manifest), test.code), test.want)
	}
	plan(
		pluginManifest(e, "web", harness.WithID(spare.ID)),
	).want(pluginFound, "adopt, IP LOST", lb.ID+", is left running")
	plan(
		edited,
	).want(0, fmt.Sprintf("+ tcp:443 to tcp:<new nodePort>, tcp:80 to tcp:%d", web.Get().Spec.Ports[0].NodePort))
	plan(manifest+manifest).want(pluginFailed, "give each Service once")
	plan(strings.Replace(manifest, `"true"`, "true", 1)).want(pluginFailed, "<stdin>:6", "quote it")
	e.WantNoWrites(e.Cloud.Since(mark))
	e.Equal("the Service's version", web.Get().ResourceVersion, version)

	pluginApply(e, edited)
	e.WaitLB(lb.ID, "the edits", func(lb godo.LoadBalancer) bool { return lb.Name == "new" && !lb.EnableProxyProtocol })
	e.Settled()
	e.Equal("plan after apply", pluginPlan(plan(edited), 0), map[string]string{"web": "keep kept"})

	controller.Kill()
	e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.EnableProxyProtocol = true })
	pluginCommand(e, "plan").want(0, "update, IP kept", "PROXY protocol, which was changed outside Kubernetes")
	e.Equal(
		"drift that is only reported",
		pluginPlan(pluginCommand(e, "plan", "--lb-drift-policy=report"), 0),
		map[string]string{"web": "keep kept; ipMode; LoadBalancerDrifted"},
	)
	e.Cloud.DeleteLB(lb.ID)
	e.Equal("a deleted load balancer", pluginPlan(pluginCommand(e, "plan"), pluginFound), map[string]string{
		"web": "create lost; LoadBalancerMissing",
	})
}

func TestPluginPreviewsAMoveToAClass(t *testing.T) {
	const class = "mooring.dev/digitalocean"
	e := harness.New(t)
	regional := harness.Annotate("type", "REGIONAL")
	old := e.CreateService("web", regional)
	lb := old.LeaveAsIncumbent()
	old.Update(harness.WithID(lb.ID))
	moved := pluginManifest(e, "web", regional, harness.OfClass(class), harness.WithID(lb.ID))
	plan := func(manifest string) pluginRun {
		return pluginCommand(e, "plan", "-f", "-", "--lb-class", class).input(manifest)
	}

	pluginCommand(e, "plan", "-f", "-").input(moved).want(pluginFound, "ignore, IP AT RISK", "--lb-class="+class)
	plan(
		moved,
	).want(pluginFound, "refuse, IP AT RISK", "kubectl -n default annotate service web "+harness.DisownAnnotation+"=true")
	e.Kubectl("-n", "default", "annotate", "service", "web", harness.DisownAnnotation+"=true")
	plan(moved).want(pluginFound, "adopt, IP AT RISK", "deletes the live Service first", "warning (ServiceNameReused)")
	renamed := pluginManifest(e, "web-mooring", regional, harness.OfClass(class), harness.WithID(lb.ID))
	plan(renamed).want(0, "adopt, IP kept", lb.IP, "tcp:80 to tcp:<new nodePort>")
	plan(
		pluginManifest(e, "web", regional, harness.OfClass(class)),
	).want(pluginFound, "create, IP LOST", "To keep load balancer "+lb.ID)
	e.WantNoWrites(e.Cloud.Log())

	e.Start(harness.ServeClass(class)).WaitStarted() // in time to see the Service disowned
	old.Update(func(s *corev1.Service) { s.Finalizers = nil })
	old.Delete().WaitGone()
	pluginApply(e, renamed)
	e.Equal("IP", e.Service("default", "web-mooring").WaitReady().IP, lb.IP)
}

func TestPluginPlansEveryChangeOfStatus(t *testing.T) {
	e := harness.New(t)
	regional, proxied := harness.Annotate("type", "REGIONAL"), harness.Annotate("enable-proxy-protocol", "true")
	withProxy := func(r *godo.LoadBalancerRequest) { r.EnableProxyProtocol = true }
	web, pinned := e.CreateService(
		"web",
		regional,
		proxied,
	), e.CreateService(
		"pinned",
		harness.InNamespace("pinned"),
		regional,
		proxied,
		harness.Annotate("ip-mode", "VIP"),
	)
	lb := web.LeaveAsIncumbent(withProxy)
	pinned.LeaveAsIncumbent(withProxy)
	hidden := e.CreateService("hidden", harness.InNamespace("hidden"), harness.Annotate("hostname", "lb.example.com"))
	hiddenLB := hidden.LeaveAsIncumbent()

	pluginCommand(
		e,
		"plan",
		"-n",
		"default",
		"--strict",
	).want(pluginFound, "~ ipMode\n      - VIP\n      + Proxy", "allow and deny lists", "0 load balancers written to")
	pluginCommand(e, "plan", "-n", "pinned", "--strict").want(0, "adopt, IP kept")
	pluginCommand(e, "plan", "-n", "hidden").want(0, "- lb.example.com\n      + "+hiddenLB.IP+", lb.example.com")

	e.Start()
	web.WaitCondition(harness.Synced, true)
	e.Equal("the mode", *web.Get().Status.LoadBalancer.Ingress[0].IPMode, corev1.LoadBalancerIPModeProxy)
	e.WantUntouched(lb)
	pluginCommand(e, "plan", "-n", "default", "--strict").want(0, "keep, IP kept")
}

func TestPluginPlansToParkWhatNoServiceHas(t *testing.T) {
	e := harness.New(t)
	controller := e.Start()
	service := e.CreateService("web", harness.Annotate("deletion-policy", "retain"))
	lb := service.WaitReady()
	service.Delete().WaitGone()
	e.WaitBackends(lb.ID)
	pluginCommand(e, "plan", "--fail-on=change").want(0, "No Services")

	// The load balancer still has its backends, as an older version may have left it.
	controller.Stop()
	e.Cloud.EditLB(lb.ID, func(kept *godo.LoadBalancer) { kept.DropletIDs = lb.DropletIDs })
	pluginCommand(e, "plan").want(0, "LoadBalancerBinding default.web: park, IP kept", lb.ID, "1 to park")
	pluginCommand(e, "plan", "--fail-on=change", "-o", "json").want(3, `"kept"`, `"action": "park"`, `"service": "web"`)
	pluginCommand(e, "plan", "--fail-on=change", "-n", "kube-system").want(0)
	unrelated := pluginManifest(e, "db", func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })
	pluginCommand(e, "plan", "--fail-on=change", "-f", "-").input(unrelated).want(0)
}
