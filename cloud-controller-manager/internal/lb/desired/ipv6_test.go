package desired

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestIPv6IsOfferedOnlyWhereItIsAnsweredOrAskedFor(t *testing.T) {
	type families = []corev1.IPFamily
	const dual = "network-stack=DUALSTACK"
	for name, tc := range map[string]struct {
		annotations, defaults string
		families              families
		stack                 model.Stack
		addresses             int
	}{
		"an IPv4 Service":              {"", "", families{"IPv4"}, model.IPv4, 1},
		"a dual-stack Service":         {"", "", families{"IPv4", "IPv6"}, model.DualStack, 2},
		"an IPv6 Service":              {"", "", families{"IPv6"}, model.DualStack, 2},
		"asked for":                    {dual, "", families{"IPv4"}, model.DualStack, 2},
		"the cluster's default":        {"", dual, families{"IPv4"}, model.IPv4, 1},
		"asked for, as is the default": {dual, dual, families{"IPv4"}, model.DualStack, 2},
		"REGIONAL":                     {regional, "", families{"IPv4"}, model.DualStack, 2},
	} {
		t.Run(name, func(t *testing.T) {
			in := input(service(tc.annotations), tc.defaults)
			in.Owner.Spec.IPFamilies = tc.families
			for i := range in.Nodes {
				in.Nodes[i].Droplet.PublicIPv6 = "2001:db8::2"
			}
			created := Build(in)
			wantProblems(t, created.Problems)
			wantEqual(t, created.Spec.Stack, tc.stack)

			in.Live = stored(created.Spec)
			in.Live.Stack, in.Live.IPv6 = model.DualStack, "2001:db8::1"
			wantEqual(t, Build(in).Spec.Stack, model.DualStack)
			wantEqual(t, len(Status(in.Owner, in.Live).Ingress), tc.addresses)
		})
	}
}

func TestAnUnreadableStackLeavesTheAddressesAsPublished(t *testing.T) {
	in := edited("", "network-stack=DUALSTAK")
	in.Live.IPv6 = "2001:db8::1"
	vip := new(corev1.LoadBalancerIPModeVIP)
	both := []corev1.LoadBalancerIngress{{IP: in.Live.IP, IPMode: vip}, {IP: in.Live.IPv6, IPMode: vip}}
	for _, published := range [][]corev1.LoadBalancerIngress{both, both[:1]} {
		in.Owner.Status.LoadBalancer.Ingress = published
		wantEqual(t, Status(in.Owner, in.Live).Ingress, published)
	}
}
