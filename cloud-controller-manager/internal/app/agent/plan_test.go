package agent

import (
	"net/netip"
	"reflect"
	"testing"
)

func TestPlan(t *testing.T) {
	const eth0, eth1, vpn = 2, 3, 4
	const (
		web      = `[{"ipv4":"192.0.2.1"}]`
		dual     = `[{"ipv4":"192.0.2.1","ipv6":"2001:db8::1"}]`
		internal = `[{"ipv4":"10.110.0.9","internal":true}]`
	)
	route := func(address string, link int) []localRoute {
		return []localRoute{{address: netip.MustParseAddr(address), link: link}}
	}
	list := func(text string) map[string]string { return map[string]string{"default.json": text} }
	public, private := route("192.0.2.1", eth0), route("10.110.0.9", eth1)

	for name, test := range map[string]struct {
		versions      []map[string]string
		ours, foreign []localRoute
		want          plan
	}{
		"a public address goes on the interface of the default route": {
			versions: []map[string]string{list(web)}, want: plan{add: public},
		},
		"an internal one goes on the VPC's": {
			versions: []map[string]string{list(internal)}, want: plan{add: private, privateLinks: []int{eth1}},
		},
		"an address that no route leads to goes on loopback": {
			versions: []map[string]string{list(dual)}, ours: public, want: plan{add: route("2001:db8::1", loopbackLink)},
		},
		"somebody else's route is enough, but arp_announce is still set": {
			versions: []map[string]string{list(internal)}, foreign: private, want: plan{privateLinks: []int{eth1}},
		},
		"only the agent's routes are removed": {
			versions: []map[string]string{list(web), list("[]")}, ours: public, foreign: private, want: plan{remove: public},
		},
		"nothing is removed before a list is read": {ours: public},
		"nothing is removed while the ConfigMap is missing, and routes are still put back": {
			versions: []map[string]string{list(web), nil}, ours: private, want: plan{add: public},
		},
		"a damaged list removes nothing, and does not hold up another": {
			versions: []map[string]string{{"default.json": "[", "class.edge.json": web}},
			ours:     private,
			want:     plan{add: public},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var w wanted
			for _, data := range test.versions {
				w, _ = w.next(data) // The error is only logged.
			}
			got := makePlan(w, tables{ours: test.ours, foreign: test.foreign, unicast: []unicastRoute{
				{to: netip.MustParsePrefix("0.0.0.0/0"), link: vpn, metric: 500},
				{to: netip.MustParsePrefix("10.110.0.0/20"), link: eth1, metric: 900},
				{to: netip.MustParsePrefix("0.0.0.0/0"), link: eth0, metric: 100},
			}})
			if !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %+v, want %+v", got, test.want)
			}
		})
	}
}
