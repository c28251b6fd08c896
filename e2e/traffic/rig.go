package traffic

import (
	"crypto/tls"
	"sync"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/harness"
)

// seenWriteDelay is how long a write was once seen to take to reach a real load balancer.
const seenWriteDelay = 19 * time.Second

// Rig is a cluster with a network, and a controller. Nothing in it
// needs tearing down, because it all ends with the case's namespaces.
type Rig struct {
	*harness.Env

	// These apply to the Nodes that are added from now on.
	WithoutAgent, WithoutKubeProxy, WithIPv6 bool
	// WithoutNodePortAddresses leaves kube-proxy's nftables mode at its default, which is the private address alone.
	WithoutNodePortAddresses bool

	// These apply to the load balancers that are exposed from now on.
	//
	// ChecksToDroplet addresses a network load balancer's health checks to the Droplet, and not to its own IP.
	// Which of the two DigitalOcean does is not known.
	ChecksToDroplet bool
	// WriteDelay is how long a write takes to reach a load balancer.
	WriteDelay time.Duration

	t          *testing.T
	controller *harness.Process
	options    []harness.ProcessOption
	nodes      []*Node
	pods       int
	// certificates maps the ID of a certificate in the account to its *tls.Config.
	certificates sync.Map
}

// Run runs a case in namespaces of its own, by executing the test binary again
// for this one test. A test can therefore call it only once.
func Run(t *testing.T, body func(*Rig), options ...harness.ProcessOption) {
	t.Helper()
	if !isolated() {
		runIsolated(t)
		return
	}
	if err := buildVPC(); err != nil {
		t.Fatal(err)
	}
	// The harness's short resync period would hide a change that the controller did not react to.
	r := &Rig{t: t, Env: harness.New(t, harness.WithNodes(0), harness.WithSetting("LB_RESYNC_PERIOD", ""))}
	r.WriteDelay, r.options = seenWriteDelay, options
	body(r)
}

// StopController kills the controller.
func (r *Rig) StopController() { r.controller.Kill() }

// AddCertificate adds a certificate to the account, and returns what a client needs to trust it.
func (r *Rig) AddCertificate(name string) *tls.Config {
	r.t.Helper()
	config := r.NewTLS()
	r.certificates.Store(r.Cloud.AddCertificate(godo.Certificate{Name: name}).ID, config)
	return config
}
