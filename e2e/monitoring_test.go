package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/digitalocean/godo"
	"k8s.io/client-go/transport"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

// monitoringGet waits until a URL answers with that status and all of the texts, and returns the body.
func monitoringGet(e *harness.Env, client *http.Client, url string, status int, texts ...string) (body string) {
	e.Eventually(fmt.Sprint(url, " to answer ", status), func() error {
		response, err := client.Get(url)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		data, err := io.ReadAll(response.Body)
		if body = string(data); err != nil || response.StatusCode != status {
			return fmt.Errorf("it answers %d: %.200s", response.StatusCode, body)
		}
		for _, text := range texts {
			if !strings.Contains(body, text) {
				return fmt.Errorf("it lacks %q", text)
			}
		}
		return nil
	})
	return body
}

func monitoringWait(e *harness.Env, address string, texts ...string) string {
	return monitoringGet(e, http.DefaultClient, "http://"+address+"/metrics", http.StatusOK, texts...)
}

func TestMonitoringMetricsHealthAndLogs(t *testing.T) {
	e := harness.New(t)
	metrics, debug, secure := e.FreeAddr(), e.FreeAddr(), e.FreeAddr()
	_, securePort, _ := net.SplitHostPort(secure)
	e.Kubectl(
		"create",
		"clusterrolebinding",
		"delegator",
		"--clusterrole=system:auth-delegator",
		"--serviceaccount=kube-system:cloud-controller-manager",
	)
	e.Kubectl(
		"create",
		"clusterrolebinding",
		"scraper",
		"--clusterrole=system:monitoring",
		"--serviceaccount=default:scraper",
	)
	// In a Pod, the controller finds the API server for these two by itself.
	kubeconfig := e.Path(harness.ControllerBinary + "-1.kubeconfig")
	controller := e.Start(harness.Setting("METRICS_ADDR", metrics), harness.Setting("DEBUG_ADDR", debug), harness.Args(
		"--logging-format=json",
		"--secure-port="+securePort,
		"--cert-dir="+e.Path("certs"),
		"--authentication-kubeconfig="+kubeconfig,
		"--authorization-kubeconfig="+kubeconfig,
	))

	lb := e.CreateService("storefront", harness.Annotate("type", "REGIONAL")).WaitReady()
	kept := e.CreateService("kept", harness.Annotate("deletion-policy", "retain"))
	kept.WaitReady()
	kept.Delete().WaitGone()
	e.CreateService("broken", harness.Annotate("type", "bogus"))
	e.CreateService("foreign", harness.OfClass("example.com/other"))
	e.Cloud.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.EnableBackendKeepalive = true })
	want := []string{
		`mooring_api_calls_total{operation="create_load_balancer",result="success"} 2`,
		`mooring_api_call_duration_seconds_count{operation="create_load_balancer"} 2`,
		"\nmooring_api_allowance_remaining 4",
		`mooring_bindings{phase="Bound"} 1`,
		`mooring_bindings{phase="Retained"} 1`,
		`mooring_bindings{phase="Orphaned"} 0`,
		"mooring_services 2\n",
		`mooring_services_not_ready{reason="InvalidConfiguration"} 1`,
		`mooring_services_not_synced{reason="InvalidConfiguration"} 1`,
		"mooring_time_to_address_seconds_count 2\n",
		`mooring_drift_repairs_total{field="backend keepalive"} 1`,
		"workqueue_depth",
		"rest_client_requests_total",
	}
	if body := monitoringWait(
		e,
		metrics,
		want...); strings.Contains(body, lb.ID) ||
		strings.Contains(body, "storefront") {
		t.Error("a label holds an ID or a Service's name")
	}

	certificate, err := os.ReadFile(e.Path("certs/cloud-controller-manager.crt"))
	e.Must(err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	framework := &http.Client{
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true},
	}
	as := func(account string) *http.Client {
		e.Kubectl("create", "serviceaccount", account)
		return &http.Client{
			Transport: transport.NewBearerAuthRoundTripper(
				strings.TrimSpace(e.Kubectl("create", "token", account)),
				framework.Transport,
			),
		}
	}
	monitoringGet(e, as("scraper"), "https://"+secure+"/metrics", http.StatusOK, want...)
	monitoringGet(e, as("tenant"), "https://"+secure+"/metrics", http.StatusForbidden, "default:tenant")
	monitoringGet(e, framework, "https://"+secure+"/metrics", http.StatusForbidden, "system:anonymous")

	healthz := "http://" + debug + "/healthz"
	monitoringGet(e, http.DefaultClient, healthz, http.StatusOK)
	outage := e.Cloud.Inject(dosim.Fault{Status: http.StatusUnauthorized})
	monitoringGet(e, http.DefaultClient, healthz, http.StatusInternalServerError, "DO_ACCESS_TOKEN")
	monitoringGet(e, framework, "https://"+secure+"/healthz", http.StatusOK)
	monitoringWait(e, metrics, `mooring_api_calls_total{operation="get_account",result="unauthorized"}`)
	monitoringWait(
		e,
		metrics,
		`mooring_controller_trouble{reason="TokenRefused"} 1`,
		`mooring_controller_trouble{reason="CannotWatch"} 0`,
	)
	outage.Remove()
	monitoringGet(e, http.DefaultClient, healthz, http.StatusOK)

	controller.Kill()
	e.Contains(
		"the log",
		controller.Log(),
		`"service":{"name":"storefront","namespace":"default"}`,
		`"reason":"LoadBalancerCreated"`,
	)
	for line := range strings.Lines(controller.Log()) {
		if !json.Valid([]byte(line)) {
			t.Errorf("a line of the log is not JSON: %s", line)
		}
	}
}

func TestMonitoringOfAStandby(t *testing.T) {
	e := harness.New(t, harness.WithNodes(0), harness.WithSetting("LB_RESYNC_PERIOD", "1h"))
	e.Cloud.AddTags("worker")
	leaderMetrics, metrics, debug := e.FreeAddr(), e.FreeAddr(), e.FreeAddr()
	e.Start(harness.Elected(), harness.Setting("METRICS_ADDR", leaderMetrics))
	monitoringWait(e, leaderMetrics, "mooring_services 0\n")

	clash := e.Start(harness.Setting("METRICS_ADDR", leaderMetrics))
	e.Equal("exit code with a port in use", clash.WaitExit(), 1)
	e.Contains("the message", clash.Log(), "cannot listen on METRICS_ADDR", leaderMetrics, "give a free port")

	e.Start(
		harness.Elected(),
		harness.Setting("METRICS_ADDR", metrics),
		harness.Setting("DEBUG_ADDR", debug),
		harness.Setting(
			"PUBLIC_ACCESS_FIREWALL_NAME",
			firewallName,
		),
		harness.Setting("PUBLIC_ACCESS_FIREWALL_TAGS", "worker"),
	)
	monitoringWait(e, metrics, `leader_election_master_status{name="cloud-controller-manager"} 0`)
	const probes = 30
	for range probes {
		monitoringGet(e, http.DefaultClient, "http://"+debug+"/healthz", http.StatusOK)
	}
	if calls := e.Cloud.Log().Count("", dosim.PathAccount); calls == 0 || calls > probes/10 {
		t.Errorf("%d probes made %d calls", probes, calls)
	}
	if body := monitoringWait(
		e,
		metrics,
		"\nmooring_api_allowance_remaining ",
	); strings.Contains(
		body,
		"mooring_services",
	) {
		t.Error("a standby counts Services")
	}
	e.Equal("requests for firewalls", e.Cloud.Log().Count("", dosim.PathFirewalls), 0)
}
