package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// cpuProfileSeconds is the length of each CPU profile. They follow one another for as long as the controller runs.
const cpuProfileSeconds = 30

// profiler takes pprof profiles through the framework's own secure port.
type profiler struct {
	rig    *rig
	flags  harness.ProcessOption
	addr   string
	prefix string
	client *http.Client
	// finishing is closed to make the present CPU profile the last, and cpu then has the result of them all.
	finishing chan struct{}
	cpu       chan error
}

func newProfiler(r *rig) *profiler {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(r.ServingCert())
	p := &profiler{
		rig: r, addr: r.FreeAddr(), finishing: make(chan struct{}), cpu: make(chan error, 1),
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

// start begins the CPU profiles as soon as the port is open.
func (p *profiler) start() {
	go func() { p.cpu <- p.saveCPUProfiles() }()
}

func (p *profiler) saveCPUProfiles() error {
	isOpen := func(ctx context.Context) (bool, error) {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.addr)
		if conn != nil {
			_ = conn.Close()
		}
		return err == nil, nil
	}
	if err := wait.PollUntilContextTimeout(p.rig.Context(), 10*time.Millisecond, time.Minute, true, isOpen); err != nil {
		return fmt.Errorf("waiting for the controller's secure port: %w", err)
	}
	for n := 1; ; n++ {
		if err := p.save(fmt.Sprintf("cpu-%02d", n), fmt.Sprint("profile?seconds=", cpuProfileSeconds)); err != nil {
			return err
		}
		select {
		case <-p.finishing:
			return nil
		default:
		}
	}
}

func (p *profiler) finish() {
	close(p.finishing)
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
