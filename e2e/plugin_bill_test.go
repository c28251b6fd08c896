package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestPluginShowsTheBillAndClearsTheWaste(t *testing.T) {
	e := harness.New(t)
	e.Start()
	e.CreateService("big", harness.Annotate("type", "REGIONAL"), harness.Annotate("size-unit", "3")).
		WithPods().
		WaitReady()
	e.CreateService("idle", harness.InNamespace("team")).WaitReady()
	e.CreateShared("edge", nil).WaitServing(e.CreateService("member", harness.Joining("edge", 80)).WithPods())
	kept := pluginRetained(e, "kept", "taken")
	e.Cloud.EditLB(kept["taken"].ID, func(lb *godo.LoadBalancer) { lb.DropletIDs = []int{999999} })
	pluginCommand(e, "status", "-n", "team").want(0, "Idle", "$15", "list prices", "nothing that needs a person")

	leaked := e.AddLB(godo.LoadBalancerRequest{Name: "leaked", DropletIDs: harness.DropletIDs(e.Nodes...)})
	parked := e.AddLB(godo.LoadBalancerRequest{Name: "a" + strings.Repeat("0", 31)})
	pluginCommand(e, "status").want(pluginFound, "still billed: 2 suspect load balancers")
	type total struct {
		Namespace                       string
		LoadBalancers, MonthlyListPrice int
	}
	type named struct{ Binding string }
	var got struct {
		Namespaces    []total
		Shared, Total total
		Idle          []named
	}
	e.Must(json.Unmarshal([]byte(pluginCommand(e, "status", "-o", "json").want(pluginFound)), &got))
	e.Equal("namespaces", got.Namespaces, []total{{"default", 3, 36 + 15 + 15}, {"team", 1, 15}})
	e.Equal("shared", got.Shared.LoadBalancers, 1)
	e.Equal("the total", got.Total, total{"", 7, 66 + 15 + got.Shared.MonthlyListPrice + 2*12})
	e.Equal("idle", got.Idle, []named{{"team.idle"}})
	type item struct {
		Size, MonthlyListPrice int
		DeletionPolicy         string
	}
	e.Equal("orphans", pluginItems[item](pluginCommand(e, "orphans"), 0),
		[]item{{1, 15, "retain"}, {1, 15, "retain"}, {1, 12, ""}, {1, 12, ""}})

	t.Log("Only uploads that nothing serves are listed.")
	upload := func(digit string) godo.Certificate {
		name := "mooring-0123456789-" + strings.Repeat("a", 24) + "-" + strings.Repeat(digit, 12)
		return e.Cloud.AddCertificate(godo.Certificate{Name: name, Type: "custom"})
	}
	unused, served := upload("1"), upload("2")
	e.Cloud.AddCertificate(godo.Certificate{Name: "by-hand", Type: "custom"})
	e.Cloud.EditLB(e.AddForeignLB("foreign").ID, func(lb *godo.LoadBalancer) {
		lb.ForwardingRules[0].CertificateID = served.ID
	})
	var account struct{ Certificates []struct{ ID string } }
	e.Must(json.Unmarshal([]byte(pluginCommand(e, "orphans", "--account", "-o", "json").want(0)), &account))
	e.Equal("unused uploads", account.Certificates, []struct{ ID string }{{unused.ID}})
	pluginCommand(e, "orphans", "--account").want(0, unused.Name, "private key")

	t.Log("--all asks once, and spares what may be another cluster's.")
	all := func(args ...string) pluginRun {
		return pluginCommand(e, append([]string{"delete-orphan", "--all"}, args...)...)
	}
	all("default/kept").want(pluginUsage)
	all("-n", "team", "--yes").want(0, "No orphans")
	all().input("n\n").want(pluginRefused, kept["kept"].ID, leaked.ID, "$27 a month", "Delete 2 orphans?")
	e.Equal("deletions", len(e.Cloud.Log().Where(harness.Deletes())), 0)
	e.Cloud.Inject(dosim.Fault{Match: harness.Deletes(), Nth: 1, Status: http.StatusUnprocessableEntity})
	all().input("y\n").want(pluginFailed, "Error: "+kept["kept"].ID, "Deleted load balancer "+leaked.ID)
	all("--yes").want(0, "Deleted load balancer "+kept["kept"].ID, "delete-orphan "+parked.ID, "not this cluster's")
	all("--yes").want(pluginRefused, "no orphan is safe")
	e.WantUntouched(parked)
	pluginCommand(e, "delete-orphan", parked.ID).input("y\n").want(0, "another cluster may be keeping it", "Deleted")
	e.WantTotals(5, 3)
}
