package e2e

import (
	"slices"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestIPv4ServicePublishesIPv6OnlyIfItAsks(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.Nodes = append(e.Nodes, e.AddNodeOn(dosim.Droplet{Name: "dual-stack", IPv6: true}))
	old := e.CreateService("old")
	lb := old.LeaveAsIncumbent(func(r *godo.LoadBalancerRequest) {
		r.NetworkStack = godo.LoadBalancerNetworkStackDualstack
	})
	e.Equal("the addresses before", old.Addresses(), []string{lb.IP, lb.IPv6})
	e.Start()

	e.Equal("a new load balancer's IPv6 address", e.CreateService("new").WaitReady().IPv6, "")
	e.Wait("the IPv6 address to be withdrawn", func() bool { return slices.Equal(old.Addresses(), []string{lb.IP}) })
	old.Update(harness.Annotate("network-stack", "DUALSTACK"))
	e.Wait("the IPv6 address to return", func() bool { return slices.Equal(old.Addresses(), []string{lb.IP, lb.IPv6}) })
	e.WantUntouched(lb)
}
