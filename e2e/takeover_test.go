package e2e

import (
	"fmt"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
	"github.com/mooring-ccm/mooring/e2e/harness"
)

func TestTakeoverFromTheIncumbent(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, adoption string
		withID         bool
		quirks         dosim.Quirks
	}{
		{name: "with the ID", adoption: "allow", withID: true},
		{name: "with the ID, adoption off", adoption: "never", withID: true, quirks: dosim.AllQuirks()},
		{name: "without the ID", adoption: "allow", quirks: dosim.AllQuirks()},
		{name: "without the ID, adoption off", adoption: "never"},
	} {
		t.Run(test.name, func(t *testing.T) {
			e := harness.New(t, harness.WithCloud(dosim.Config{Quirks: test.quirks}))
			regional := harness.Annotate("type", "REGIONAL")
			lbs := map[*harness.Service]godo.LoadBalancer{}
			for i, options := range [][]harness.ServiceOption{
				{},
				{harness.Named("dns"), harness.Ports(harness.TCP(53), harness.UDP(53))},
				{regional},
				{regional, harness.Named("shop"), harness.Ports(harness.TCP(80), harness.TCP(443))},
				{regional, harness.Named("hidden"), harness.Annotate("hostname", "shop.example.com")},
			} {
				service := e.CreateService(fmt.Sprint("web-", i), options...)
				lbs[service] = service.LeaveAsIncumbent()
				if test.withID {
					service.Update(harness.WithID(lbs[service].ID))
				}
			}

			e.Start(harness.Setting("LB_ADOPTION", test.adoption))
			for service, lb := range lbs {
				e.Equal("ID of "+service.Name, service.WaitReady().ID, lb.ID)
				service.WaitCondition(harness.Synced, true)
			}
			e.Settled()
			e.WantNoWrites(e.Cloud.Log())
			for service := range lbs {
				service.WantNoWarnings()
			}
		})
	}
}

func TestDeletionBegunUnderTheIncumbent(t *testing.T) {
	e := harness.New(t)
	unnamed := e.CreateService("unnamed")
	unnamed.LeaveAsIncumbent()
	annotated := e.CreateService("annotated", harness.Named("shop"))
	annotated.Update(harness.WithID(annotated.LeaveAsIncumbent().ID))
	unnamed.Delete()
	annotated.Delete()

	e.Start()
	unnamed.WaitGone()
	annotated.WaitGone()
	e.WantTotals(0, 2)
}

func TestOfTwoServicesWithOneIDTheServedOneWins(t *testing.T) {
	e := harness.New(t)
	older := e.CreateService("a-copy", harness.Ports(harness.TCP(8080)))
	served := e.CreateService("web")
	lb := served.LeaveAsIncumbent()
	older.Update(harness.WithID(lb.ID))
	served.Update(harness.WithID(lb.ID))

	e.Start()
	e.Equal("ID", served.WaitReady().ID, lb.ID)
	older.WaitEvent("LoadBalancerOwnershipConflict", lb.ID)
	e.Settled()
	e.WantNoWrites(e.Cloud.Log())
}
