package dosim_test

import (
	"strings"
	"testing"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestOmitFields(t *testing.T) {
	simulate(t, dosim.Config{Quirks: dosim.Quirks{ShowDefaults: true}}, func(t *testing.T, c cloud) {
		droplet := c.AddDroplet(dosim.Droplet{})
		c.OmitFields(
			"load_balancer.network",
			"load_balancer.health_check.port",
			"load_balancer.forwarding_rules.target_port",
			"droplet.vpc_uuid",
			"meta",
		)
		created := c.create("web")
		shown := func() (fields [][]any) {
			for _, lb := range append(c.list(), *c.get(created.ID)) {
				fields = append(fields, []any{
					lb.Network,
					lb.HealthCheck.Port,
					lb.ForwardingRules[0].TargetPort,
					lb.ForwardingRules[0].EntryPort,
					lb.VPCUUID,
				})
			}
			return fields
		}
		equal(t, "the reply to a write", created.Network, "")
		equal(t, "reads", shown(), [][]any{{"", 0, 0, 80, droplet.VPC}, {"", 0, 0, 80, droplet.VPC}})
		equal(t, "the console", c.LBs()[0].Network, "EXTERNAL")
		_, body := c.raw("GET", dosim.PathDroplets, "")
		for text, want := range map[string]bool{`"vpc_uuid"`: false, `"meta"`: false, `"links"`: true, `"id":4000000`: true} {
			equal(t, "the Droplet list has "+text, strings.Contains(body, text), want)
		}

		c.OmitFields()
		equal(t, "afterwards", shown()[0], []any{"EXTERNAL", 80, 30000, 80, droplet.VPC})
	})
}
