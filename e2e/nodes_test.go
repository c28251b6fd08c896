package e2e

import (
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestNodeInitialisation(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.Start()
	for _, node := range []*harness.Node{
		e.AddNodeOn(dosim.Droplet{Name: "dual-stack", Size: "s-4vcpu-8gb", IPv6: true}, harness.Uninitialized()),
		e.AddNodeOn(dosim.Droplet{Name: "private", NoPublicIP: true}, harness.Uninitialized()),
		e.AddNodeOn(dosim.Droplet{Name: "gpu", GPU: true}, harness.Uninitialized()),
		e.AddNodeOn(dosim.Droplet{Name: "named-by-ip", PrivateIPv4: "10.110.9.9"}, harness.Uninitialized(), func(n *corev1.Node) { n.Name = "10.110.9.9" }),
	} {
		e.Wait(node.Name+" to be initialised", func() bool {
			return !node.HasTaint(cloudproviderapi.TaintExternalCloudProvider) && len(node.Get().Status.Addresses) > 0
		})
		got, droplet := node.Get(), node.Droplet
		e.Equal("providerID of "+node.Name, got.Spec.ProviderID, droplet.ProviderID())
		e.Equal(
			"type, region and zone of "+node.Name,
			[]string{
				got.Labels[corev1.LabelInstanceTypeStable],
				got.Labels[corev1.LabelTopologyRegion],
				got.Labels[corev1.LabelTopologyZone],
			},
			[]string{droplet.Size, dosim.Region, ""},
		)
		want := []corev1.NodeAddress{
			{Type: "Hostname", Address: droplet.Name},
			{Type: "InternalIP", Address: droplet.PrivateIPv4},
		}
		for _, ip := range []string{droplet.PublicIPv4, droplet.PublicIPv6} {
			if ip != "" {
				want = append(want, corev1.NodeAddress{Type: "ExternalIP", Address: ip})
			}
		}
		e.Equal("addresses of "+node.Name, got.Status.Addresses, want)
	}
	e.Settled()
	e.WantNoWrites(e.Cloud.Log())
}

func TestServiceWaitsForItsFirstNode(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	e.Start(harness.Setting("LB_RESYNC_PERIOD", "1h"))
	web := e.CreateService("web")
	web.WaitCondition(harness.Ready, false)
	e.WantNoWrites(e.Cloud.Log())

	node := e.AddNode("first", harness.Uninitialized())
	e.Equal("Droplets", web.WaitReady().DropletIDs, harness.DropletIDs(node))
}

func TestNodeLifecycle(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0))
	off, destroyed, silent := e.AddNode(
		"off",
		harness.NotReady(),
	), e.AddNode(
		"destroyed",
		harness.NotReady(),
	), e.AddNode(
		"silent",
		harness.NotReady(),
	)
	e.Cloud.PowerOff(off.Droplet.ID)
	e.Cloud.DestroyDroplet(destroyed.Droplet.ID)
	e.Start()

	e.Wait("the shutdown taint", func() bool { return off.HasTaint(cloudproviderapi.TaintNodeShutdown) })
	e.Wait("the destroyed Droplet's Node to go", func() bool { return !destroyed.Exists() })
	e.Equal("the Node of a running Droplet is tainted", silent.HasTaint(cloudproviderapi.TaintNodeShutdown), false)
	e.Equal("the Node of a stopped Droplet exists", off.Exists(), true)
}

func TestCloudErrorNeverDeletesANode(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]dosim.Fault{
		"500":           {Status: http.StatusInternalServerError},
		"401":           {Status: http.StatusUnauthorized},
		"empty reply":   {Body: "{}"},
		"a proxy's 404": {Status: http.StatusNotFound, Body: "<html>Not Found</html>"},
	} {
		t.Run(name, func(t *testing.T) {
			e := harness.New(t)
			e.Start().WaitStarted()
			e.Cloud.Inject(fault)
			mark := e.Cloud.Mark()
			e.Nodes[0].UpdateStatus(harness.NotReady())

			// Twice, because the first reads are not yet part of a proof.
			droplets := dosim.Match{If: func(r dosim.Request) bool { return strings.HasPrefix(r.Path, dosim.PathDroplets) }}
			waitForPersistence(e, mark, droplets)
			waitForPersistence(e, e.Cloud.Mark(), droplets)
			e.Settled()
			e.Equal("the Node exists", e.Nodes[0].Exists(), true)
		})
	}
}
