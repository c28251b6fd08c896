package traffic_test

import (
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

func TestTCPAndUDP(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		wantEveryPath(r, traffic.Server{}, map[string]harness.ServiceOption{"regional": regional(), "network": network()})
	})
}

func TestPodsOnTheHostNetwork(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		wantEveryPath(r, traffic.Server{HostNetwork: true}, map[string]harness.ServiceOption{"network": network()})
	})
}

// wantEveryPath sends TCP and UDP through those types of load balancer, under both policies.
func wantEveryPath(r *traffic.Rig, server traffic.Server, types map[string]harness.ServiceOption) {
	nodes, app := r.AddNodes(2), r.NewApp(server)
	ports := harness.Ports(harness.TCP(80), harness.UDP(53))
	var requests []traffic.Request
	healthy := map[*traffic.LB][]*traffic.Node{}
	for name, lbType := range types {
		spread := app.Expose(name+"-cluster", lbType, ports, policy(cluster))
		direct := app.Expose(name+"-local", lbType, ports, policy(local))
		healthy[spread], healthy[direct] = nodes, nodes[:1]
		var client string
		if name == "network" {
			client = traffic.ClientIP
		}
		requests = append(requests,
			traffic.Request{LB: spread, Network: "tcp", Port: 80},
			traffic.Request{LB: spread, Network: "udp", Port: 53},
			traffic.Request{LB: direct, Network: "tcp", Port: 80, WantClient: client},
			traffic.Request{LB: direct, Network: "udp", Port: 53, WantClient: client},
		)
	}
	app.StartPod(nodes[0])
	for lb, want := range healthy {
		lb.WaitHealthy(want...)
	}
	r.StartMeter(requests...).WantNoFailures()
}

func TestProxyProtocolAndTLS(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		nodes := r.AddNodes(2)
		accountTLS, podTLS := r.AddCertificate("shop"), r.NewTLS()
		ingress, secure := r.NewApp(traffic.Server{ProxyProtocol: true}), r.NewApp(traffic.Server{TLS: podTLS})
		proxyProtocol, https := harness.Annotate("enable-proxy-protocol", "true"), harness.Ports(harness.TCP(443))
		proxied := ingress.Expose("proxy-protocol", proxyProtocol)
		ended := ingress.Expose("tls-ended", proxyProtocol, https, harness.Annotate("certificate-name", "shop"))
		passed := secure.Expose("tls-passthrough", regional(), https, harness.Annotate("tls-passthrough", "true"))
		ingress.StartPod(nodes[0])
		caller := secure.StartPod(nodes[1])
		for _, lb := range []*traffic.LB{proxied, ended, passed} {
			lb.WaitHealthy(nodes...)
		}
		r.StartMeter(
			traffic.Request{LB: proxied, Network: "tcp", Port: 80, WantClient: traffic.ClientIP},
			traffic.Request{LB: ended, Network: "tcp", Port: 443, TLS: accountTLS, WantClient: traffic.ClientIP},
			traffic.Request{LB: passed, Network: "tcp", Port: 443, TLS: podTLS},
			// These would lack the header and the TLS if kube-proxy took its short cut.
			traffic.Request{LB: proxied, Network: "tcp", Port: 80, From: caller},
			traffic.Request{LB: ended, Network: "tcp", Port: 443, TLS: accountTLS, From: caller},
		).WantNoFailures()
	})
}
