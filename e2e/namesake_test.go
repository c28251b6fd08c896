package e2e

import (
	"testing"

	cloudproviderapi "k8s.io/cloud-provider/api"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestNodeIsNotInitialisedFromAnotherAccount(t *testing.T) {
	const token = "dop_v1_staging"
	e := harness.New(t)
	e.Cloud.AddAccount(token).AddDroplet(dosim.Droplet{Name: "joining"})
	joining := e.AddNode("joining", harness.Uninitialized())
	wrong := e.Start(harness.Setting("DO_ACCESS_TOKEN", token))
	wrong.WaitLog("failed to get instance metadata", "a Droplet's name is not enough")
	wrong.Kill()
	e.Equal("providerID", joining.Get().Spec.ProviderID, "")

	// The right token sees none of the old Nodes' Droplets either, once they are destroyed.
	for _, node := range e.Nodes {
		e.Cloud.DestroyDroplet(node.Droplet.ID)
		node.UpdateStatus(harness.NotReady())
	}
	wrong.Restart(harness.Setting("DO_ACCESS_TOKEN", dosim.Token))
	e.Wait("the new Node to be initialised", func() bool {
		return !joining.HasTaint(cloudproviderapi.TaintExternalCloudProvider)
	})
	e.Equal("providerID", joining.Get().Spec.ProviderID, joining.Droplet.ProviderID())
}
