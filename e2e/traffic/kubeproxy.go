package traffic

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/mooring-ccm/mooring/e2e/process"
)

const (
	metricsPort = ":10249"
	// lastSyncMetric is 0 until kube-proxy has written its first rules.
	lastSyncMetric = "kubeproxy_sync_proxy_rules_last_timestamp_seconds"
	// slicesSyncedMetric counts the changes of EndpointSlices that are in its rules.
	slicesSyncedMetric = "kubeproxy_network_programming_duration_seconds_count"
)

func (n *Node) startKubeProxy() {
	r := n.rig
	r.t.Helper()
	args := []string{
		"--net=" + n.ns.path(), r.Tool("kube-proxy"),
		"--kubeconfig=" + r.Plane.Kubeconfig, "--hostname-override=" + n.Name,
		"--proxy-mode=nftables", "--cluster-cidr=" + podCIDR,
		"--metrics-bind-address=" + n.Droplet.PrivateIPv4 + metricsPort,
		// A user namespace may not change these.
		"--oom-score-adj=0", "--conntrack-max-per-core=0",
		"--conntrack-tcp-timeout-established=0", "--conntrack-tcp-timeout-close-wait=0",
	}
	if !r.WithoutNodePortAddresses {
		args = append(args, "--nodeport-addresses=0.0.0.0/0")
	}
	var err error
	n.kubeProxy, err = process.Start("nsenter", args, []string{"PATH=" + os.Getenv("PATH")})
	r.Must(err)
	r.t.Cleanup(func() {
		if !n.off && !n.kubeProxy.Running() {
			r.t.Errorf("kube-proxy on %s ended unasked (%s)", n.Name, n.kubeProxy.State())
		}
		if log := n.kubeProxy.Log(); r.t.Failed() {
			r.t.Logf("the log of kube-proxy on %s ends:\n%s", n.Name, log[max(0, len(log)-1500):])
		}
	})
}

// relayAPIServer makes the API server's loopback address work on the Node too.
func (n *Node) relayAPIServer() {
	n.rig.t.Helper()
	server, err := url.Parse(n.rig.Plane.Config.Host)
	n.rig.Must(err)
	n.rig.Must(n.ns.do(func() error {
		listener, err := net.Listen("tcp", server.Host)
		if err != nil {
			return err
		}
		go serve(listener, func(client net.Conn) {
			if n.cutOff.Load() {
				return
			}
			if conn, err := net.Dial("tcp", server.Host); err == nil {
				relay(client, conn)
			}
		})
		return nil
	}))
}

// CutAPIServer makes the Node's new connections to the API server fail, until the returned function is called.
func (n *Node) CutAPIServer() (restore func()) {
	n.cutOff.Store(true)
	return func() { n.cutOff.Store(false) }
}

// waitSynced waits until one of kube-proxy's metrics exceeds a value.
func (n *Node) waitSynced(name string, above float64) {
	n.rig.t.Helper()
	n.rig.Eventually("kube-proxy on "+n.Name+" to sync", func() error {
		if !n.kubeProxy.Running() {
			n.rig.t.Fatalf("kube-proxy on %s has ended", n.Name)
		}
		value, err := n.metric(name)
		if err == nil && value <= above {
			err = fmt.Errorf("%s is still %v", name, value)
		}
		return err
	})
}

// metric returns one of kube-proxy's metrics for IPv4, or 0 if it has no sample yet.
func (n *Node) metric(name string) (float64, error) {
	client := http.Client{Timeout: replyTimeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + n.Droplet.PrivateIPv4 + metricsPort + "/metrics")
	if err != nil {
		return 0, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(text)) {
		if value, ok := strings.CutPrefix(line, name+`{ip_family="IPv4"}`); ok {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, nil
}
