package dosim_test

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestLBLifecycle(t *testing.T) {
	simulate(t, dosim.Config{ProvisionTime: time.Minute, ClockSkew: -time.Hour}, func(t *testing.T, c cloud) {
		ids := []int{c.AddDroplet(dosim.Droplet{}).ID, c.AddDroplet(dosim.Droplet{}).ID}
		lb := c.create("web", func(r *lbRequest) {
			r.DropletIDs, r.Tags, r.SizeSlug, r.Algorithm = ids, []string{"k8s:a"}, "lb-medium", "least_connections"
		})
		equal(t, "creation time", lb.Created, time.Now().Add(-time.Hour).UTC().Format(time.RFC3339))
		time.Sleep(59 * time.Second)
		lb = c.get(lb.ID)
		equal(t, "while provisioning", []string{lb.Status, lb.IP}, []string{"new", ""})
		answered(t, c.update(lb.ID, "web"), 403, dosim.MsgBusy)

		time.Sleep(time.Second)
		lb = c.get(lb.ID)
		equal(t, "has an IPv4 only", lb.IP != "" && lb.IPv6 == "", true)
		equal(
			t,
			"defaults",
			[]string{
				lb.Status,
				lb.Type,
				lb.NetworkStack,
				lb.Algorithm,
				lb.VPCUUID,
				lb.ProjectID,
			},
			[]string{
				"active",
				"REGIONAL",
				"IPV4",
				"round_robin",
				c.DefaultVPC(dosim.Region),
				c.DefaultProject(),
			},
		)
		equal(t, "size", []any{lb.SizeSlug, lb.SizeUnit}, []any{"lb-medium", uint32(3)})
		equal(t, "Droplets", lb.DropletIDs, []int{ids[1], ids[0]})
		equal(t, "tags in the reply", lb.Tags, nil)
		_, _, err := c.api.LoadBalancers.Update(t.Context(), lb.ID, lb.AsRequest())
		answered(t, err, 422, "size and size_unit")

		ok(t, c.update(lb.ID, "renamed"))
		truth, _ := c.LBNamed("renamed")
		equal(
			t,
			"after a rename",
			[]string{truth.ID, truth.IP, strings.Join(truth.Tags, ",")},
			[]string{lb.ID, lb.IP, "k8s:a"},
		)

		ok(t, c.remove(lb.ID))
		answered(t, c.tryGet(lb.ID), 404, "")
		answered(t, c.remove(lb.ID), 404, "")
		equal(t, "totals", c.Totals(), dosim.Totals{Created: 1, Deleted: 1})
		again := c.create("renamed")
		time.Sleep(time.Minute)
		equal(t, "the IP came back", c.get(again.ID).IP == lb.IP, false)
	})
}

func TestLBAddresses(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		dual := c.get(c.create("dual", func(r *lbRequest) { r.NetworkStack = "DUALSTACK" }).ID)
		equal(t, "dual stack has IPv6", netip.MustParseAddr(dual.IPv6).Is6(), true)
		inner := c.get(c.create("inner", func(r *lbRequest) { r.Network = "INTERNAL" }).ID)
		equal(t, "internal is private", netip.MustParseAddr(inner.IP).IsPrivate(), true)
		own := func(r *lbRequest) { r.IP = "203.0.113.7" }
		equal(t, "own IP", c.get(c.create("own", own).ID).IP, "203.0.113.7")
		answered(t, c.tryCreate("again", own), 422, "in use")
	})
}

func TestInvalidLBs(t *testing.T) {
	rules := func(rules ...godo.ForwardingRule) edit { return func(r *lbRequest) { r.ForwardingRules = rules } }
	for message, e := range map[string]edit{
		"name is required":          func(r *lbRequest) { r.Name = "" },
		`region "mars1"`:            func(r *lbRequest) { r.Region = "mars1" },
		"no VPC":                    func(r *lbRequest) { r.VPCUUID = "unknown" },
		`type "regional"`:           func(r *lbRequest) { r.Type = "regional" },
		`size "huge"`:               func(r *lbRequest) { r.SizeSlug = "huge" },
		"size_unit is not":          func(r *lbRequest) { r.Region, r.SizeUnit = "nyc2", 1 },
		"size_unit must":            func(r *lbRequest) { r.SizeUnit = 101 },
		"http_idle_timeout_seconds": func(r *lbRequest) { r.HTTPIdleTimeoutSeconds = new(uint64(29)) },
		"check_interval_seconds":    func(r *lbRequest) { r.HealthCheck = &godo.HealthCheck{CheckIntervalSeconds: 2} },
		"cookie name":               func(r *lbRequest) { r.StickySessions = &godo.StickySessions{Type: "cookies"} },
		"project_id":                func(r *lbRequest) { r.ProjectID = "mine" },
		"tag name":                  func(r *lbRequest) { r.Tags = []string{"a.b"} },
		"firewall rule":             func(r *lbRequest) { r.Firewall = &godo.LBFirewall{Allow: []string{"10.0.0.0/8"}} },
		"cannot be DUALSTACK":       func(r *lbRequest) { r.Network, r.NetworkStack = "INTERNAL", "DUALSTACK" },
		"tag and droplet_ids":       func(r *lbRequest) { r.Tag, r.DropletIDs = "a", []int{1} },
		"don't exist":               func(r *lbRequest) { r.DropletIDs = []int{9} },
		dosim.MsgOtherVPC:           func(r *lbRequest) { r.DropletIDs = []int{2} },
		"need public IPs":           func(r *lbRequest) { r.Type, r.DropletIDs = "REGIONAL_NETWORK", []int{1} },
		"only forwards tcp and udp": func(r *lbRequest) { r.Type, r.ForwardingRules[0] = "REGIONAL_NETWORK", rule("http", 80) },
		"must both be udp":          func(r *lbRequest) { r.ForwardingRules[0].TargetProtocol = "udp" },
		"at least one":              rules(),
		"entry port is invalid":     rules(rule("tcp", 50054)),
		"more than one":             rules(rule("tcp", 80), rule("http", 80)),
		"either a certificate":      rules(rule("https", 443)),
		"health check":              rules(rule("udp", 53)),
	} {
		t.Run(message, func(t *testing.T) {
			simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
				c.AddDroplet(dosim.Droplet{ID: 1, NoPublicIP: true})
				c.AddDroplet(dosim.Droplet{ID: 2, VPC: c.AddVPC(dosim.Region)})
				answered(t, c.tryCreate("web", e), 422, message)
				equal(t, "LBs", len(c.LBs()), 0)
			})
		})
	}
}

func TestPUTResetsWhatItOmitsExceptTheFirewall(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		d, allow := c.AddDroplet(dosim.Droplet{}), []string{"ip:192.0.2.1"}
		id := c.create("web", func(r *lbRequest) {
			r.DropletIDs, r.EnableProxyProtocol, r.Firewall = []int{d.ID}, true, &godo.LBFirewall{Allow: allow}
		}).ID
		ok(t, c.update(id, "web"))
		lb := c.get(id)
		equal(
			t,
			"after omitting",
			[]any{len(lb.DropletIDs), lb.EnableProxyProtocol, lb.Firewall.Allow},
			[]any{0, false, allow},
		)
		ok(t, c.update(id, "web", func(r *lbRequest) { r.Firewall = &godo.LBFirewall{} }))
		equal(t, "after clearing", c.get(id).Firewall, nil)
	})
}

func TestBackends(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		for id := 1; id <= 3; id++ {
			c.AddDroplet(dosim.Droplet{ID: id, Tags: []string{"pool"}})
		}
		c.AddDroplet(dosim.Droplet{Region: "fra1", Tags: []string{"pool"}})
		backends := func(id string) []int { return slices.Sorted(slices.Values(c.get(id).DropletIDs)) }
		byID, byTag := c.create("ids").ID, c.create("tag", func(r *lbRequest) { r.Tag = "pool" }).ID

		_, err := c.api.LoadBalancers.AddDroplets(t.Context(), byID, 1, 2, 3)
		ok(t, err)
		_, err = c.api.LoadBalancers.RemoveDroplets(t.Context(), byID, 2)
		ok(t, err)
		equal(t, "by ID", backends(byID), []int{1, 3})
		_, err = c.api.LoadBalancers.AddDroplets(t.Context(), byTag, 1)
		answered(t, err, 422, "tag")
		equal(t, "by tag", backends(byTag), []int{1, 2, 3})

		_, err = c.api.Tags.UntagResources(t.Context(), "pool", &godo.UntagResourcesRequest{
			Resources: []godo.Resource{{ID: "2", Type: "droplet"}},
		})
		ok(t, err)
		c.BeginDestroy(3)
		equal(t, "after losses", [][]int{backends(byID), backends(byTag)}, [][]int{{1}, {1}})
		answered(t, c.update(byID, "ids", func(r *lbRequest) { r.DropletIDs = []int{1, 3} }), 422, "being destroyed")
		_, _, err = c.api.Droplets.Get(t.Context(), 3)
		ok(t, err)
		c.DestroyDroplet(3)
		_, _, err = c.api.Droplets.Get(t.Context(), 3)
		answered(t, err, 404, "")
	})
}

func TestQuotaIsA429ThatIsNotThrottling(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		c.SetLBLimit(1)
		first := c.create("a")
		answered(t, c.tryCreate("b"), 429, "You have reached your load balancer limit, maximum allowed 1.")
		equal(t, "throttled", len(c.Log().Throttled()), 0)
		c.DeleteLB(first.ID)
		c.create("b")
	})
}

func TestLateVisibility(t *testing.T) {
	simulate(t, dosim.Config{InvisibleFor: 5 * time.Second}, func(t *testing.T, c cloud) {
		id := c.create("web").ID
		answered(t, c.tryGet(id), 404, "")
		answered(t, c.tryCreate("web"), 422, dosim.MsgNameTaken)
		equal(t, "listed and real", []int{len(c.list()), len(c.LBs())}, []int{0, 1})
		time.Sleep(5 * time.Second)
		equal(t, "listed", c.list()[0].ID, id)
	})
}

func TestBusyAfterUpdate(t *testing.T) {
	simulate(t, dosim.Config{BusyAfterUpdate: time.Second}, func(t *testing.T, c cloud) {
		id := c.create("web").ID
		ok(t, c.update(id, "a"))
		answered(t, c.update(id, "b"), 403, dosim.MsgBusy)
		time.Sleep(time.Second)
		ok(t, c.update(id, "b"))
	})
}

func TestConsoleIsUnloggedAndSharesNoMemory(t *testing.T) {
	simulate(t, dosim.Config{ProvisionTime: time.Hour}, func(t *testing.T, c cloud) {
		lb, err := c.CreateLB(lbRequest{Name: "theirs"})
		ok(t, err)
		if _, err := c.CreateLB(lbRequest{Name: "theirs"}); err == nil {
			t.Error("the console took a name twice")
		}
		lb.ForwardingRules[0].EntryPort, lb.HealthCheck.Port = 1, 1
		c.EditLB(lb.ID, func(lb *godo.LoadBalancer) { lb.Name, lb.Firewall = "edited", nil })
		equal(t, "log and totals", []int{len(c.Log()), c.Totals().Created}, []int{0, 0})
		got := c.get(lb.ID)
		equal(
			t,
			"LB",
			[]any{got.Name, got.Status, got.ForwardingRules[0].EntryPort, got.HealthCheck.Port},
			[]any{"edited", "active", 80, 80},
		)
	})
}

func TestValidateOnlyChecksAndChangesNothing(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		id := c.create("web").ID
		before, mark := c.LBs(), c.Mark()
		c.create("other", validateOnly)
		ok(t, c.update(id, "renamed", validateOnly))
		answered(t, c.tryCreate("web", validateOnly), 422, dosim.MsgNameTaken)
		equal(t, "LBs", c.LBs(), before)
		equal(
			t,
			"calls, writes and creates",
			[]int{len(c.Since(mark)), len(c.Since(mark).Writes()), c.Totals().Created},
			[]int{3, 0, 1},
		)
	})
}

func TestErroredLBs(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		state := func(id string) []any { return []any{c.get(id).Status, c.get(id).IP != ""} }
		c.FailProvisioning(1)
		failed, healthy := c.create("a").ID, c.create("b").ID
		equal(t, "failed", state(failed), []any{"errored", false})
		equal(t, "the next", state(healthy), []any{"active", true})
		c.SetLBStatus(healthy, "errored")
		equal(t, "errored later", state(healthy), []any{"errored", true})
		c.SetLBStatus(failed, "active")
		equal(t, "recovered", state(failed), []any{"active", true})
	})
}

func TestAGlobalLBHasNoPlaceAndLosesOmittedDomains(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		global := func(r *lbRequest) { r.Type, r.Region, r.ForwardingRules = "GLOBAL", "", nil }
		domains := []*godo.LBDomain{{Name: "example.com"}}
		lb := c.get(c.create("world", global, func(r *lbRequest) { r.Domains = domains }).ID)
		equal(t, "region", lb.Region, nil)
		equal(t, "VPC and IP", lb.VPCUUID+lb.IP, "")
		equal(t, "domains", lb.Domains, domains)
		ok(t, c.update(lb.ID, "world", global))
		equal(t, "domains after a PUT without them", c.get(lb.ID).Domains, nil)
	})
}

func TestAPlainLBsReplyHasTheShapeOfARealOne(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		lb := c.create("web")
		for key, want := range map[string]bool{
			"type": true, "network_stack": true, "subnet_uuid": true,
			"firewall": false, "network": false, "tls_cipher_policy": false, "proxy_protocol": false,
		} {
			equal(t, "the reply has "+key, shows(`"`+key+`":`)(c, lb.ID), any(want))
		}
		ok(t, c.update(lb.ID, "web", func(r *lbRequest) { r.VPCSubnetUUID = lb.VPCSubnetUUID }))
		equal(t, "the subnet after an update", c.get(lb.ID).VPCSubnetUUID, lb.VPCSubnetUUID)
	})
}

func TestEachFirewallListHasItsOwnLimit(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		var sources []string
		for i := range 501 {
			sources = append(sources, fmt.Sprintf("ip:10.0.%d.%d", i/256, i%256))
		}
		lists := func(allow, deny int) edit {
			return func(r *lbRequest) { r.Firewall = &godo.LBFirewall{Allow: sources[:allow], Deny: sources[:deny]} }
		}
		answered(t, c.tryCreate("web", lists(501, 0)), 422, "at most 500")
		answered(t, c.tryCreate("web", lists(0, 501)), 422, "at most 500")
		ok(t, c.tryCreate("web", lists(500, 500)))
	})
}
