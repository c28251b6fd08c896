package bill

import (
	"testing"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

func TestPriceAndPolicy(t *testing.T) {
	held := func(spec v1alpha1.BindingSpec) *v1alpha1.LoadBalancerBinding {
		spec.LoadBalancerID = "id"
		return &v1alpha1.LoadBalancerBinding{Spec: spec, Status: v1alpha1.BindingStatus{Type: "REGIONAL", Size: 3}}
	}
	live := func(kind model.Type, size int) *model.LoadBalancer {
		return &model.LoadBalancer{Spec: model.Spec{Type: kind, Size: size}}
	}
	plain := held(v1alpha1.BindingSpec{})
	orphan := held(v1alpha1.BindingSpec{Released: v1alpha1.Orphaned, DeletionPolicy: v1alpha1.Delete})
	for name, test := range map[string]struct{ got, want Item }{
		"none yet":             {Of(&v1alpha1.LoadBalancerBinding{}, nil), Item{}},
		"by the binding":       {Of(plain, nil), Item{3, 36, "delete"}},
		"resized since":        {Of(plain, live(model.Regional, 2)), Item{2, 24, "delete"}},
		"a reply without size": {Of(plain, live("", 0)), Item{3, 36, "delete"}},
		"adopted":              {Of(held(v1alpha1.BindingSpec{Adopted: true}), nil), Item{3, 36, "retain"}},
		"orphaned":             {Of(orphan, nil), Item{3, 36, "retain"}},
		"a network one":        {Of(nil, live(model.RegionalNetwork, 0)), Item{1, 15, ""}},
		"a global one":         {Of(nil, live("GLOBAL", 0)), Item{1, 0, ""}},
	} {
		if test.got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, test.got, test.want)
		}
	}
}
