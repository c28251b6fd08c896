package e2e

import (
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/digitalocean/godo"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// pluginRetained leaves a load balancer behind for each name.
func pluginRetained(e *harness.Env, names ...string) map[string]godo.LoadBalancer {
	lbs := map[string]godo.LoadBalancer{}
	for _, name := range names {
		service := e.CreateService(name, harness.Named(name), harness.Annotate("deletion-policy", "retain"))
		lbs[name] = service.WaitReady()
		service.Delete().WaitGone()
	}
	return lbs
}

func TestPluginClearsOrphans(t *testing.T) {
	e := harness.New(t)
	e.Start()
	kept := pluginRetained(e, "by-name", "by-id", "released", "reused")
	e.Cloud.EditLB(kept["reused"].ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = []int{999999} })
	web := e.CreateService("web")
	left := web.WaitReady()
	bound := e.AddLB(godo.LoadBalancerRequest{Name: "next"})
	web.Update(harness.WithID(bound.ID))
	web.WaitEvent("", "kubectl mooring delete-orphan lb-"+left.ID)
	e.Wait("the new address", func() bool {
		return strings.Contains(strings.Join(web.Addresses(), " ")+" ", bound.IP+" ")
	})
	suspect := e.AddLB(godo.LoadBalancerRequest{Name: "leaked", DropletIDs: harness.DropletIDs(e.Nodes...)})
	foreign, empty := e.AddForeignLB("foreign"), e.AddLB(godo.LoadBalancerRequest{Name: "empty"})
	othersLB := e.CreateService("others", harness.OfClass("example.com/other")).LeaveAsIncumbent()

	phases := func() map[string]string {
		found := map[string]string{}
		for _, o := range pluginItems[struct{ ID, Phase string }](pluginCommand(e, "orphans"), 0) {
			found[o.ID] = o.Phase
		}
		return found
	}
	e.Equal("orphans", phases(), map[string]string{
		kept["by-name"].ID:  "Retained",
		kept["by-id"].ID:    "Retained",
		kept["released"].ID: "Retained",
		kept["reused"].ID:   "Retained",
		left.ID:             "Orphaned",
		suspect.ID:          "Suspect",
	})
	pluginCommand(e, "orphans", "-o", "wide").want(0, "lb-"+left.ID, "default/by-name", kept["by-name"].IP)
	pluginCommand(e, "__complete", "release", "").want(0, "default.released")

	for _, command := range []string{"delete-orphan", "release"} {
		pluginCommand(e, command, "default/web", "--yes").want(pluginRefused, "is Bound")
		pluginCommand(e, command, bound.ID, "--yes").want(pluginRefused, "is Bound")
		pluginCommand(e, command, "default/by-name").want(pluginRefused, "[y/N]", kept["by-name"].IP, "not confirmed")
		pluginCommand(e, command, "default/by-name").input("no\n").want(pluginRefused, "not confirmed")
		pluginCommand(e, command, "../nothing", "--yes").want(pluginFailed, "found no orphan")
	}
	pluginCommand(e, "delete-orphan", "--yes", foreign.ID).want(pluginRefused, "nothing shows")
	pluginCommand(e, "delete-orphan", "--yes", empty.ID).want(pluginRefused, "nothing shows")
	pluginCommand(e, "delete-orphan", "--yes", othersLB.ID).want(pluginRefused, "Service default/others uses")
	pluginCommand(e, "delete-orphan", "--yes", "default/reused").want(pluginRefused, "not this cluster's")
	e.Equal("deletions", len(e.Cloud.Log().Where(harness.Deletes())), 0)

	e.Cloud.AddToken("cannot-delete", dosim.ScopesWithout("load_balancer:delete")...)
	for _, orphan := range []string{"default/by-name", suspect.ID} {
		pluginCommand(
			e,
			"delete-orphan",
			"--yes",
			orphan,
		).with("DO_ACCESS_TOKEN=cannot-delete").
			want(pluginFailed, "load_balancer:delete")
	}
	e.Equal("deleting, after a refusal", e.Binding("default.by-name").Spec.Deleting, false)
	e.Equal("the suspect's phase, after a refusal", phases()[suspect.ID], "Suspect")

	pluginCommand(
		e,
		"delete-orphan",
		"default/by-name",
	).input("y\r\n").
		want(0, "Deleted load balancer "+kept["by-name"].ID)
	for _, orphan := range []string{kept["by-id"].ID, "lb-" + left.ID, suspect.ID} {
		pluginCommand(e, "delete-orphan", "--yes", orphan).want(0, "Deleted load balancer")
	}
	e.Cloud.DeleteLB(kept["reused"].ID)
	pluginCommand(e, "delete-orphan", "--yes", "default.reused").want(0, "no longer exists")

	heir := e.CreateService("heir", harness.WithID(kept["released"].ID))
	heir.WaitEvent("LoadBalancerOwnershipConflict")
	pluginCommand(e, "release", "default.released").input("yes\n").want(0, "Released")
	e.Equal("the heir's IP", heir.WaitReady().IP, kept["released"].IP)
	e.Equal("orphans", phases(), map[string]string{})
	e.Equal("bindings", len(e.Bindings()), 2)
	e.WantTotals(5, 4)
}

func TestPluginListsWhatNoBindingHolds(t *testing.T) {
	e := harness.New(t)
	e.Start()
	e.CreateService("web").WaitReady()
	pluginRetained(e, "kept")
	pluginCommand(e, "orphans", "--account").want(0, "A binding holds every load balancer")

	replaced := e.AddNode("replaced")
	e.AddLB(godo.LoadBalancerRequest{Name: "leaked", DropletIDs: harness.DropletIDs(replaced)})
	e.Cloud.DestroyDroplet(replaced.Droplet.ID)
	replaced.Delete()
	defaultName := "a" + strings.Repeat("0f", 15) + "0"
	e.AddLB(godo.LoadBalancerRequest{Name: defaultName})
	foreign := e.AddForeignLB("foreign")
	e.AddLB(godo.LoadBalancerRequest{
		Name: "both", DropletIDs: append(harness.DropletIDs(e.Nodes[0]), foreign.DropletIDs...),
	})
	e.CreateService("others", harness.OfClass("example.com/other"), harness.Named("others")).LeaveAsIncumbent()
	e.Equal("orphans shows the leaked one", strings.Contains(pluginCommand(e, "orphans").want(0), "leaked"), false)

	type facts struct {
		Phase, Droplets, UsedBy string
		DefaultName             bool
	}
	got := map[string]facts{}
	for _, item := range pluginItems[struct {
		facts
		Name    string
		Created time.Time
	}](pluginCommand(e, "orphans", "--account"), 0) {
		got[item.Name] = item.facts
		e.Equal(item.Name+" lacks its age", item.Created.IsZero(), false)
	}
	e.Equal("orphans --account", got, map[string]facts{
		"leaked":    {"Unbound", "None", "", false},
		defaultName: {"Suspect", "None", "", true},
		"foreign": {
			"Unbound",
			"Others",
			"",
			false,
		},
		"both":   {"Unbound", "Mixed", "", false},
		"others": {"Unbound", "ThisCluster", "default/others", false},
	})
	pluginCommand(e, "orphans", "--account").want(0, "AGE", "leaked", foreign.IP)
	pluginCommand(e, "orphans", "--account", "-n", "default").want(pluginUsage, "leave -n out")
}

// pluginPrompt is a standard error that tells when the question has been asked.
type pluginPrompt chan struct{}

func (p pluginPrompt) Write(text []byte) (int, error) {
	if strings.Contains(string(text), "[y/N]") {
		close(p)
	}
	return len(text), nil
}

func TestPluginDeletionRacesAReturningService(t *testing.T) {
	e := harness.New(t)
	e.Start()
	kept := pluginRetained(e, "asked", "read", "sent")
	background := func(r pluginRun) (exited func() int) {
		e.Must(r.Start())
		return func() int {
			_ = r.Wait() // the code is what counts
			return r.ProcessState.ExitCode()
		}
	}
	await := func(what string, signal <-chan struct{}) {
		e.Wait(what, func() bool {
			select {
			case <-signal:
				return true
			default:
				return false
			}
		})
	}

	// The Service returns while the question is open.
	run, prompt := pluginCommand(e, "delete-orphan", "default/asked"), make(pluginPrompt)
	answer, err := run.StdinPipe()
	e.Must(err)
	run.Stderr = prompt
	exited := background(run)
	await("the question", prompt)
	e.Equal("ID", e.CreateService("asked").WaitReady().ID, kept["asked"].ID)
	_, err = io.WriteString(answer, "y\n")
	e.Must(err)
	e.Equal("exit code", exited(), pluginRefused)

	// It returns after the plugin's last look at Kubernetes, which only the binding's write can notice.
	e.Cloud.AddToken("plugin-token")
	held, resume := make(chan struct{}), make(chan struct{})
	arrived := sync.OnceFunc(func() { close(held) }) // a slow list is sent again
	hook := e.Cloud.Inject(dosim.Fault{Match: dosim.Match{Token: "plugin-token"}, Before: func(dosim.Request) {
		arrived()
		select {
		case <-resume:
		case <-t.Context().Done():
		}
	}})
	exited = background(pluginCommand(e, "delete-orphan", "--yes", "default/read").with("DO_ACCESS_TOKEN=plugin-token"))
	await("the plugin's first call", held)
	e.Equal("ID", e.CreateService("read").WaitReady().ID, kept["read"].ID)
	close(resume)
	e.Equal("exit code", exited(), pluginRefused)
	hook.Remove()
	e.Equal("deletions", len(e.Cloud.Log().Where(harness.Deletes())), 0)

	// It returns after a DELETE whose outcome is unknown.
	e.Cloud.Inject(dosim.Fault{Match: harness.Deletes(), Nth: 1, Status: http.StatusBadGateway})
	pluginCommand(e, "delete-orphan", "--yes", "default/sent").want(pluginFailed, "may or may not be deleted")
	sent := e.CreateService("sent", harness.Named("sent"))
	sent.WaitCondition(harness.Synced, false, "delete-orphan has begun")
	e.Equal("addresses", sent.Get().Status.LoadBalancer, corev1.LoadBalancerStatus{})
	pluginCommand(e, "delete-orphan", "--yes", "default/sent").want(0, "Deleted load balancer")
	e.Equal("it has the deleted load balancer", sent.WaitReady().ID == kept["sent"].ID, false)
	e.WantTotals(4, 1)
}
