package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/process"
)

// asDemo makes the test binary act as the command, which saves linking it twice.
const asDemo = "MOORING_RUN_AS_DEMO"

func TestMain(m *testing.M) {
	if os.Getenv(asDemo) != "" {
		main()
		return
	}
	m.Run()
}

// start runs the demo, and fails the test if it leaves a file behind.
func start(t *testing.T, args ...string) *process.Process {
	t.Parallel()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	tmp := t.TempDir()
	demo, err := process.Start(self, args, slices.Concat(os.Environ(), []string{asDemo + "=1", "TMPDIR=" + tmp}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		demo.Kill()
		if left, _ := filepath.Glob(filepath.Join(tmp, "mooring-*")); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
		if t.Failed() {
			t.Log(demo.Log())
		}
	})
	return demo
}

func TestTour(t *testing.T) {
	demo := start(t)
	if !demo.State().Success() {
		t.Fatalf("the demo ended with %s", demo.State())
	}
	for _, want := range []string{
		"Bound", "LoadBalancerNameConflict", "prod-shop", "prod-store", "requests stop here", "Previous address",
		"204 DELETE", "MEMBERS",
	} {
		if !strings.Contains(demo.Log(), want) {
			t.Errorf("the output lacks %q", want)
		}
	}
}

// terminal is a shell into which the sandbox's lines were pasted.
type terminal struct {
	t       *testing.T
	pasted  string
	environ []string
}

// run returns what a script prints, which must end with that exit code.
func (term terminal) run(script string, code int) string {
	term.t.Helper()
	cmd := exec.CommandContext(term.t.Context(), "/bin/sh", "-ec", term.pasted+"\n"+script)
	cmd.Env = term.environ
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		term.t.Fatalf("%s\nshould exit with %d, got %v:\n%s", script, code, err, output)
	}
	return string(output)
}

// wantLines checks an excerpt of the output, in which … stands for anything and spacing is free.
func wantLines(t *testing.T, output, excerpt string) {
	t.Helper()
	for line := range strings.Lines(excerpt) {
		pattern := strings.ReplaceAll(strings.Join(strings.Fields(regexp.QuoteMeta(line)), " +"), "…", ".*")
		if !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("the output lacks %q:\n%s", line, output)
		}
	}
}

func TestSandboxRefusesBadSettings(t *testing.T) {
	for arg, want := range map[string]string{
		"LB_ADOPTION": "write NAME=value", "lb-adoption=never": "write NAME=value", "DO_ACCESS_TOKEN=mine": "DO_ACCESS_TOKEN cannot be set",
	} {
		t.Run(arg, func(t *testing.T) {
			demo := start(t, "-sandbox", arg)
			if code := demo.State().
				ExitCode(); code != 2 || !strings.Contains(demo.Log(), want) ||
				strings.Contains(demo.Log(), "mine") {
				t.Errorf("it ended with %d; want 2, and %q without the value", code, want)
			}
		})
	}
}

func TestSandboxRunsTheTutorial(t *testing.T) {
	demo := start(
		t,
		"-sandbox",
		"LB_NAME_TEMPLATE=try-{name}",
		"PUBLIC_ACCESS_FIREWALL_NAME=nodes",
		"PUBLIC_ACCESS_FIREWALL_TAGS=k8s-worker",
	)
	for !strings.Contains(demo.Log(), "Ctrl-C") {
		if !demo.Running() {
			t.Fatalf("the sandbox ended with %s", demo.State())
		}
		time.Sleep(100 * time.Millisecond)
	}
	home := t.TempDir()
	term := terminal{
		t:      t,
		pasted: strings.Join(regexp.MustCompile(`(?m)^  (export|unset) .*`).FindAllString(demo.Log(), -1), "\n"),
		// The reader's own settings must not win.
		environ: []string{
			"PATH=/usr/bin:/bin",
			"HOME=" + home,
			"DO_ACCESS_TOKEN=mine",
			"DO_ACCESS_TOKEN_FILE=" + filepath.Join(home, "token"),
		},
	}
	// This comes first, so that nothing below can reach DigitalOcean.
	cloud := strings.Fields(term.run(`echo "$DO_OVERRIDE_URL" "$DIGITALOCEAN_API_URL" "$DO_METADATA_URL"`, 0))
	if len(cloud) != 3 || len(slices.Compact(cloud)) != 1 || !strings.HasPrefix(cloud[0], "http://127.0.0.1:") {
		t.Fatalf("the exported URLs are %q; want the simulator's, three times", cloud)
	}

	const tutorial = "docs/tutorial.md"
	for _, step := range []struct {
		heading string
		code    int
		excerpt bool
	}{
		{"Name a load balancer", 0, true}, {"Rename it", 0, true}, {"Meet a conflict", 3, false},
		{"Ask why", 3, true}, {"Keep the IP", 0, true}, {"Get it back", 0, true},
	} {
		output := term.run(harness.CodeBlocks(t, tutorial, step.heading, "sh")[0], step.code)
		t.Logf("%s:\n%s", step.heading, output)
		if step.excerpt {
			wantLines(t, output, harness.CodeBlocks(t, tutorial, step.heading, "text")[0])
		}
	}

	t.Log("The rest of what the sandbox says it has.")
	term.run(`kubectl create -f "$SANDBOX/spare-1.yaml"
		for certificate in name=example-cert secret=example-tls; do
			name=by-${certificate%=*}
			kubectl create service loadbalancer "$name" --tcp=443 --dry-run=client -o yaml |
				kubectl annotate --local -f - -o yaml "`+harness.Prefix+`certificate-$certificate" | kubectl create -f -
		done
		kubectl mooring wait by-name by-secret --timeout=3m
		kubectl wait node/spare-1 --for=jsonpath='{.spec.providerID}' --timeout=3m`, 0)
	wantLines(
		t,
		term.run("kubectl mooring list", 0),
		"default/by-name try-by-name … Healthy\ndefault/by-secret try-by-secret … Healthy",
	)
	wantLines(t, term.run("kubectl mooring plan", 0), "0 load balancers written to")

	demo.Signal(os.Interrupt)
	if !demo.State().Success() {
		t.Errorf("the sandbox ended with %s", demo.State())
	}
	term.run("kubectl get nodes --request-timeout=5s", 1)
	// Its children have their files in its temporary folder, and so that in their arguments.
	tmp := filepath.Dir(strings.TrimSpace(term.run(`echo "$SANDBOX"`, 0)))
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := os.ReadFile(path); strings.Contains(string(command), tmp+"/") {
			t.Errorf("%q outlived the sandbox", command)
		}
	}
}
