package plugin

import (
	"context"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/prose"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plugin/view"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/binding"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// exposure says that clients can bypass a restricted load balancer.
// kube-proxy serves node ports to anyone, on every address of every Node.
type exposure struct {
	// By is what restricts the load balancer.
	By        string  `json:"by"`
	NodePorts []int32 `json:"nodePorts"`
	// Nodes are those on which the ports are open. It is empty if the Droplets and firewalls could not be read.
	Nodes []string `json:"nodes,omitempty"`
}

// exposureOf returns nil for an owner that has no node ports, or is open anyway.
// b is the binding of its load balancer, and may be nil.
func exposureOf(owner *claim.Owner, b *binding.Binding) *exposure {
	lists, _ := desired.Sources(owner, model.Firewall{})
	network := annotation.Network.Get(owner.Settings)
	// The binding also shows what the default annotations or a SharedLoadBalancer have set.
	if b != nil && b.Status.Network != "" {
		network, lists = model.Network(b.Status.Network), desired.ListsIn(b).InForce(nil)
	}
	x := &exposure{}
	for _, port := range owner.Spec.Ports {
		if port.NodePort != 0 && !slices.Contains(x.NodePorts, port.NodePort) {
			x.NodePorts = append(x.NodePorts, port.NodePort)
		}
	}
	switch {
	case len(x.NodePorts) == 0:
		return nil
	case network == model.Internal:
		x.By = string(model.Internal)
	case len(lists.Allow) > 0 && !slices.Contains(lists.Allow, "cidr:0.0.0.0/0"):
		x.By = "allow-list"
	default:
		return nil
	}
	return x
}

// checked returns the exposure with the Nodes on which the ports are open, or nil if there are none.
func (x *exposure) checked(
	ctx context.Context,
	svc *corev1.Service,
	seen *view.Account,
	droplets map[string]model.Droplet,
) *exposure {
	// Without the firewalls, only a Node that has no public address is known to be closed.
	firewalls, err := seen.API.ListFirewalls(ctx)
	var open []string
	for _, name := range slices.Sorted(maps.Keys(droplets)) {
		if isOpen(droplets[name], svc, firewalls) {
			open = append(open, name)
		}
	}
	if len(open) == 0 {
		return nil
	}
	if err == nil {
		x.Nodes = open
	}
	return x
}

// isOpen reports whether the internet can reach a node port of a Service on a Droplet.
func isOpen(droplet model.Droplet, svc *corev1.Service, firewalls []*model.DropletFirewall) bool {
	mayBePublic := droplet.PublicIPv4 != "" || droplet.PublicIPv6 != "" || droplet.UnknownIPv4
	if !mayBePublic {
		return false
	}
	covered := false
	for _, f := range firewalls {
		if !appliesTo(f, droplet) {
			continue
		}
		if slices.ContainsFunc(f.Inbound, func(r model.FirewallRule) bool { return opensNodePort(r, svc) }) {
			return true
		}
		covered = covered || !f.Failed
	}
	return !covered
}

func appliesTo(f *model.DropletFirewall, droplet model.Droplet) bool {
	hasTag := func(tag string) bool {
		return slices.ContainsFunc(droplet.Tags, func(has string) bool { return strings.EqualFold(has, tag) })
	}
	return slices.Contains(f.Droplets, droplet.ID) || slices.ContainsFunc(f.Tags, hasTag)
}

func opensNodePort(r model.FirewallRule, svc *corev1.Service) bool {
	admitsEveryone := slices.ContainsFunc(r.Peers.Ranges, func(p netip.Prefix) bool { return p.Bits() == 0 })
	return admitsEveryone && slices.ContainsFunc(svc.Spec.Ports, func(p corev1.ServicePort) bool {
		return r.Protocol == desired.Transport(p) && r.First <= int(p.NodePort) && int(p.NodePort) <= r.Last
	})
}

func (x *exposure) advice() string {
	what := "has an allow-list"
	if x.By == string(model.Internal) {
		what = "is INTERNAL"
	}
	var ports []string
	for _, port := range x.NodePorts {
		ports = append(ports, strconv.Itoa(int(port)))
	}
	where := "any Node that has a public address and no firewall, which was not checked"
	if len(x.Nodes) > 0 {
		where = "the public addresses of " + prose.Some(x.Nodes)
	}
	return fmt.Sprintf("The load balancer %s, but the Service's nodePorts (%s) are open to the internet on %s. "+
		"Put the Nodes under a Cloud Firewall that leaves those ports closed, "+
		"and admits the VPC and whatever else the Nodes need, such as SSH.", what, strings.Join(ports, ", "), where)
}
