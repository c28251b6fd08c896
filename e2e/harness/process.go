package harness

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"syscall"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/e2e/controlplane"
	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/process"
)

// The product's commands, for Env.Binary.
const (
	ControllerBinary = "digitalocean-cloud-controller-manager"
	AdmissionBinary  = "digitalocean-cloud-controller-manager-admission-server"
	AgentBinary      = "mooring-node-agent"
	PluginBinary     = "kubectl-mooring"
)

// Process is a program that runs against an Env, and is killed with it.
type Process struct {
	*process.Process
	// User is its name in Env.KubeRequests.
	User string

	env     *Env
	name    string
	account string
	started time.Time
	token   string
	options []ProcessOption
	// mayExit is set once the test has asked for, or waits for, its end.
	mayExit bool
}

type processSpec struct {
	path       string
	args       []string
	settings   map[string]string
	user       string
	groups     []string
	kubeconfig string
	// account is the chart's ServiceAccount, if user is only an alias of it.
	account string
	// wrapper is a command that ends by executing the program, which is added to its arguments.
	wrapper []string
}

// ProcessOption changes how Env.Start and Env.Launch run a program.
type ProcessOption func(*processSpec)

// Setting sets an environment variable; an empty value unsets it. The two that
// keep the program on loopback cannot be unset.
func Setting(name, value string) ProcessOption {
	return func(s *processSpec) { s.settings[name] = value }
}

// ServeClass makes the controller serve only Services of that
// loadBalancerClass, or with "" those that have none.
func ServeClass(class string) ProcessOption { return Setting("LB_CLASS", class) }

// Args adds arguments. A repeated flag overrides the harness's own.
func Args(args ...string) ProcessOption {
	return func(s *processSpec) { s.args = append(s.args, args...) }
}

// Program runs the binary at path in place of Mooring's controller.
func Program(path string) ProcessOption { return func(s *processSpec) { s.path = path } }

// Wrapped runs the program through a command such as nsenter, which must execute it in its own process.
func Wrapped(command ...string) ProcessOption { return func(s *processSpec) { s.wrapper = command } }

// AsServiceAccount gives the program only the rights that the test's RBAC
// objects grant to that account. The default is the chart's account, or
// for a Program a cluster-admin.
func AsServiceAccount(namespace, name string) ProcessOption {
	return func(s *processSpec) {
		s.user, s.groups = serviceAccountUser(namespace, name), serviceAccountGroups(namespace)
	}
}

// Elected turns on leader election, with a lease that no stall of the machine can cost.
func Elected() ProcessOption {
	return Args("--leader-elect=true", "--leader-elect-lease-duration=10m", "--leader-elect-renew-deadline=5m")
}

// Start runs a controller as the chart does, but without leader election or a
// health port, and returns at once.
func (e *Env) Start(options ...ProcessOption) *Process {
	e.t.Helper()
	controller := func(s *processSpec) {
		s.args = []string{
			"--kubeconfig=" + s.kubeconfig,
			"--leader-elect=false",
			"--secure-port=0",
			"--bind-address=127.0.0.1",
		}
	}
	return e.Launch(ControllerBinary, append([]ProcessOption{controller}, options...)...)
}

// StartAgent runs the node agent with the chart's account. The agent changes routes, so
// the wrapper, or else this process, must be in a network namespace that the test made.
func (e *Env) StartAgent(wrapper ...string) *Process {
	e.t.Helper()
	return e.Launch(AgentBinary, Wrapped(wrapper...), Setting("DO_ACCESS_TOKEN", ""), func(s *processSpec) {
		s.args = []string{"--kubeconfig=" + s.kubeconfig}
	})
}

// Launch runs one of the product's commands with the chart's account and
// arguments, then those in options, the settings of this Env, and a KUBECONFIG.
func (e *Env) Launch(binary string, options ...ProcessOption) *Process {
	e.t.Helper()
	name := fmt.Sprintf("%s-%d", binary, len(e.processes)+1)
	spec := processSpec{
		settings:   e.settings(),
		user:       name,
		groups:     []string{adminGroup},
		kubeconfig: e.Path(name + ".kubeconfig"),
	}
	spec.settings["KUBECONFIG"] = spec.kubeconfig
	for _, option := range options {
		option(&spec)
	}
	if spec.path == "" {
		spec.path = e.Binary(binary)
		e.confine(binary, &spec)
	}
	kubeconfig, err := e.Plane.KubeconfigFor(cmp.Or(spec.account, spec.user), spec.groups...)
	e.Must(err)
	e.WriteFile(name+".kubeconfig", string(kubeconfig))

	started := time.Now()
	command := slices.Concat(spec.wrapper, []string{spec.path}, spec.args)
	child, err := process.Start(command[0], command[1:], e.environ(spec.settings))
	e.Must(err)
	p := &Process{
		Process: child,
		User:    spec.user,
		env:     e,
		name:    binary,
		account: spec.account,
		started: started,
		options: options,
	}
	p.token = strings.TrimSpace(spec.settings["DO_ACCESS_TOKEN"])
	e.processes = append(e.processes, p)
	return p
}

// adminGroup has all rights but, unlike system:masters, is audited.
const adminGroup = "e2e:admins"

func (e *Env) grantAdminGroup() {
	e.t.Helper()
	e.Create(&rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: adminGroup},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: "cluster-admin"},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.GroupKind, Name: adminGroup}},
	})
}

// environ is the whole environment of a child.
func (e *Env) environ(settings map[string]string) []string {
	e.t.Helper()
	for _, name := range []string{"DO_OVERRIDE_URL", "DO_METADATA_URL"} {
		if !isLoopback(settings[name]) {
			e.t.Fatalf("%s is %q: it must be a loopback URL, so that nothing real is contacted", name, settings[name])
		}
	}
	var environ []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if settings[name] != "" {
			environ = append(environ, name+"="+settings[name])
		}
	}
	return environ
}

// Kill ends the process with SIGKILL.
func (p *Process) Kill() {
	p.mayExit = true
	p.Process.Kill()
}

// KillAfter kills the process once the cloud has applied the next matching
// request, before any reply. Follow it with WaitExit.
func (p *Process) KillAfter(match dosim.Match) {
	p.mayExit = true
	p.env.Cloud.Inject(dosim.Fault{
		Match: match, Nth: 1, Drop: true, AfterEffect: true, After: func(dosim.Request) { p.Process.Kill() },
	})
}

// Stop sends SIGTERM and returns the exit code.
func (p *Process) Stop() int {
	p.env.t.Helper()
	p.mayExit = true
	p.Signal(syscall.SIGTERM)
	return p.WaitExit()
}

// Restart kills the process and returns a new one, with the same options and these.
func (p *Process) Restart(options ...ProcessOption) *Process {
	p.env.t.Helper()
	p.Kill()
	return p.env.Launch(p.name, slices.Concat(p.options, options)...)
}

// WaitExit waits for the process to end by itself, and returns its exit code.
func (p *Process) WaitExit() int {
	p.env.t.Helper()
	p.env.WaitExits(p)
	return p.State().ExitCode()
}

// WaitExits waits for the processes to end by themselves, in any order.
func (e *Env) WaitExits(processes ...*Process) {
	e.t.Helper()
	for _, p := range processes {
		p.mayExit = true
	}
	for _, p := range processes {
		e.Wait(p.User+" to exit", func() bool { return !p.Running() })
	}
}

// WaitStarted waits until the controller watches Services, which only a leader does.
func (p *Process) WaitStarted() *Process {
	p.env.t.Helper()
	p.env.Wait(p.User+" to watch Services", func() bool {
		return slices.ContainsFunc(p.env.KubeRequests(), func(r controlplane.Request) bool {
			return r.User == p.User && r.Verb == "watch" && r.Resource == "services" && r.Time.After(p.started)
		})
	})
	return p
}

// WaitLog waits until the process has printed all of the texts.
func (p *Process) WaitLog(texts ...string) {
	p.env.t.Helper()
	p.env.Wait(fmt.Sprintf("%s to log %q", p.User, texts), func() bool { return containsAll(p.Log(), texts) })
}
