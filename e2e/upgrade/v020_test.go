package upgrade

import (
	"slices"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// This file has the cases that v0.2.0 was the first to store, and the checks of them.

const tlsSecret = "shop-tls"

// populateV020 adds uploads, shared load balancers, and load balancers that are another cluster's or nobody's.
func populateV020(e *harness.Env) {
	// A certificate's dates cannot be moved when the recording is restored, so it has to last.
	const year = 365 * 24 * time.Hour
	leaf := testca.New().IssueFor(nil, time.Now().Add(-5*year), 90*year)
	e.PutSecret(leaf.Secret("default", tlsSecret))
	fromSecret := harness.Annotate("certificate-secret", tlsSecret)
	uploaded := createNamed(e, "uploaded", harness.Ports(harness.TCP(80), harness.TCP(443)), fromSecret)

	front := e.CreateShared("front", map[string]string{"name": "front", "type": "REGIONAL", "size-unit": "2"})
	mesh := e.CreateShared("mesh", map[string]string{"name": "mesh", "allow-rules": "cidr:192.0.2.0/24"})
	http := e.CreateService("front-http", harness.Joining("front", 80))
	https := e.CreateService("front-https", harness.Joining("front", 443), fromSecret)
	database := e.CreateService("mesh-database", harness.Joining("mesh", 5432))

	taken, letGo := createNamed(e, "taken"), createNamed(e, "let-go")
	for _, name := range []string{"waiting", "granted"} {
		createNamed(e, name, harness.WithID(e.AddForeignLB(name).ID))
	}

	uploaded.WaitServing(leaf.X509.Raw)
	front.WaitServing(http, https)
	mesh.WaitServing(database)

	stranger := e.Cloud.AddDroplet(dosim.Droplet{Name: "of-another-cluster"})
	e.Cloud.EditLB(taken.WaitReady().ID, func(lb *godo.LoadBalancer) { lb.Tag, lb.DropletIDs = "", []int{stranger.ID} })
	e.Wait("the load balancer to count as taken", func() bool { return taken.Binding().Spec.Taken })

	letGo.WaitReady()
	letGo.Update(harness.Disowned())
	letGo.WaitEvent("LoadBalancerRetained")
	letGo.Delete().WaitGone()

	for _, name := range []string{"waiting", "granted"} {
		e.Wait(name+" to wait for a grant", func() bool {
			binding := e.Binding("default." + name)
			return binding != nil && binding.Spec.AwaitedID != ""
		})
	}
	e.Wait("two load balancers to be parked", func() bool {
		retained, _ := e.Cloud.LBNamed("retained")
		orphaned, _ := e.Cloud.LBNamed("orphaned")
		return len(retained.DropletIDs)+len(orphaned.DropletIDs) == 0
	})
}

// leaveGrant has the release's plugin write a grant. The controller must have stopped, or it would use the grant up.
func leaveGrant(e *harness.Env) {
	plugin := e.Launch(
		harness.PluginBinary,
		harness.Program(releasedBinary(harness.PluginBinary)),
		harness.Args("adopt", "granted", "--yes"),
	)
	e.Wait("the grant", func() bool { return e.Binding("default.granted").Spec.Grant != nil })
	plugin.Kill()
}

// checkV020 runs after the upgrade, which began at the mark, and before any Service is deleted.
func checkV020(t *testing.T, e *harness.Env, before state, mark dosim.Mark) {
	service := func(name string) *harness.Service { return e.Service("default", name) }

	t.Log("The grant was used. The Service without one still waits.")
	e.Equal("the granted load balancer", service("granted").WaitReady().ID, before.lbID("granted"))
	e.Equal("the grant", service("granted").Binding().Spec.Grant == nil, true)
	e.Equal("the addresses of the waiting Service", service("waiting").Addresses(), []string{})

	t.Log("Parked load balancers, those of another cluster and the upload got no write, even for the new Node.")
	for _, name := range []string{"retained", "orphaned", "waiting", "taken", "let-go"} {
		e.WantNoWrites(writesTo(e.Cloud.Since(mark), e.LB(before.lbID(name))))
	}
	e.Equal("the certificates", e.Cloud.Certificates(), before.Cloud.Certificates)

	t.Log("The history still says which load balancer was let go, so adopting it needs no grant.")
	heir := e.CreateService("heir", harness.WithID(before.lbID("let-go")))
	e.Equal("the load balancer that was let go", heir.WaitReady().ID, before.lbID("let-go"))

	t.Log("Members keep their ports, and can leave.")
	e.Shared("mesh").WaitServing(service("mesh-database"))
	service("front-http").Delete().WaitGone()
	e.Equal("the shared load balancer", e.Shared("front").WaitServing(service("front-https")).ID, before.lbID("front"))

	t.Log("A renewal replaces the upload, which is still known as this cluster's and is deleted.")
	isCustom := func(c godo.Certificate) bool { return c.Type == "custom" }
	upload := before.Cloud.Certificates[slices.IndexFunc(before.Cloud.Certificates, isCustom)]
	renewed := testca.New().Issue()
	e.PutSecret(renewed.Secret("default", tlsSecret))
	service("uploaded").WaitServing(renewed.X509.Raw)
	e.Wait("the old upload to be deleted", func() bool {
		return !slices.ContainsFunc(e.Cloud.Certificates(), func(c godo.Certificate) bool { return c.ID == upload.ID })
	})
}
