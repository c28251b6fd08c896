package main

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
)

// welcome overrides each variable that could lead the plugin, Helm or Terraform to a real account or cluster.
const welcome = `
The sandbox is up. Paste this into another terminal:

  export PATH=%[1]s:"$PATH" SANDBOX=%[2]s
  export KUBECONFIG=%[3]s KUBE_CONFIG_PATH=%[3]s
  export DO_OVERRIDE_URL=%[4]s DO_METADATA_URL=%[4]s DIGITALOCEAN_API_URL=%[4]s
  export DO_ACCESS_TOKEN=%[5]s DIGITALOCEAN_TOKEN=%[5]s DIGITALOCEAN_ACCESS_TOKEN=%[5]s
  export %[6]s
  unset DO_ACCESS_TOKEN_FILE KUBE_HOST KUBE_CTX HELM_KUBEAPISERVER HELM_KUBECONTEXT

Then follow docs/tutorial.md, or a guide. The sandbox has:

  node-1, node-2     Nodes, whose Droplets have the tag k8s-worker
  spare-1, spare-2   more such Droplets; one joins with: kubectl create -f "$SANDBOX/spare-1.yaml"
  legacy             a stranger's load balancer
  example-cert       a certificate in the account, for certificate-name
  example-tls        a TLS Secret in the namespace default, for certificate-secret
  example.com        a domain, for Terraform

The controller is not installed with Helm here. To change its settings, start again:

  make sandbox SETTINGS='LB_ADOPTION=never LB_BACKEND_MODE=tag'

No Pods run and no traffic flows. The controller's log follows; Ctrl-C ends it all.

`

// spareNode is a Node as a kubelet registers it.
const spareNode = `apiVersion: v1
kind: Node
metadata: {name: %s}
spec:
  taints: [{key: node.cloudprovider.kubernetes.io/uninitialized, value: "true", effect: NoSchedule}]
status:
  conditions: [{type: Ready, status: "True"}]
`

// settings are variables of the controller's. The plugin needs them too, as it has no Deployment to read them from.
type settings map[string]string

// parseSettings lays NAME=value arguments over the sandbox's own.
func parseSettings(args []string) (settings, error) {
	s := settings{"REGION": dosim.Region, "LB_CERTIFICATE_NAMESPACES": "*"}
	for _, arg := range args {
		name, value, ok := strings.Cut(arg, "=")
		switch {
		case !ok || !regexp.MustCompile(`^[A-Z][A-Z0-9_]*$`).MatchString(name):
			return nil, fmt.Errorf("%q is not a setting; write NAME=value, with a name from docs/reference/settings.md", name)
		case slices.Contains([]string{"DO_OVERRIDE_URL", "DO_METADATA_URL", "DO_ACCESS_TOKEN", "DO_ACCESS_TOKEN_FILE", "KUBECONFIG"}, name):
			return nil, fmt.Errorf("%s cannot be set, because the sandbox uses only its own account and cluster", name)
		}
		s[name] = value
	}
	return s, nil
}

// sandbox prints how to reach the Env, then the controller's log until interrupted.
func (s settings) sandbox(e *harness.Env) {
	furnish(e)
	options := []harness.ProcessOption{harness.Elected()} // With a lease, the plugin can tell that the controller runs.
	var exports []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		options = append(options, harness.Setting(name, s[name]))
		exports = append(exports, name+"="+quote(s[name]))
	}
	controller := e.Start(options...).WaitStarted()
	fmt.Printf(
		welcome,
		quote(e.InstallKubectl()),
		quote(e.Path("")),
		quote(e.Plane.Kubeconfig),
		e.CloudURL,
		dosim.Token,
		strings.Join(exports, " "),
	)

	printed := strings.LastIndex(controller.Log(), "\n") + 1
	for running := true; running; {
		select {
		case <-e.Context().Done():
			running = false
		case <-controller.Done(): // The harness reports it.
			running = false
		case <-time.After(250 * time.Millisecond):
		}
		news := controller.Log()[printed:]
		fmt.Print(news)
		printed += len(news)
	}
}

// furnish adds what the guides refer to.
func furnish(e *harness.Env) {
	tags := []string{"k8s-worker"}
	e.Cloud.AddTags(tags...)
	for _, node := range e.Nodes {
		e.Cloud.EditDroplet(node.Droplet.ID, func(d *dosim.Droplet) { d.Tags = slices.Clone(tags) })
	}
	for _, name := range []string{"spare-1", "spare-2"} {
		e.Cloud.AddDroplet(dosim.Droplet{Name: name, Tags: slices.Clone(tags)})
		e.WriteFile(name+".yaml", fmt.Sprintf(spareNode, name))
	}
	e.AddForeignLB("legacy")
	e.Cloud.AddDomain("example.com")
	e.Cloud.AddCertificate(godo.Certificate{Name: "example-cert", DNSNames: []string{"example.com"}})
	e.PutSecret(testca.New().Issue().Secret("default", "example-tls"))
	// The chart has such a role, but the sandbox must start without helm.
	e.Kubectl("create", "clusterrole", "secrets", "--verb=get,watch", "--resource=secrets")
	e.Kubectl(
		"create",
		"clusterrolebinding",
		"secrets",
		"--clusterrole=secrets",
		"--serviceaccount=kube-system:cloud-controller-manager",
	)
}

// quote makes a text one word of a shell's.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
