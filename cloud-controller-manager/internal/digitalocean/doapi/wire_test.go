package doapi_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestSizeIsSentAsTheRegionTakesIt(t *testing.T) {
	for region, hasUnits := range map[string]bool{"ams2": false, "nyc2": false, "sfo1": false, "nyc3": true} {
		t.Run(region, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sim := dosim.New(dosim.Config{ResizeInterval: dosim.Unlimited, Quirks: dosim.Quirks{PUTResetsSize: true}})
				api := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
				spec := model.Spec{
					Name: "web", Region: region, Size: 3,
					Rules: []model.Rule{{EntryProtocol: "tcp", EntryPort: 80, TargetProtocol: "tcp", TargetPort: 30000}},
				}
				lb, err := api.CreateLB(t.Context(), spec, nil, nil)
				if err != nil || lb.Size != spec.Size {
					t.Fatalf("a create gave %+v, %v", lb, err)
				}
				for _, spec.Size = range []int{3, 6, 1} {
					updated, err := api.UpdateLB(t.Context(), lb, spec)
					if err := errors.Join(err, api.ValidateLB(t.Context(), lb, spec)); err != nil || updated.Size != spec.Size {
						t.Fatalf("an update to size %d gave %+v, %v", spec.Size, updated, err)
					}
				}

				// A size without a slug is neither rounded nor dropped.
				spec.Size = 2
				updated, err := api.UpdateLB(t.Context(), lb, spec)
				if hasUnits && (err != nil || updated.Size != 2) ||
					!hasUnits && (!apierr.Is(err, apierr.Invalid) || !strings.Contains(err.Error(), "size_unit")) {
					t.Errorf("an update to size 2 gave %+v, %v", updated, err)
				}
			})
		})
	}
}

func TestARuleForPortZeroIsARule(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sim := dosim.New(dosim.Config{})
		api := clientOf(sim, must(doapi.StaticToken(dosim.Token)))
		rule := model.Rule{EntryProtocol: model.UDP, TargetProtocol: model.UDP}
		spec := model.Spec{Name: "relay", Region: dosim.Region, Type: model.RegionalNetwork, Rules: []model.Rule{rule}}
		mark := sim.Mark()
		lb := must(api.CreateLB(t.Context(), spec, nil, nil))
		if body := string(sim.Since(mark)[0].Body); !strings.Contains(body, `"entry_port":0,"target_port":0`) {
			t.Errorf("the request leaves out the ports: %s", body)
		}
		if lb.Unknown.Has(model.RulesField) || !slices.Equal(lb.Rules, spec.Rules) {
			t.Errorf("the reply was read as %+v", lb)
		}

		sim.OmitFields("load_balancer.forwarding_rules.entry_port", "load_balancer.forwarding_rules.target_port")
		if !must(api.GetLB(t.Context(), lb.ID)).Unknown.Has(model.RulesField) {
			t.Error("a rule whose ports are left out was taken for one that forwards every port")
		}
	})
}
