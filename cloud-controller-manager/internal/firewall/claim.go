package firewall

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lbspec"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/ownership"
)

// claim is what one Service needs of the firewall.
type claim struct {
	// open is what is known to be needed.
	open access
	// keep is for ports whose need is in doubt. Each stays open to those of these
	// addresses, and to the load balancers, that the Service had it open to before.
	keep access
	// unreadable are the settings that caused the doubt, if any did.
	unreadable annotation.Problems
}

// claimOf works out a Service's claim.
func (in input) claimOf(svc *corev1.Service) claim {
	b := in.binding(v1alpha1.BindingName(svc.Namespace, svc.Name))
	c := claim{open: access{}, keep: access{}}
	settings := annotation.Parse(svc.Annotations, in.defaults)
	if !annotation.FirewallManaged.Get(settings) {
		return c
	}
	unreadable := settings.Problems.About(annotation.KeyFirewallManaged)
	for _, p := range settings.Problems {
		if p.Meant == annotation.KeyFirewallManaged { // it may well say false
			p.Severity = annotation.Invalid
			unreadable = append(unreadable, p)
		}
	}

	if svc.Spec.Type == corev1.ServiceTypeNodePort {
		c.unreadable = unreadable
		for _, p := range svc.Spec.Ports {
			c.add(lbspec.Transport(p), int(p.NodePort), everyone(), !unreadable.Invalid())
		}
		return c
	}

	lb, known := networkLB(svc, b, settings)
	if lb == "" && known {
		return c
	}
	from := everyone()
	lists, problems := lbspec.Sources(svc, settings)
	if !problems.Invalid() {
		from = clients(lists)
	} else if live := in.lb(lb); live != nil {
		from = clients(live.Firewall) // the last good lists, which outlive a restart
	}
	for _, p := range append(problems, unreadable...) {
		if p.Severity == annotation.Invalid {
			c.unreadable = append(c.unreadable, p)
		}
	}
	for _, p := range svc.Spec.Ports {
		c.add(lbspec.Transport(p), int(p.Port), from, known && len(c.unreadable) == 0)
		if settings.Problems.Invalid() {
			// The load balancer keeps its live health check, which may be of any nodePort.
			c.add(cloud.TCP, int(p.NodePort), cloud.Peers{LBs: []cloud.LBID{lb}}, false)
		}
	}
	for _, number := range lbspec.HealthCheckPorts(svc, settings) {
		if known && !unreadable.Invalid() {
			c.add(cloud.TCP, number, cloud.Peers{LBs: []cloud.LBID{lb}}, true)
		} else {
			c.add(cloud.TCP, number, everyone(), false)
		}
	}
	return c
}

func (c claim) add(protocol cloud.Protocol, number int, from cloud.Peers, sure bool) {
	switch {
	case protocol == "" || number == 0:
	case sure:
		c.open.allow(port{protocol, number}, from)
	default:
		c.keep.allow(port{protocol, number}, from)
	}
}

// networkLB returns the Service's external network load balancer, if it has one. Other kinds reach
// the Nodes from inside the VPC. Without a binding that is not known, unless nothing suggests one.
func networkLB(svc *corev1.Service, b *v1alpha1.LoadBalancerBinding, settings annotation.Settings) (id cloud.LBID, known bool) {
	if ownership.IsBound(b, svc) && b.Status.Type != "" {
		if cloud.Type(b.Status.Type) == cloud.RegionalNetwork && cloud.Network(b.Status.Network) != cloud.Internal {
			id = cloud.LBID(b.Spec.LoadBalancerID)
		}
		return id, true
	}
	// A cluster-wide default says nothing of a load balancer that is older than it.
	otherKind := settings.Asks(annotation.KeyType) && annotation.Type.Get(settings) == cloud.Regional || settings.Asks(annotation.Network.Key)
	return "", len(svc.Status.LoadBalancer.Ingress) == 0 || otherKind
}
