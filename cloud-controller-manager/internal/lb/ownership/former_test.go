package ownership_test

import (
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

func TestWhenAFormerNodeIsNoLongerOurs(t *testing.T) {
	const (
		node, former model.DropletID = 1, 2
		id                           = "lb"
	)
	left := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	shows := func(at time.Time, unknown model.Fields, droplets ...model.DropletID) *model.Account {
		spec := model.Spec{Backends: model.Backends{Droplets: droplets}, Unknown: unknown}
		return new(model.Account).With(&model.LoadBalancer{ID: id, Spec: spec}, at)
	}
	with, without, unlisted := shows(left, 0, node, former), shows(left, 0, node), new(model.Account)
	type spec = v1alpha1.BindingSpec
	bound := spec{LoadBalancerID: id}

	for name, test := range map[string]struct {
		binding     spec
		account     *model.Account
		unknownNode bool
		forgotten   bool
	}{
		"it is off the load balancer":  {binding: bound, account: without, forgotten: true},
		"no binding holds the one":     {account: with, forgotten: true},
		"that one is taken":            {binding: spec{LoadBalancerID: id, Taken: true}, account: with, forgotten: true},
		"that one is proved gone":      {binding: bound, account: with.Without(id), forgotten: true},
		"it is still on it":            {binding: bound, account: with},
		"it is on a retained one":      {binding: spec{LoadBalancerID: id, Released: v1alpha1.Retained}, account: with},
		"it is on another class's":     {binding: spec{LoadBalancerID: id, Class: "another"}, account: with},
		"it is on a displaced one":     {binding: spec{DisplacedID: id, Taken: true}, account: with},
		"the list leaves that one out": {binding: bound, account: unlisted},
		"the reply is from before":     {binding: bound, account: shows(left.Add(-time.Second), 0, node)},
		"the reply has no Droplets":    {binding: bound, account: shows(left, model.DropletsField)},
		"a Node's Droplet is unknown":  {binding: bound, account: without, unknownNode: true},
		"an unanswered create has it": {
			binding: spec{Intents: []v1alpha1.Intent{{Name: "web", DropletIDs: []int{int(former)}}}},
			account: unlisted,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := ownership.Snapshot{
				Droplets: sets.New(node),
				AllNodes: !test.unknownNode,
				Past:     ownership.Past{Droplets: sets.New(node, former)},
				LBs:      test.account,
				Bindings: ownership.NewIndex(&v1alpha1.LoadBalancerBinding{Spec: test.binding}),
			}
			var want []model.DropletID
			if test.forgotten {
				want = append(want, former)
			}
			got := sets.List(s.NoLongerOurs(map[model.DropletID]time.Time{node: left, former: left}))
			if !slices.Equal(got, want) {
				t.Errorf("forgot %v, want %v", got, want)
			}
		})
	}
}
