package plan

import (
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

// firewallNarrowed is a reason that only a plan gives. To the controller, the narrowing is what the Service asks for.
const firewallNarrowed report.Reason = "WorkerFirewallNarrowed"

// narrowing warns of what the worker firewall closes when a serving load balancer is taken over from
// digitalocean-cloud-controller-manager, which opens its ports on the Nodes to everyone.
func (o *Outcome) narrowing(a *engine.Facts) {
	if !desired.UsesWorkerFirewall(a.Live.Spec) {
		return
	}
	if !annotation.FirewallManaged.Get(a.Owner.Settings) {
		const detail = "closes this Service's ports and its health check in the worker firewall, " +
			"which digitalocean-cloud-controller-manager kept open. " +
			"Traffic stops unless another firewall allows it; open the ports there, or remove the setting"
		problem := a.Owner.Settings.Problem(annotation.Ineffective, annotation.KeyFirewallManaged, detail)
		o.warn(firewallNarrowed, "%s.", problem)
		return
	}
	lists, problems := desired.Sources(a.Owner, a.Live.Firewall)
	if len(problems) > 0 {
		lists = a.Live.Firewall
	}
	allowsAllRanges := slices.Contains(lists.Allow, "cidr:0.0.0.0/0") && slices.Contains(lists.Allow, "cidr:::/0")
	allowsEveryone := len(lists.Allow) == 0 || allowsAllRanges
	if !allowsEveryone || len(lists.Deny) > 0 {
		o.warn(firewallNarrowed,
			"The worker firewall will open this Service's ports on the Nodes only to the clients that its source ranges, "+
				"allow-rules and deny-rules let in; digitalocean-cloud-controller-manager opened them to everyone. "+
				"If others connect to the Nodes on those ports, allow them in a firewall of your own.")
	}
}
