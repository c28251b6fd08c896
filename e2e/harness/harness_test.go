package harness_test

import (
	"io"
	"slices"
	"strings"
	"syscall"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func shell(e *harness.Env, script string, options ...harness.ProcessOption) *harness.Process {
	return e.Launch("sh", append(options, harness.Program("/bin/sh"), harness.Args("-c", script))...)
}

// The checks that every test relies on must be able to fail.
func TestMisbehaviourIsReported(t *testing.T) {
	var survivor *harness.Process
	err := harness.Run(t.Context(), io.Discard, func(e *harness.Env) {
		survivor = shell(e, "exec sleep 600")
		shell(e, `echo "$DO_ACCESS_TOKEN"`, harness.Setting("DO_ACCESS_TOKEN", "dop_v1_leaked")).WaitExit()
		shell(e, `echo "panic: boom"`).WaitExit()
		var deployment appsv1.Deployment
		deployment.Namespace, deployment.Spec.Template.Spec = "kube-system", corev1.PodSpec{
			ServiceAccountName: "powerless",
			Containers:         []corev1.Container{{Command: []string{"kubectl"}, Args: []string{"get", "secrets"}}},
		}
		e.Launch("kubectl", harness.Program(e.Tool("kubectl")), harness.AsDeployed(&deployment)).WaitExit()
		e.Wait("the refusal to be audited", func() bool {
			return slices.ContainsFunc(e.KubeRequests(), func(r controlplane.Request) bool { return r.Resource == "secrets" })
		})
		<-shell(e, "exit 7").Done()
		shell(e, "true", harness.Setting("DO_METADATA_URL", ""))
	})
	if err == nil {
		t.Fatal("nothing was reported")
	}
	for _, want := range []string{
		"the token dop_v1_leaked is in the log of sh-2",
		"sh-3 crashed: panic: boom",
		"the chart's RBAC does not allow",
		"kubectl-4 list secrets default -> 403",
		"sh-5 ended unasked (exit status 7)",
		`DO_METADATA_URL is "": it must be a loopback URL`,
	} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("the failures lack %q:\n%v", want, err)
		}
	}
	if survivor != nil && syscall.Kill(survivor.PID(), 0) == nil {
		t.Error("a process outlived its Env")
	}
}

func TestProcessesMayExitInAnyOrder(t *testing.T) {
	err := harness.Run(t.Context(), t.Output(), func(e *harness.Env) {
		early := shell(e, "exit 3")
		<-early.Done()
		late := shell(e, "sleep 1; exit 4")
		e.WaitExits(late, early)
		e.Equal("still running", late.Running(), false)
		e.Equal("the exit codes", []int{early.State().ExitCode(), late.State().ExitCode()}, []int{3, 4})
	}, harness.WithNodes(0))
	if err != nil {
		t.Fatal(err)
	}
}
