package plugin

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const (
	unhealthy    = "Unhealthy"
	overrideCost = "With externalTrafficPolicy Local that annotation has a cost: " + lbspec.OverrideCost + "."
	// maxNames is how many Nodes a line of text names.
	maxNames = 10
)

// backend is a Droplet behind a load balancer, with what DigitalOcean's health check makes of it.
type backend struct {
	Node    string          `json:"node,omitempty"`
	Droplet model.DropletID `json:"droplet,omitempty"`
	// Server is DigitalOcean's name for a backend that could not be matched to a Droplet.
	Server string `json:"server,omitempty"`
	Health string `json:"health"`
}

func (b backend) name() string {
	return cmp.Or(b.Node, b.Server, fmt.Sprint("Droplet-", b.Droplet))
}

// backendsOf matches samples to a load balancer's Droplets, and so drops those of backends that have left.
// The API does not document how it names a backend, so each likely form is tried.
func backendsOf(ids []model.DropletID, nodes map[string]model.Droplet, samples map[string]bool) []backend {
	nodeOf := map[model.DropletID]string{}
	for name, droplet := range nodes {
		nodeOf[droplet.ID] = name
	}
	verdict := map[bool]string{true: healthy, false: unhealthy}
	var backends []backend
	for _, id := range ids {
		b, number, droplet := backend{
			Node:    nodeOf[id],
			Droplet: id,
			Health:  unknown,
		}, strconv.Itoa(
			int(id),
		), nodes[nodeOf[id]]
		for _, server := range []string{"node-" + number, number, droplet.Name, droplet.PrivateIPv4, droplet.PublicIPv4} {
			if passes, sampled := samples[server]; sampled && b.Health == unknown {
				b.Health = verdict[passes]
			}
		}
		backends = append(backends, b)
	}
	if len(ids) > 0 &&
		!slices.ContainsFunc(backends, func(b backend) bool { return b.Health != unknown }) { // no form fits
		for _, server := range slices.Sorted(maps.Keys(samples)) {
			backends = append(backends, backend{Server: server, Health: verdict[samples[server]]})
		}
	}
	slices.SortFunc(backends, func(a, b backend) int { return cmp.Compare(a.name(), b.name()) })
	return backends
}

// noneHealthy reports whether some backend fails its check, and none is known to pass it.
func noneHealthy(backends []backend) bool {
	some := func(health string) bool {
		return slices.ContainsFunc(backends, func(b backend) bool { return b.Health == health })
	}
	return some(unhealthy) && !some(healthy)
}

// usualCauses says what most often makes every backend fail the check that a load balancer has.
func usualCauses(svc *corev1.Service, lb *model.LoadBalancer) []string {
	check := lb.HealthCheck
	var causes []string
	switch check.Port {
	case lbspec.CheckablePorts(svc)[0]: // kube-proxy's own
		causes = append(
			causes,
			fmt.Sprintf(
				"kube-proxy may not answer on the Nodes' port %d. k3s and RKE2 bind it to loopback: set the kube-proxy argument healthz-bind-address=0.0.0.0:%[1]d. "+
					"With Cilium in its place, set kubeProxyReplacementHealthzBindAddr.",
				check.Port,
			),
			fmt.Sprintf(
				"Failing that, %s checks the application instead. %s",
				annotation.OverrideHealthCheck.Key,
				overrideCost,
			),
		)
	case int(svc.Spec.HealthCheckNodePort):
		causes = append(
			causes,
			"With externalTrafficPolicy Local, only a Node that has a ready Pod of the Service passes. Check that its Pods are ready, and on Nodes that are backends.",
		)
	default:
		causes = append(
			causes,
			fmt.Sprintf(
				"The check does not go to kube-proxy's own port, so it needs a ready Pod that answers %s.",
				check.Probe(),
			),
		)
		if svc.Spec.HealthCheckNodePort != 0 {
			causes = append(causes, fmt.Sprintf("Better remove %s. %s", annotation.OverrideHealthCheck.Key, overrideCost))
		}
		if lb.ProxyProtocol && (check.ProxyProtocol == nil || *check.ProxyProtocol) {
			causes = append(causes, "The check is sent with PROXY protocol, which that port must accept.")
		}
	}
	return append(
		causes,
		fmt.Sprintf(
			"A firewall, DigitalOcean's or the Node's own, may keep the load balancer from TCP port %d on the Nodes.",
			check.Port,
		),
	)
}

func writeBackends(w io.Writer, backends []backend, output format) {
	names := map[string][]string{}
	for _, b := range backends {
		names[b.Health] = append(names[b.Health], b.name())
	}
	fmt.Fprintln(w, "Backends, by DigitalOcean's last health checks:")
	for _, health := range []string{healthy, unhealthy, unknown} {
		if len(names[health]) > 0 {
			fmt.Fprintf(w, "  %s: %s\n", health, someOf(names[health], output))
		}
	}
}

// someOf lists the first few names, or in the wide format all.
func someOf(names []string, output format) string {
	if len(names) <= maxNames || output == formatWide {
		return line(strings.Join(names, ", "))
	}
	return fmt.Sprintf("%s and %d more", line(strings.Join(names[:maxNames], ", ")), len(names)-maxNames)
}
