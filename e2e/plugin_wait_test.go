package e2e

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// pluginOnTerminal starts the plugin with a terminal as its standard error. It returns a wait for texts to show there, and one for its exit code.
func pluginOnTerminal(r pluginRun) (waitShown func(...string), wantExit func(int)) {
	e := r.e
	terminal, device, err := pty.Open()
	e.Must(err)
	screen, err := os.CreateTemp(e.Path(""), "screen")
	e.Must(err)
	r.Stderr = device
	e.Must(errors.Join(r.Start(), device.Close()))
	go func() {
		_, _ = io.Copy(screen, terminal) // it ends with an error once the plugin has gone
		_ = errors.Join(terminal.Close(), screen.Close())
	}()
	waitShown = func(texts ...string) {
		for _, text := range texts {
			e.Eventually(text+" on the terminal", func() error {
				shown, err := os.ReadFile(screen.Name())
				if err == nil && !strings.Contains(string(shown), text) {
					err = fmt.Errorf("it shows %q", shown)
				}
				return err
			})
		}
	}
	return waitShown, func(code int) {
		_ = r.Wait() // the code says it
		e.Equal(fmt.Sprintf("the exit code of %q", r.Args[1:]), r.ProcessState.ExitCode(), code)
	}
}

func TestPluginWaitsForTheServiceAsItIsNow(t *testing.T) {
	e := harness.New(t)
	e.Kubectl("create", "role", "web", "--verb=get", "--resource=services", "--resource-name=web")
	e.Kubectl("create", "rolebinding", "web", "--role=web", "--user=pipeline")
	wait := func(args ...string) pluginRun {
		return pluginCommand(
			e,
			append([]string{"wait", "--as=pipeline", "--timeout=2m"}, args...)...).with("DO_ACCESS_TOKEN=")
	}
	e.Eventually("the pipeline's rights", func() error {
		return e.Command(e.Tool("kubectl"), "auth", "can-i", "get", "service/web", "--as=pipeline").Run()
	})
	wait("web", "--timeout=0").want(pluginFound, "Service default/web: NotFound")
	wait("web", "other").want(pluginFailed, "default/other", "forbidden")
	wait("Web").want(pluginUsage, "cannot name a Service")
	wait("web", "--timeout=-1s").want(pluginUsage, "--timeout")

	shows, exits := pluginOnTerminal(wait("web"))
	shows("Waiting for Service default/web: NotFound")
	web := e.CreateService("web", harness.Named("old")).WithPods()
	shows("Unreported")
	controller := e.Start()
	exits(0)
	lb := e.LB(web.Binding().Spec.LoadBalancerID)
	e.Equal("the addresses", web.Addresses()[0], lb.IP)

	t.Log("kubectl wait passes on the conditions from before an edit.")
	controller.Kill()
	web.Update(harness.Annotate("example.com/owner", "shop"))
	wait("service/web", "--timeout=0").want(0, "Serving", lb.IP)
	web.Update(harness.Named("new"))
	e.Kubectl("wait", "service/web", "--for=condition="+harness.Synced, "--timeout=0")
	pluginCommand(e, "why", "web").want(pluginFound, "default/web: EditPending", "from before the last edit")
	output, _ := wait("web", "--timeout=600ms").CombinedOutput() // the text is checked
	e.Equal("the output without a terminal", string(output), "Error: not ready after 600ms:\n"+
		"  Service default/web: EditPending. The controller has not reported on its latest edit. If this lasts, check that it runs, and is v0.2.0 or later.\n")

	outage := e.Cloud.Inject(dosim.Fault{Match: harness.Updates(), Status: http.StatusServiceUnavailable})
	shows, exits = pluginOnTerminal(wait("web"))
	controller = e.Start()
	shows("CloudUnavailable")
	outage.Remove()
	exits(0)
	e.Equal("the name", e.LB(lb.ID).Name, "new")

	t.Log("Only a verdict on the Service as it is now ends the wait.")
	web.Update(harness.Annotate("size-unit", pluginOddName))
	wait("web").want(pluginFound, "waiting will not help", "InvalidConfiguration", "size-unit")
	controller.Kill()
	web.Update(harness.Annotate("size-unit", "2"))
	type item struct {
		Service, Reason    string
		Ready, NeedsPerson bool
	}
	e.Equal("after the correction", pluginItems[item](wait("web", "--timeout=0"), pluginFound), []item{
		{Service: "web", Reason: "EditPending"},
	})
}

func TestPluginWaitsForMembersAndForWhatNeverComes(t *testing.T) {
	e := harness.New(t)
	e.Start()
	wait := func(args ...string) pluginRun {
		return pluginCommand(e, append([]string{"wait", "--timeout=2m"}, args...)...)
	}
	edge := e.CreateShared("edge", nil)
	web := e.CreateService("web", harness.Joining("edge", 80))
	e.CreateService("db", harness.Joining("edge", 5432))
	wait(
		"web",
		"default/db",
		"slb/edge",
	).want(0, "Service default/web: Serving", "Service default/db: Serving", "SharedLoadBalancer edge: Serving")
	id := e.Binding("slb.mooring.dev." + edge.Name).Spec.LoadBalancerID
	e.Equal("the rules", len(e.LB(id).ForwardingRules), 2)

	e.Kubectl("patch", "slb", "edge", "--type=merge", "--patch", `{"spec":{"settings":{"name":"front"}}}`)
	wait("slb/edge").want(0)
	e.Equal("the name", e.LB(id).Name, "front")

	e.CreateService("rival", harness.Joining("edge", 80))
	e.CreateService("inner", func(s *corev1.Service) { s.Spec.Type = corev1.ServiceTypeClusterIP })
	e.CreateService("other", harness.OfClass("example.com/other"))
	wait(
		"web",
		"rival",
		"other",
	).want(pluginFound, "waiting will not help", "default/web: Serving", "default/rival: SharingRefused", "serves the loadBalancerClass example.com/other")
	wait("inner", "--timeout=0").want(pluginFound, "waiting will not help", "Its type is ClusterIP")

	shows, exits := pluginOnTerminal(wait("web", "other"))
	shows("default/other: Unreported")
	web.Delete()
	exits(pluginFound)
	shows("waiting will not help", "default/web: Deleted")
}

func TestPluginWaitTellsWhatPassesFromWhatNeedsAPerson(t *testing.T) {
	e := harness.New(t)
	e.Start()
	wait := func(args ...string) pluginRun {
		return pluginCommand(e, append([]string{"wait", "--timeout=2m"}, args...)...)
	}
	https := harness.Ports(harness.TCP(443))
	pending, inUse := e.Cloud.AddCertificate(godo.Certificate{Name: "site", State: "pending"}), e.AddForeignLB("in-use")
	e.CreateService("issuing", https, harness.Annotate("certificate-name", "site")).
		WaitCondition(harness.Synced, false, "pending")
	wait("issuing", "--timeout=0").want(pluginFound, "not ready after", "Waiting")
	e.Cloud.SetCertificateState(pending.ID, "verified")
	wait("issuing").want(0)

	e.CreateService("secret", https, harness.Annotate("certificate-secret", "site"))
	wait("secret").want(pluginFound, "waiting will not help", "LB_CERTIFICATE_NAMESPACES")

	t.Log("A warning does not fail the wait, but shows.")
	e.Service("default", "issuing").Update(harness.Annotate("algorithm", "least_connections"))
	wait("issuing").want(0, "Warning: "+harness.Prefix+"algorithm")

	t.Log("A grant is no edit, so adopt returns only once the conflict has gone.")
	e.CreateService("asker", harness.WithID(inUse.ID))
	wait("asker").want(pluginFound, "kubectl mooring adopt")
	e.Cloud.Inject(dosim.Fault{Match: harness.Updates(), Count: 1, Delay: 4 * time.Second})
	pluginCommand(e, "adopt", "asker", "--yes").want(0)
	wait("asker").want(0, inUse.IP)
}
