package main

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// cpuProfileSeconds, from a controller's start, cover the busy part of every row.
const cpuProfileSeconds = 30

// profiler takes pprof profiles through the framework's own secure port.
type profiler struct {
	rig    *rig
	flags  harness.ProcessOption
	addr   string
	prefix string
	client *http.Client
	cpu    chan error
}

func newProfiler(r *rig) *profiler {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(r.ServingCert())
	p := &profiler{
		rig: r, addr: r.FreeAddr(), cpu: make(chan error, 1),
		prefix: filepath.Join(r.profiles, fmt.Sprintf("%s-%s-%d-", filepath.Base(r.binary.name), r.scenario, r.started+1)),
		client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}},
	}
	_, port, err := net.SplitHostPort(p.addr)
	r.Must(err)
	certs := r.Path("k8s-webhook-server/serving-certs")
	p.flags = harness.Args("--secure-port="+port, "--profiling", "--authorization-always-allow-paths=/debug/pprof/*",
		"--tls-cert-file="+filepath.Join(certs, "tls.crt"), "--tls-private-key-file="+filepath.Join(certs, "tls.key"))
	return p
}

// start begins the CPU profile as soon as the port is open.
func (p *profiler) start() {
	go func() {
		var err error
		for range 3000 {
			if err = p.save(
				"cpu",
				fmt.Sprint("profile?seconds=", cpuProfileSeconds),
			); err == nil ||
				p.rig.Context().Err() != nil {
				break
			}
			time.Sleep(10 * time.Millisecond)
		}
		p.cpu <- err
	}()
}

func (p *profiler) finish() {
	p.rig.Must(p.save("heap", "heap?gc=1"))
	p.rig.Must(<-p.cpu)
}

func (p *profiler) save(name, path string) error {
	req, err := http.NewRequestWithContext(p.rig.Context(), http.MethodGet, "https://"+p.addr+"/debug/pprof/"+path, nil)
	if err != nil {
		return err
	}
	resp, err := p.client.Do(req)
	if err != nil {
		return fmt.Errorf("taking the %s profile: %w", name, err)
	}
	defer func() { _ = resp.Body.Close() }()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return fmt.Errorf("taking the %s profile: %w", name, err)
	}
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("taking the %s profile: %s: %.200s", name, resp.Status, body)
	}
	return os.WriteFile(p.prefix+name+".pprof", body, 0o644)
}
