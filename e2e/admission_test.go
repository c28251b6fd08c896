package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// admissionValidated reports whether the API accepted a validate_only update of the load balancer.
func admissionValidated(log dosim.Log, id string) bool {
	return log.Count(http.MethodPost, "") == 0 && len(log.For(id).WithStatus(http.StatusOK).Where(dosim.Match{
		Method: http.MethodPut, If: func(r dosim.Request) bool { return r.ValidateOnly },
	})) > 0
}

func TestAdmissionOfSettingsAndNames(t *testing.T) {
	e := harness.New(
		t,
		harness.WithCloud(dosim.Config{Quirks: dosim.Quirks{NamesIgnoreCase: true, BareValidateOnly: true}}),
	)
	foreign := e.AddForeignLB("taken")
	e.Start()
	a := startFullAdmission(t, e)
	regional := harness.Annotate("type", "REGIONAL")

	t.Log("Invalid settings are denied with all the reasons; ineffective ones warn.")
	a.apply(e.NewService("web", regional, harness.Named("taken"), harness.Annotate("protocol", "bogus"), harness.Annotate("size-unit", "many"),
		harness.Annotate("sticky-sessions-type", "cookies"), harness.Annotate("health-check-path", "/"),
	)).
		wantDenied(harness.Prefix+`protocol: "bogus"`, harness.Prefix+`size-unit: "many"`, "sticky-sessions-cookie-name", foreign.ID,
			"Warning: "+harness.Prefix+"health-check-path")
	a.apply(e.NewService("web", harness.Annotate("healthcheck-path", "/up")), admissionDryRun).
		wantAllowed("healthcheck-path", "override-health-check")
	a.apply(e.NewService("web", regional, harness.Ports(harness.TCP(50053)))).
		wantDenied("entry port is invalid", "request ID")
	tls := e.NewService("web", harness.Ports(harness.TCP(443)), harness.Annotate("certificate-name", "shop"))
	a.apply(tls).wantDenied(`certificate-name: "shop"`)
	e.Cloud.AddCertificate(godo.Certificate{Name: "shop", Type: "custom"})
	a.apply(tls, admissionDryRun).wantAllowed()

	t.Log("A taken name is denied, in a dry run too.")
	a.apply(e.NewService("web", harness.Named("taken"))).
		wantDenied(`"taken" is taken`, foreign.ID, "serves another cluster", "Choose another name")
	a.apply(e.NewService("web", harness.Named("taken")), admissionDryRun).wantDenied(`"taken" is taken`, foreign.ID)
	a.apply(e.NewService("web", harness.Named("TAKEN"))).wantDenied(dosim.MsgNameTaken)
	a.apply(e.NewService("web", regional, harness.Named("shop")), admissionDryRun).wantAllowed()
	e.WantTotals(0, 0)

	t.Log("A good Service costs one validation, and the controller's writes to it cost none.")
	mark := e.Cloud.Mark()
	a.apply(e.NewService("web", regional, harness.Named("shop"))).wantAllowed()
	web := e.Service("default", "web")
	lb := web.WaitReady()
	e.Wait("the ID annotation", func() bool { return web.Get().Annotations[harness.IDAnnotation] == lb.ID })
	if calls := a.callsSince(mark); len(calls) > 2 || calls.Count(http.MethodPost, dosim.PathLBs) != 1 {
		t.Errorf("want a validation and at most a list, got:\n%s", calls)
	}

	t.Log("An edit is validated as an update.")
	mark = e.Cloud.Mark()
	a.annotate("web", "protocol=http").wantAllowed()
	e.Equal("validated as an update", admissionValidated(a.callsSince(mark), lb.ID), true)
	a.annotate("web", "name=taken").wantDenied(foreign.ID)
	a.annotate("web", "type=REGIONAL_NETWORK").wantAllowed("fixed when a load balancer is created")
	a.annotate("web", "type=REGIONAL", "size-unit=3").wantAllowed() // too soon for the API, but the controller waits
	a.apply(e.NewService("second", harness.Named("shop"))).wantDenied(lb.ID, "Service default/web")
	tenant := e.NewService("second", harness.Named("shop"), harness.InNamespace("kube-public"))
	if answer := a.apply(tenant); answer.allowed || strings.Contains(answer.stderr, "default/web") {
		t.Errorf("another namespace should be denied without learning of the holder, but got: %s", answer.stderr)
	}

	t.Log("A Droplet that has gone is no fault of a Service.")
	e.Cloud.DestroyDroplet(e.Nodes[1].Droplet.ID)
	a.apply(e.NewService("second"), admissionDryRun).wantAllowed()

	a.wantOnlyReads()
	e.WantUntouched(foreign)
	e.Equal("exit code after SIGTERM", a.server.Stop(), 0)
}

func TestAdmissionOfAdoptionAndReturn(t *testing.T) {
	harness.Scenario(t, func(t *testing.T, e *harness.Env) {
		e.Start()
		a := startFullAdmission(t, e)
		wantUpdateOf := func(lb godo.LoadBalancer, svc *corev1.Service) {
			t.Helper()
			mark := e.Cloud.Mark()
			a.apply(svc).wantAllowed()
			e.Equal(svc.Name+" was validated as an update", admissionValidated(a.callsSince(mark), lb.ID), true)
			e.Equal("ID", e.Service("default", svc.Name).WaitReady().ID, lb.ID)
		}

		t.Log("A new Service with an existing load balancer's ID and name.")
		byID := e.AddLB(godo.LoadBalancerRequest{Name: "by-id"})
		a.apply(e.NewService("web", harness.WithID(byID.ID), harness.Named("by-id"), harness.Ports(harness.TCP(50053)))).
			wantDenied("entry port is invalid")
		wantUpdateOf(
			byID,
			e.NewService(
				"web",
				harness.WithID(byID.ID),
				harness.Named("by-id"),
				harness.Annotate("deletion-policy", "delete"),
			),
		)
		a.apply(e.NewService("copy", harness.WithID(byID.ID), harness.Named("by-id")), admissionDryRun).
			wantAllowed("Service default/web", harness.DisownAnnotation)
		a.apply(e.NewService("typo", harness.WithID("nothing")), admissionDryRun).wantAllowed(`"nothing"`, "is ignored")

		t.Log("Adoption by name, and a reinstall.")
		byName := e.AddLB(godo.LoadBalancerRequest{Name: "by-name"})
		retain := harness.Annotate("deletion-policy", "retain")
		wantUpdateOf(
			byName,
			e.NewService("shop", harness.Named("by-name"), harness.Annotate("adopt-by-name", "true"), retain),
		)
		e.Service("default", "shop").Delete().WaitGone()
		a.eventually(e.NewService("other", harness.Named("by-name")), false, "Retained LoadBalancerBinding default.shop")
		wantUpdateOf(byName, e.NewService("shop", harness.Named("by-name"), retain))

		t.Log("A name that is being given up is only a wait.")
		stuck := e.Cloud.Inject(dosim.Fault{Match: harness.Deletes(), Status: http.StatusServiceUnavailable})
		e.Service("default", "web").Delete()
		a.eventually(e.NewService("next", harness.Named("by-id")), true, "being deleted")
		stuck.Remove()

		t.Log("Services of other classes are ignored.")
		mark := e.Cloud.Mark()
		for _, class := range slices.DeleteFunc([]string{"", "example.com/other"}, func(c string) bool { return c == e.Class }) {
			a.apply(e.NewService("alien", harness.OfClass(class), harness.Annotate("size-unit", "bogus")), admissionDryRun).
				wantAllowed()
		}
		e.Equal("calls", len(a.callsSince(mark)), 0)
		a.wantOnlyReads()
	})
}

func TestAdmissionNeverBlocksWhatWasAlreadyWrong(t *testing.T) {
	e := harness.New(t)
	e.AddForeignLB("taken")
	other := e.AddForeignLB("also-taken")
	e.Start()
	regional, bogus := harness.Annotate("type", "REGIONAL"), harness.Annotate("protocol", "bogus")
	invalid, refused := e.CreateService("invalid", regional), e.CreateService("refused", regional)
	invalid.WaitReady()
	refused.WaitReady()
	invalid.Update(bogus)
	refused.Update(harness.Ports(harness.TCP(50053)))
	waiting := e.CreateService("waiting", regional, harness.Named("taken"))
	stripped := e.CreateService("stripped", regional, bogus)
	stripped.WaitEvent("InvalidConfiguration")
	a := startFullAdmission(t, e)

	t.Log("A fault that was there only warns; a new one is denied.")
	a.annotate("invalid", "http-idle-timeout-seconds=90").wantAllowed(`"bogus"`)
	a.annotate("invalid", "protocol=worse").wantDenied(`"worse"`)
	a.annotate("refused", "http-idle-timeout-seconds=90").wantAllowed()
	a.annotate("refused", "protocol=http").wantAllowed("entry port is invalid")
	a.annotate("waiting", "http-idle-timeout-seconds=90").wantAllowed(`"taken" is taken`)
	a.annotate("waiting", "name=also-taken").wantDenied(other.ID)

	t.Log("What leaves the settings alone, or leaves the controller's care, is not even looked at.")
	mark := e.Cloud.Mark()
	a.kubectl("", "label", "service", "invalid", "team=shop").wantAllowed()
	a.annotate("invalid", "example.com/owner=shop", harness.IDAnnotation+"-").wantAllowed()
	a.kubectl("", "set", "selector", "service", "invalid", "app=shop").wantAllowed()
	a.kubectl("", "patch", "service", "stripped", "--type=merge", "-p", `{"metadata":{"finalizers":null}}`).wantAllowed()
	a.annotate("stripped", harness.DisownAnnotation+"=true", "size-unit=many").wantAllowed()
	a.apply(e.NewService("disowned", harness.Disowned(), bogus, harness.Named("taken"))).wantAllowed()
	a.apply(e.NewService("internal", regional, bogus, func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })).
		wantAllowed()
	waiting.Update(func(s *corev1.Service) { s.Finalizers = append(s.Finalizers, "example.com/hold") })
	a.kubectl("", "delete", "--wait=false", "service", "invalid", "waiting").wantAllowed()
	a.annotate("waiting", "size-unit=many").wantAllowed()
	waiting.Update(func(s *corev1.Service) { s.Finalizers = nil })
	invalid.WaitGone()
	waiting.WaitGone()
	e.Equal("calls", len(a.callsSince(mark)), 0)

	a.kubectl("", "patch", "service", "internal", "-p", `{"spec":{"type":"LoadBalancer"}}`).wantDenied(`"bogus"`)
}

func TestAdmissionOnTheCloudsBadDays(t *testing.T) {
	e := harness.New(t)
	e.AddForeignLB("taken")
	e.Start()
	lb := e.CreateService("web", harness.Annotate("type", "REGIONAL")).WaitReady()
	a := startFullAdmission(t, e)
	const unchecked = "Not checked with DigitalOcean"
	// Only the API refuses this one, so a warning shows that it was let through unchecked.
	refused := e.NewService("new", harness.Ports(harness.TCP(50053)))
	during := func(fault dosim.Fault, texts ...string) {
		t.Helper()
		a.eventually(refused, false, "entry port is invalid")
		fault.Token = admissionToken
		defer e.Cloud.Inject(fault).Remove()
		a.apply(refused, admissionDryRun).wantAllowed(append(texts, unchecked)...)
		a.apply(e.NewService("new", harness.Annotate("size-unit", "bogus"))).wantDenied(`"bogus"`)
	}
	during(dosim.Fault{Status: http.StatusBadGateway}, "unavailable", "request ID")
	during(dosim.Fault{Drop: true}, "unavailable")
	during(dosim.Fault{Hang: true}, "unavailable")
	during(dosim.Fault{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After": {"1"}}}, "rate limit")
	during(
		dosim.Fault{Status: http.StatusUnauthorized, Message: "Unable to authenticate " + admissionToken},
		"unauthorized",
		"DO_ACCESS_TOKEN",
	)
	during(
		dosim.Fault{
			Match:   dosim.Match{Method: http.MethodPost},
			Status:  http.StatusForbidden,
			Message: dosim.MsgMissingScope,
		},
		"load_balancer:create",
	)

	e.Cloud.SetLBLimit(2)
	a.eventually(e.NewService("new"), true, "quota")
	e.Cloud.SetLBBusy(lb.ID, true)
	a.annotate("web", "protocol=http").wantAllowed("busy")

	const stranger = "dop_v1_another_account"
	e.Cloud.AddAccount(stranger)
	a.server = a.server.Restart(harness.Setting("DO_ACCESS_TOKEN", stranger))
	a.waitServing()
	a.apply(refused, admissionDryRun).wantAllowed("another account")
}

func TestAdmissionInAClusterThatIsNotReady(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	foreign := e.AddForeignLB("taken")
	taken, invalid := e.NewService(
		"web",
		harness.Named("taken"),
	), e.NewService(
		"web",
		harness.Annotate("sticky-sessions-type", "cookies"),
	)
	const partly = "Only partly checked"

	t.Log("No kubeconfig: the load balancer may be the Service's own, for all the server knows.")
	a := startAdmission(t, e, harness.Setting("KUBECONFIG", ""))
	a.apply(taken, admissionDryRun).wantAllowed(partly, "kubeconfig", foreign.ID)
	a.apply(invalid).wantDenied("sticky-sessions-cookie-name")

	t.Log("No rights, then no CRD.")
	kubeconfig, err := e.Plane.KubeconfigFor(a.server.User)
	e.Must(err)
	a.server = a.server.Restart(harness.Args("--kubeconfig=" + e.WriteFile("admission.kubeconfig", string(kubeconfig))))
	a.waitServing()
	a.apply(taken, admissionDryRun).
		wantAllowed(partly, "services is forbidden", "nodes is forbidden", "mooring-cluster-info", foreign.ID)
	grantAdmissionRights(e)
	a.eventually(taken, true, partly, "CRD is missing", foreign.ID)

	t.Log("No Nodes is a wait, and hides no fault.")
	e.Start()
	a.eventually(taken, false, foreign.ID)
	a.apply(e.NewService("web", harness.Annotate("type", "REGIONAL"))).wantAllowed("No Node can be a backend")
	e.AddNode("first")
	e.Service("default", "web").WaitReady()

	t.Log("A server that is blind still lets the controller annotate.")
	a.server = a.server.Restart(harness.Args("--kubeconfig="))
	a.waitServing()
	late := e.CreateService("late", harness.Named("late"))
	lb := late.WaitReady()
	e.Wait("the ID annotation", func() bool { return late.Get().Annotations[harness.IDAnnotation] == lb.ID })
}

func TestAdmissionServerRefusesBadSettings(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	_, port, _ := strings.Cut(e.FreeAddr(), ":")
	for _, c := range []struct{ args, want []string }{
		{[]string{"--port=70000", "--lb-adoption=sometimes"}, []string{"--port 70000", "LB_ADOPTION", "sometimes"}},
		{[]string{"--cert-dir=" + e.Path("empty")}, []string{"--cert-dir", "tls.crt"}},
		{[]string{"--kubeconfig=" + e.Path("missing")}, []string{"kubeconfig", "missing"}},
	} {
		server := e.Launch(
			harness.AdmissionBinary,
			harness.Args("--host=127.0.0.1", "--port="+port),
			harness.Args(c.args...),
		)
		e.Equal("exit code", server.WaitExit(), 1)
		e.Contains("the message", server.Log(), c.want...)
	}
}
