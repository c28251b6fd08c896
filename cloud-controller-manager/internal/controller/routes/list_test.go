package routes

import (
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/routelist"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

const (
	id                       model.LBID      = "web"
	ourDroplet, otherDroplet model.DropletID = 1, 2
)

// fixture is an internal, dual-stack network load balancer that a binding holds, on one of our Droplets.
type fixture struct {
	ownership.Snapshot
	lb      *model.LoadBalancer
	binding *v1alpha1.LoadBalancerBinding
	// shownIP is the address that a Service publishes, if any.
	shownIP string
}

type change func(*fixture)

func read(changes ...change) fixture {
	f := fixture{
		Snapshot: ownership.Snapshot{
			Droplets: sets.New(ourDroplet),
			AllNodes: true,
			LBs:      &model.Account{LBs: map[model.LBID]model.Sighting{}},
			Bindings: ownership.NewIndex(),
		},
		lb: &model.LoadBalancer{ID: id, IP: "10.110.0.9", IPv6: "2001:db8::9", Spec: model.Spec{
			Type:     model.RegionalNetwork,
			Network:  model.Internal,
			Backends: model.Backends{Droplets: []model.DropletID{ourDroplet}},
		}},
		binding: &v1alpha1.LoadBalancerBinding{
			ObjectMeta: metav1.ObjectMeta{Name: "shop.web"},
			Spec:       v1alpha1.BindingSpec{LoadBalancerID: string(id)},
			Status: v1alpha1.BindingStatus{
				Type: string(model.RegionalNetwork), Network: string(model.Internal), IP: "10.110.0.9", IPv6: "2001:db8::9",
			},
		},
	}
	for _, change := range changes {
		change(&f)
	}
	if f.lb != nil {
		f.LBs.LBs[id] = model.Sighting{LB: f.lb}
	}
	if f.binding != nil {
		f.Bindings = ownership.NewIndex(f.binding)
	}
	return f
}

func (f fixture) isShown(ip string) bool { return ip == f.shownIP }

func theEntry() []routelist.Entry {
	return []routelist.Entry{{ID: string(id), IPv4: address("10.110.0.9"), IPv6: address("2001:db8::9"), Internal: true}}
}

func unheld(f *fixture)   { f.binding = nil }
func letGo(f *fixture)    { f.binding, f.Past.LetGo = nil, sets.New(id) }
func orphaned(f *fixture) { f.binding.Spec.Released = v1alpha1.Orphaned }
func taken(f *fixture)    { f.binding.Spec.Taken = true }
func leftOut(f *fixture)  { f.lb = nil }
func gone(f *fixture)     { f.lb, f.LBs.Gone = nil, sets.New(id) }
func empty(f *fixture)    { f.lb.Backends.Droplets = nil }
func foreign(f *fixture)  { f.lb.Backends.Droplets = []model.DropletID{otherDroplet} }
func tagged(f *fixture)   { f.lb.Backends.Tag = "mooring:prod:all" }
func hidden(f *fixture)   { f.lb.Backends.Droplets, f.lb.Unknown = nil, model.DropletsField }
func untyped(f *fixture)  { f.lb.Type = "" }

func displaced(f *fixture) {
	f.binding.Spec.LoadBalancerID, f.binding.Spec.DisplacedID = "next", string(id)
}

func shown(f *fixture) { f.shownIP = f.lb.IP }

func TestList(t *testing.T) {
	type outcome struct{ added, kept bool }
	always, never, asBefore := outcome{true, true}, outcome{}, outcome{kept: true}
	for _, test := range []struct {
		name    string
		changes []change
		want    outcome
	}{
		{"held", nil, always},
		{"orphaned, and still serving", []change{orphaned}, always},
		{"let go, and still serving", []change{letGo}, always},
		{"the Service's previous one", []change{displaced}, always},
		{"by a tag whose Droplets do not show yet", []change{tagged, empty}, always},
		{"in use, and the reply has no Droplets field", []change{hidden}, always},
		{"in use, and the reply has no type", []change{untyped}, always},

		{"never held, like the API server's", []change{unheld}, never},
		{"another class's", []change{func(f *fixture) { f.binding.Spec.Class = "other" }}, never},
		{"deleted just before a restart, with its binding", []change{unheld, leftOut}, never},
		{"REGIONAL", []change{func(f *fixture) { f.lb.Type = model.Regional }}, never},
		{"deleted", []change{gone}, never},
		{"parked", []change{orphaned, empty}, never},
		{"let go, with a tag and no Droplets", []change{letGo, tagged, empty}, never},
		{"on another cluster's Droplets", []change{foreign}, never},
		{"taken, and the reply has no Droplets field", []change{taken, hidden}, never},

		{"left out of a list", []change{leftOut}, asBefore},
		{"let go, and left out of a list", []change{letGo, leftOut}, asBefore},
		{"let go, and the reply has no Droplets field", []change{letGo, hidden}, asBefore},
		{"let go, and the reply has no type", []change{letGo, untyped}, asBefore},
		{"the reply has no addresses", []change{func(f *fixture) { f.lb.IP, f.lb.IPv6, f.lb.Network = "", "", "" }}, asBefore},
		{"its binding is gone, a Service shows it, and a list left it out", []change{unheld, shown, leftOut}, asBefore},
		{"a Node's Droplet is not known", []change{foreign, func(f *fixture) { f.AllNodes = false }}, asBefore},
		{"its binding is gone, and a Service shows it", []change{unheld, shown}, asBefore},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := read(test.changes...)
			wantListed(t, "from an empty list", List(f.Snapshot, f.isShown, nil), test.want.added)
			wantListed(t, "from a list that has it", List(f.Snapshot, f.isShown, theEntry()), test.want.kept)
		})
	}
}

func TestBindingsStandInForALostList(t *testing.T) {
	provisioning := func(f *fixture) { f.binding.Spec.ProvisioningSince = &metav1.Time{} }
	regional := func(f *fixture) { f.binding.Status.Type = string(model.Regional) }
	wantListed(t, "in use", lastSeen(read(leftOut).Snapshot), true)
	for name, change := range map[string]change{
		"orphaned": orphaned, "taken": taken, "provisioning": provisioning, "REGIONAL": regional,
	} {
		wantListed(t, name, lastSeen(read(leftOut, change).Snapshot), false)
	}
}

func wantListed(t *testing.T, what string, got []routelist.Entry, listed bool) {
	t.Helper()
	var want []routelist.Entry
	if listed {
		want = theEntry()
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
