package forecast

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// firewallNarrowed is a forecast's alone: to the controller, this is just what the Service asks for.
const firewallNarrowed report.Reason = "WorkerFirewallNarrowed"

// narrowing warns of what the worker firewall closes when a serving load balancer is taken over from
// digitalocean-cloud-controller-manager, which opens its ports on the Nodes to everyone.
func (o *Outcome) narrowing(svc *corev1.Service, a assess.Assessment) {
	if !lbspec.UsesWorkerFirewall(a.Live.Spec) {
		return
	}
	if !annotation.FirewallManaged.Get(a.Settings) {
		o.warn(firewallNarrowed, "%s.", a.Settings.Problem(
			annotation.Ineffective,
			annotation.KeyFirewallManaged,
			"closes this Service's ports and its health check in the worker firewall, which digitalocean-cloud-controller-manager kept open. "+
				"Traffic stops unless another firewall allows it; open the ports there, or remove the setting",
		))
		return
	}
	lists, problems := lbspec.Sources(svc, a.Settings, a.Live.Firewall)
	if len(problems) > 0 {
		lists = a.Live.Firewall
	}
	everyone := len(lists.Allow) == 0 ||
		slices.Contains(lists.Allow, "cidr:0.0.0.0/0") && slices.Contains(lists.Allow, "cidr:::/0")
	if !everyone || len(lists.Deny) > 0 {
		o.warn(
			firewallNarrowed,
			"The worker firewall will open this Service's ports on the Nodes only to the clients that its source ranges, allow-rules and deny-rules let in; "+
				"digitalocean-cloud-controller-manager opened them to everyone. If others connect to the Nodes on those ports, allow them in a firewall of your own.",
		)
	}
}
