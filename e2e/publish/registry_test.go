package publish

import (
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/process"
)

const username, password = "publisher", "a-password"

// registry is a registry on loopback. Like a real one, it has TLS and needs a login.
type registry struct {
	*harness.Env
	host      string
	plainHost string   // The same content, with neither TLS nor a login.
	clientEnv []string // Makes clients trust the certificate, and keeps their login out of the user's home.
}

func startRegistry(t *testing.T, e *harness.Env) registry {
	plainHost := e.FreeAddr()
	server, err := process.Start(e.Tool("crane"), []string{"registry", "serve", "--address=" + plainHost}, nil)
	e.Must(err)
	t.Cleanup(server.Kill)
	e.Eventually("the registry to listen", func() error {
		connection, err := net.Dial("tcp", plainHost)
		if err != nil {
			return fmt.Errorf("%w\n%s", err, server.Log())
		}
		return connection.Close()
	})

	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: plainHost})
	front := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gotUsername, gotPassword, _ := r.BasicAuth()
		if gotUsername != username || gotPassword != password {
			w.Header().Set("WWW-Authenticate", `Basic realm="registry"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)

	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})
	return registry{
		Env:       e,
		host:      front.Listener.Addr().String(),
		plainHost: plainHost,
		clientEnv: []string{
			"SSL_CERT_DIR=" + filepath.Dir(e.WriteFile("registry.crt", string(certificate))),
			"DOCKER_CONFIG=" + e.Path("docker"),
		},
	}
}

// run runs a client of the registry, and returns its stdout.
func (r registry) run(cmd *exec.Cmd) string {
	cmd.Env = append(cmd.Env, r.clientEnv...)
	return strings.TrimSpace(r.Output(cmd))
}

func (r registry) crane(args ...string) string { return r.run(r.Command(r.Tool("crane"), args...)) }

func (r registry) helm(args ...string) string { return r.run(r.Command(r.Tool("helm"), args...)) }

func (r registry) logIn() {
	cmd := r.Command(r.Tool("crane"), "auth", "login", r.host, "--username", username, "--password-stdin")
	cmd.Stdin = strings.NewReader(password)
	r.run(cmd)
}
