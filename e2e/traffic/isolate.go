package traffic

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/process"
	"github.com/mooring-ccm/mooring/e2e/tools"
)

const (
	isolatedVariable = "MOORING_TRAFFIC_ISOLATED"
	systemPath       = ":/usr/sbin:/sbin"
)

var enabled = flag.Bool("traffic", false, "run the cases that send real packets")

// isolated reports whether runIsolated started this process. A stray variable
// alone must not let a case change the machine's own network.
func isolated() bool { return os.Getenv(isolatedVariable) != "" && os.Getpid() == 1 }

// unshare returns the arguments that run a command in new namespaces, with no route out.
func unshare(command ...string) []string {
	return append([]string{
		"--user", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc",
		"sh", "-c", `mount -t tmpfs tmpfs /run && exec "$@"`, "sh", // ip keeps its namespaces in /run.
	}, command...)
}

// runIsolated runs the test in a child, and passes on its figures or its failure.
func runIsolated(t *testing.T) {
	t.Helper()
	if !*enabled {
		t.Skip("run this with: make test-traffic")
	}
	// ip and nft are there. t.Setenv cannot be used by cases that run in parallel.
	if path := os.Getenv("PATH"); !strings.HasSuffix(path, systemPath) {
		if err := os.Setenv("PATH", path+systemPath); err != nil {
			t.Fatal(err)
		}
	}
	t.Parallel() // A case spends most of its time waiting for health checks.
	if err := checkMachine(t); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	// The child can download nothing, so it must find everything in place.
	controller, err := tools.Build(t.Context(), harness.ControllerBinary)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tools.Build(t.Context(), harness.AgentBinary); err != nil {
		t.Fatal(err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	only := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	child, err := process.Start(
		"unshare",
		unshare(self, "-test.v", "-test.timeout=15m", "-test.run="+only),
		append(
			os.Environ(),
			isolatedVariable+"=1",
			tools.BinDirVariable+"="+filepath.Dir(controller),
			"TMPDIR="+t.TempDir(),
		),
	)
	if err != nil {
		t.Fatal(err)
	}
	if !child.State().Success() || !strings.Contains(child.Log(), "--- PASS: "+t.Name()+" ") {
		t.Errorf("the case failed (%s):\n%s", child.State(), child.Log())
	}
	for line := range strings.Lines(child.Log()) {
		if _, figure, ok := strings.Cut(line, figureMark); ok {
			t.Log(strings.TrimSpace(figure))
		}
	}
}

// checkMachine says what this machine lacks, and fetches the tools that can be fetched.
func checkMachine(t *testing.T) error {
	if runtime.GOOS != "linux" {
		return fmt.Errorf("network namespaces need Linux, and this is %s", runtime.GOOS)
	}
	for program, debianPackage := range map[string]string{
		"unshare": "util-linux", "nsenter": "util-linux", "setpriv": "util-linux", "ip": "iproute2", "nft": "nftables",
	} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("install the package %s: %w", debianPackage, err)
		}
	}
	const probe = "ip netns add probe && ip link add type bridge && ip link add type veth && nft add table ip probe"
	if _, err := tools.Run(t.Context(), "", "unshare", unshare("sh", "-c", probe)...); err != nil {
		return fmt.Errorf("the kernel must allow user namespaces, with bridges, veth and nftables in them: %w", err)
	}
	for _, tool := range []string{"etcd", "kube-apiserver", "kube-proxy", "kubectl"} {
		if _, err := tools.Find(t.Context(), tool); err != nil {
			return err
		}
	}
	return nil
}
