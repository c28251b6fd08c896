package traffic_test

import (
	"crypto/tls"
	"sync/atomic"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/harness"
	"github.com/mooring-ccm/mooring/e2e/testca"
	"github.com/mooring-ccm/mooring/e2e/traffic"
)

func TestRenewalOfASecret(t *testing.T) {
	traffic.Run(t, func(r *traffic.Rig) {
		r.AllowSecrets("default")
		ca := testca.New()
		first, second := ca.Issue(), ca.Issue()
		r.PutSecret(first.Secret("default", "shop-tls"))
		nodes, app := r.AddNodes(2), r.NewApp(traffic.Server{})
		lb := app.Expose("shop", harness.Ports(harness.TCP(443)), harness.Annotate("certificate-secret", "shop-tls"))
		app.StartPod(nodes[0])
		lb.WaitHealthy(nodes...)

		var shown atomic.Value
		client := ca.Client()
		client.VerifyConnection = func(state tls.ConnectionState) error {
			shown.Store(state.VerifiedChains[0][0].SerialNumber.String())
			return nil
		}
		meter := r.StartMeter(traffic.Request{LB: lb, Network: "tcp", Port: 443, TLS: client})
		meter.Send(traffic.Rate)
		r.Equal("the certificate before the renewal", shown.Load(), first.X509.SerialNumber.String())
		r.PutSecret(second.Secret("default", "shop-tls"))
		meter.Expect("the renewed certificate", func(*traffic.LB) bool {
			return shown.Load() == second.X509.SerialNumber.String()
		})
		meter.WantNoFailures()
	}, harness.Setting("LB_CERTIFICATE_NAMESPACES", "default"))
}
