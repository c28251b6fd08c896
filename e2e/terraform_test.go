package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

const (
	terraformGuide   = "docs/guides/use-terraform.md"
	terraformExample = "docs/examples/terraform"
	terraformModule  = terraformExample + "/modules/load-balancer/main.tf"
)

func TestTerraformMakesAServiceAndItsRecord(t *testing.T) {
	e := harness.New(t)
	tf := newTerraform(
		t,
		e,
		terraformExample,
		"load_balancer:read",
		"domain:create",
		"domain:read",
		"domain:update",
		"domain:delete",
	)
	for i := range 210 { // Ours is not on the provider's first page.
		e.AddLB(godo.LoadBalancerRequest{Name: fmt.Sprint("prod-ingress-", i)})
	}
	e.Cloud.AddDomain("example.com")
	controller := e.Start(harness.Setting("LB_RESYNC_PERIOD", ""), harness.Setting("DEFAULT_LB_TYPE", "REGIONAL"))

	tf.follow("A Service and its DNS record")
	tf.wantExcerpts("Avoid drift")
	ingress := e.Service("default", "ingress")
	lb := ingress.WaitReady()
	records := []godo.DomainRecord{{ID: 1, Type: "A", Name: "www", Data: lb.IP, TTL: 1800}}
	e.Equal("the records", e.Cloud.Records("example.com"), records)

	t.Log("Mooring's work is no drift.")
	e.WaitBackends(lb.ID, append(e.Nodes, e.AddNode("late"))...)
	e.Equal("the ID annotation", ingress.Get().Annotations[harness.IDAnnotation], lb.ID)
	tf.run("plan -detailed-exitcode")

	t.Log("A rename takes one apply, and a hostname hides nothing.")
	e.WriteFile(
		terraformExample+"/terraform.tfvars",
		fmt.Sprintf("name = %q\nannotations = {%q = %q}\n", "Prod.shop", harness.Prefix+"hostname", "shop.example.com"),
	)
	tf.run("apply")
	e.Equal("the name", e.LB(lb.ID).Name, "Prod.shop")
	e.Equal("addresses", ingress.Addresses(), []string{"shop.example.com"})
	e.Equal("the records", e.Cloud.Records("example.com"), records)
	e.WantTotals(1, 0)

	t.Log("A stranger who gets the name does not get the record.")
	controller.Kill()
	e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.Name = "renamed" })
	e.AddForeignLB("Prod.shop")
	output, err := tf.command("apply").CombinedOutput()
	e.Equal("the apply fails", err != nil, true)
	e.Contains("its output", string(output), "Another load balancer has this name.")
	e.Equal("the records", e.Cloud.Records("example.com"), records)
}

func TestTerraformMakesALoadBalancerToAdopt(t *testing.T) {
	e := harness.New(t)
	tf := newTerraform(
		t,
		e,
		terraformExample+"/adopt",
		"load_balancer:create",
		"load_balancer:read",
		"load_balancer:delete",
	)
	e.Start()
	e.Kubectl("wait", "--namespace=kube-system", "configmap/mooring-cluster-info", "--for=create", "--timeout=3m")

	tf.follow("A load balancer that Terraform makes")
	edge := e.Service("default", "edge")
	lb := e.WaitBackends(edge.WaitReady().ID, append(e.Nodes, e.AddNode("late"))...)
	e.Equal("the name and port", []any{lb.Name, lb.ForwardingRules[0].EntryPort}, []any{"prod-edge", 443})
	e.Equal("the IP", tf.run("output -raw ip"), lb.IP)

	mark := e.Cloud.Mark()
	tf.run("plan -detailed-exitcode")
	e.Settled()
	e.WantNoWrites(e.Cloud.Since(mark))
	edge.WantNoWarnings()

	tf.run("destroy")
	e.Equal("the Service exists", edge.Exists(), false)
	e.WantTotals(1, 1)
	e.Equal("who deleted it", e.Cloud.Log().Where(harness.Deletes())[0].Token, terraformToken)
}

const terraformToken = "dop_v1_terraform"

// terraform is OpenTofu in an example's folder. Its providers come from a mirror, so it needs no network.
type terraform struct {
	t       *testing.T
	e       *harness.Env
	example string
}

func newTerraform(t *testing.T, e *harness.Env, example string, scopes ...string) terraform {
	e.Install("terraform", optionalTool(t, "tofu"))
	e.WriteFile(
		"tofurc",
		fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", e.Path("mirror")),
	)
	e.Cloud.AddToken(terraformToken, scopes...)
	e.Contains("the guide's scopes", e.RepoFile(terraformGuide), scopes...)
	return terraform{t, e, example}
}

func (tf terraform) shell(script string) *exec.Cmd {
	cmd := tf.e.Shell(script)
	cmd.Env = append(
		cmd.Env,
		"TF_CLI_CONFIG_FILE="+tf.e.Path("tofurc"),
		"TF_INPUT=0",
		"TF_CLI_ARGS=-no-color",
		"CHECKPOINT_DISABLE=1",
		"TF_CLI_ARGS_apply=-auto-approve",
		"TF_CLI_ARGS_destroy=-auto-approve",
		"DIGITALOCEAN_TOKEN="+terraformToken,
		"DIGITALOCEAN_API_URL="+tf.e.CloudURL,
		"KUBE_CONFIG_PATH="+tf.e.Plane.Kubeconfig,
	)
	return cmd
}

func (tf terraform) command(args string) *exec.Cmd {
	return tf.shell("terraform -chdir=" + tf.example + " " + args)
}

func (tf terraform) run(args string) string { return tf.e.Output(tf.command(args)) }

// mirror offers the providers that the example needs, under the addresses by which OpenTofu asks for them.
func (tf terraform) mirror() {
	provider := regexp.MustCompile(`provider\[([^/]+/(?:digitalocean|hashicorp)/(\w+))\]`)
	seen := map[string]bool{}
	for _, match := range provider.FindAllStringSubmatch(tf.run("providers"), -1) {
		if seen[match[1]] { // the module names them again
			continue
		}
		seen[match[1]] = true
		name := "terraform-provider-" + match[2]
		// The examples ask for no version, so any will do for the folder.
		dir := tf.e.Path(filepath.Join("mirror", match[1], "1.0.0", runtime.GOOS+"_"+runtime.GOARCH))
		tf.e.Must(os.MkdirAll(dir, 0o700))
		tf.e.Must(os.Symlink(optionalTool(tf.t, name), filepath.Join(dir, name)))
	}
}

// follow runs the commands under a heading of the guide, on a copy of the example.
func (tf terraform) follow(heading string) {
	tf.wantExcerpts(heading)
	for _, file := range []string{tf.example + "/main.tf", terraformModule} {
		tf.e.WriteFile(file, tf.e.RepoFile(file))
	}
	tf.run("get") // the list of providers needs the module
	tf.mirror()
	tf.e.Output(tf.shell(harness.CodeBlocks(tf.t, terraformGuide, heading, "sh")[0]))
}

// wantExcerpts checks that the HCL under a heading is the example's.
func (tf terraform) wantExcerpts(heading string) {
	tf.e.Contains(
		"the example",
		tf.e.RepoFile(tf.example+"/main.tf"),
		harness.CodeBlocks(tf.t, terraformGuide, heading, "hcl")...)
}
