package e2e

import (
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestSwitchFromAnInstallersController(t *testing.T) {
	const page, name = "docs/guides/switch.md", "kube-system/" + harness.ControllerBinary
	for block, installer := range []struct {
		name, kind, secret, key string
		edits                   []string
	}{
		{"kOps", "DaemonSet", "digitalocean", "access-token", []string{"kind: Deployment", "kind: DaemonSet", "  replicas: 1\n", "", "{app:", "{k8s-app:", "elect=false", "elect=true"}},
		{"KubeOne", "Deployment", "kubeone-ccm-credentials", "DO_TOKEN", []string{"name: digitalocean, key: access-token", "name: kubeone-ccm-credentials, key: DO_TOKEN"}},
	} {
		t.Run(installer.name, func(t *testing.T) {
			e := harness.New(t)
			e.Kubectl(
				"apply",
				"-f",
				e.WriteFile(
					"old.yaml",
					strings.NewReplacer(installer.edits...).Replace(e.RepoFile("e2e/testdata/chart/incumbent.yaml")),
				),
			)
			e.Kubectl(
				"-n",
				"kube-system",
				"create",
				"secret",
				"generic",
				installer.secret,
				"--from-file="+installer.key+"="+e.WriteFile("token", dosim.Token),
			)
			web := e.CreateService("web")
			lb := web.LeaveAsIncumbent()
			statusRun(e, "plan --strict").want(0, installer.kind+" "+name, "default/web: adopt, IP kept")
			statusRun(e, "list").want(0, lb.IP)

			e.Install("helm", e.Tool("helm"))
			e.Output(e.Shell(harness.CodeBlocks(t, page, "kOps and KubeOne", "sh")[block]))
			if installer.kind == "DaemonSet" {
				e.Kubectl("apply", "-f", e.Manifest(harness.ControllerBinary))
			}
			e.Equal(
				"the workloads",
				e.Kubectl(
					"-n",
					"kube-system",
					"get",
					"deployments,daemonsets",
					"-o",
					`jsonpath={range .items[*]}{.kind}={.metadata.labels.app\.kubernetes\.io/component} {end}`,
				),
				"Deployment=controller DaemonSet=node-agent ",
			)
			e.Start()
			web.WaitCondition(harness.Synced, true)
			statusRun(e, "plan --strict").want(0, "Deployment "+name, "default/web: keep, IP kept")
			e.WantUntouched(lb)
		})
	}
}
