package harness

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"k8s.io/client-go/util/cert"

	"github.com/mooring-ccm/mooring/e2e/tools"
)

// located memoises the paths of programs, for the life of the process.
var located sync.Map

func locate(name string, find func(context.Context, string) (string, error)) (string, error) {
	once, _ := located.LoadOrStore(name, sync.OnceValues(func() (string, error) {
		return find(context.Background(), name) // The result outlives the test that asks first.
	}))
	return once.(func() (string, error))()
}

// Binary returns the path of one of the product's commands, built once.
func (e *Env) Binary(name string) string {
	e.t.Helper()
	path, err := locate(name, tools.Build)
	e.Must(err)
	return path
}

// Tool returns the path of a program that hack/tools.sh knows.
func (e *Env) Tool(name string) string {
	e.t.Helper()
	path, err := locate(name, tools.Find)
	e.Must(err)
	return path
}

// Command prepares a short-lived program, such as helm or the kubectl plugin,
// with the settings of this Env and an administrator's KUBECONFIG. Append to
// its Env to add variables.
func (e *Env) Command(path string, args ...string) *exec.Cmd {
	e.t.Helper()
	cmd := exec.CommandContext(e.t.Context(), path, args...)
	cmd.Dir = e.dir
	cmd.Env = e.environ(e.settings())
	return cmd
}

// Output runs the command and returns its stdout. It fails if the command
// does, or prints the token.
func (e *Env) Output(cmd *exec.Cmd) string {
	e.t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	e.checkSecrets("the output of "+cmd.Path, string(stdout)+stderr.String())
	if err != nil {
		e.t.Fatalf("%s: %v\n%s%s", cmd, err, stdout, &stderr)
	}
	return string(stdout)
}

// Kubectl runs kubectl as an administrator and returns its stdout.
func (e *Env) Kubectl(args ...string) string {
	e.t.Helper()
	return e.Output(e.Command(e.Tool("kubectl"), args...))
}

// Path returns the path of a file in this Env's temporary folder, which is
// also the HOME and TMPDIR of its programs.
func (e *Env) Path(name string) string { return filepath.Join(e.dir, name) }

// WriteFile atomically writes a file in the temporary folder and returns its path.
func (e *Env) WriteFile(name, content string) string {
	e.t.Helper()
	path := e.Path(name)
	e.Must(os.MkdirAll(filepath.Dir(path), 0o700))
	e.Must(os.WriteFile(path+".new", []byte(content), 0o600))
	e.Must(os.Rename(path+".new", path))
	return path
}

// FreeAddr returns a loopback host:port for a program to listen on.
func (e *Env) FreeAddr() string {
	e.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	e.Must(err)
	defer func() { _ = listener.Close() }()
	// Closing a connection from this side leaves the port in TIME_WAIT. The
	// kernel then offers it to nobody else, but a server may still bind it.
	dialed, err := net.Dial("tcp", listener.Addr().String())
	e.Must(err)
	defer func() { _ = dialed.Close() }()
	accepted, err := listener.Accept()
	e.Must(err)
	e.Must(accepted.Close())
	return listener.Addr().String()
}

// ServingCert writes a certificate for 127.0.0.1 where the admission server
// looks by default, and returns the CA bundle that trusts it.
func (e *Env) ServingCert() []byte {
	e.t.Helper()
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	e.Must(err)
	e.WriteFile("k8s-webhook-server/serving-certs/tls.key", string(key))
	e.WriteFile("k8s-webhook-server/serving-certs/tls.crt", string(chain))
	return chain
}

func isLoopback(rawURL string) bool {
	u, err := url.Parse(rawURL)
	if err != nil {
		return false
	}
	addr, err := netip.ParseAddr(u.Hostname())
	return err == nil && addr.IsLoopback()
}

func lines[V any](values []V) string {
	var b strings.Builder
	for _, v := range values {
		fmt.Fprintf(&b, "\n  %v", v)
	}
	return b.String()
}
