package plan

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestNarrowingOfTheWorkerFirewall(t *testing.T) {
	const closed, narrowed = "closes this Service's ports", "only to the clients"
	external := model.Spec{Type: model.RegionalNetwork, Network: model.External}
	restricted := external
	restricted.Firewall.Allow = []string{"cidr:10.0.0.0/8"}
	for _, tc := range []struct {
		live        model.Spec
		key         annotation.Key
		value, want string
	}{
		{external, annotation.KeyFirewallManaged, "false", closed},
		{external, annotation.KeyFirewallManaged, "true", ""},
		{external, annotation.KeyAllowRules, "10.0.0.0/8", narrowed},
		{external, annotation.KeySourceRanges, "10.0.0.0/8", narrowed},
		{external, annotation.DenyRules.Key, "192.0.2.1", narrowed},
		{external, annotation.KeyAllowRules, "0.0.0.0/0,::/0", ""},
		{restricted, annotation.KeyAllowRules, "office", narrowed},
		{model.Spec{Type: model.Regional}, annotation.KeyFirewallManaged, "false", ""},
		{model.Spec{Type: model.RegionalNetwork, Network: model.Internal}, annotation.KeyAllowRules, "10.0.0.0/8", ""},
	} {
		var o Outcome
		facts := &engine.Facts{}
		facts.Live = &model.LoadBalancer{Spec: tc.live}
		annotations := map[string]string{string(tc.key): tc.value}
		facts.Owner = claim.Filter{}.Service(&corev1.Service{ObjectMeta: metav1.ObjectMeta{Annotations: annotations}})
		o.narrowing(facts)
		var got string
		for _, n := range o.Notes {
			got += n.Message
		}
		if (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) || o.blocked() {
			t.Errorf("%s=%s on %s %s: got %+v, want %q", tc.key, tc.value, tc.live.Network, tc.live.Type, o.Notes, tc.want)
		}
	}
}
