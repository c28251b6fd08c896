package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

const terraformExample = "../docs/examples/terraform"

func TestTerraformFindsTheLoadBalancerByName(t *testing.T) {
	e := harness.New(t)
	tofu := openTofu(t, e)
	for i := range 210 { // Ours is not on the provider's first page.
		e.AddLB(godo.LoadBalancerRequest{Name: fmt.Sprint("prod-ingress-", i)})
	}
	e.Start(harness.Setting("LB_RESYNC_PERIOD", ""))

	manifest, err := filepath.Abs(filepath.Join(terraformExample, "service.yaml"))
	e.Must(err)
	e.Kubectl("apply", "--validate=false", "-f", manifest)
	e.Kubectl("wait", "service/ingress", "--for=condition=LoadBalancerReady", "--timeout=3m")
	e.Kubectl("wait", "service/ingress", "--for=condition=LoadBalancerSynced", "--timeout=3m")
	ingress := e.Service("default", "ingress")
	lb := ingress.WaitReady()
	tofu("apply", "-auto-approve")
	e.Equal("ip", []string{tofu("output", "-raw", "ip")}, ingress.Addresses())
	e.Equal("id", tofu("output", "-raw", "id"), lb.ID)

	// Neither tool sees the other's work as drift: both exit with an error if they do.
	e.WaitBackends(lb.ID, append(e.Nodes, e.AddNode("late"))...)
	tofu("plan", "-detailed-exitcode")
	e.Kubectl("diff", "-f", manifest)

	hidden := e.CreateService("hidden", harness.Named("Prod.hidden"), harness.Annotate("type", "REGIONAL"), harness.Annotate("hostname", "shop.example.com"))
	lb = hidden.WaitReady()
	e.Equal("addresses", hidden.Addresses(), []string{"shop.example.com"})
	tofu("apply", "-auto-approve", "-var", "load_balancer_name=Prod.hidden")
	e.Equal("ip behind a hostname", tofu("output", "-raw", "ip"), lb.IP)
}

// openTofu returns a function that runs OpenTofu on a copy of the example.
// With dev_overrides there is no init, and so no use of the network.
func openTofu(t *testing.T, e *harness.Env) func(args ...string) string {
	tofu, provider := optionalTool(t, "tofu"), optionalTool(t, "terraform-provider-digitalocean")
	config := e.WriteFile("tofurc", fmt.Sprintf(`provider_installation {
  dev_overrides {
    "digitalocean/digitalocean" = %q
  }
}
`, filepath.Dir(provider)))
	e.Must(os.CopyFS(e.Path("example"), os.DirFS(terraformExample)))

	return func(args ...string) string {
		t.Helper()
		cmd := e.Command(tofu, append([]string{"-chdir=example"}, args...)...)
		cmd.Env = append(cmd.Env, "TF_CLI_CONFIG_FILE="+config, "TF_INPUT=0", "TF_CLI_ARGS=-no-color", "CHECKPOINT_DISABLE=1",
			"DIGITALOCEAN_TOKEN="+dosim.Token, "DIGITALOCEAN_API_URL="+e.CloudURL)
		return e.Output(cmd)
	}
}
