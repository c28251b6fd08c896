package dosim_test

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

// probe observes one quirk on an account that has the LB "web".
type probe struct {
	observe func(c cloud, id string) any
	off, on any
}

// outcome is the status and message of the last request.
func (c cloud) outcome(error) string {
	last := c.Since(c.Mark() - 1)[0]
	return strings.TrimSpace(fmt.Sprint(last.Status, " ", last.Message))
}

// shows reports whether an LB's reply has some text.
func shows(text string) func(cloud, string) any {
	return func(c cloud, id string) any {
		_, body := c.raw("GET", dosim.PathLBs+"/"+id, "")
		return strings.Contains(body, text)
	}
}

// showsOnceSet reports whether the reply has some text for an LB that was created with a setting.
func showsOnceSet(set edit, text string) func(cloud, string) any {
	return func(c cloud, _ string) any { return shows(text)(c, c.create("other", set).ID) }
}

// survivesPUT reports whether a setting is still shown after a PUT that omits it.
func survivesPUT(set edit, text string) func(cloud, string) any {
	return func(c cloud, _ string) any {
		id := c.create("other", set).ID
		time.Sleep(time.Minute)
		ok(c.t, c.update(id, "other"))
		return shows(text)(c, id)
	}
}

func lifecycleProbes() map[string]probe {
	const busy, taken = "403 " + dosim.MsgBusy, "422 " + dosim.MsgNameTaken
	return map[string]probe{
		"NamesIgnoreCase": {func(c cloud, _ string) any { return c.outcome(c.tryCreate("WEB")) }, "202", taken},
		"TerseDuplicateName": {func(c cloud, _ string) any {
			return c.outcome(c.update(c.create("other").ID, "web"))
		}, taken, "422 " + dosim.MsgNameNotUnique},
		"UnevenProvisioning": {func(c cloud, _ string) any {
			c.Configure(func(cfg *dosim.Config) { cfg.ProvisionTime = time.Minute })
			id := c.create("slow").ID
			time.Sleep(time.Minute)
			early := c.get(id).Status
			time.Sleep(time.Minute)
			return early + " " + c.get(id).Status
		}, "active active", "new active"},
		"ShortErrorStatus": {func(c cloud, id string) any {
			c.SetLBStatus(id, "errored")
			return c.get(id).Status
		}, "errored", "error"},
		"NewDuringUpdate": {func(c cloud, id string) any {
			ok(c.t, c.update(id, "web"))
			during := c.get(id)
			time.Sleep(time.Second)
			return fmt.Sprint(during.Status, " ", during.IP != "", " ", c.get(id).Status)
		}, "active true active", "new true active"},
		"ListLags": {func(c cloud, id string) any {
			early := len(c.list())
			c.get(id)
			time.Sleep(5 * time.Second)
			return []int{early, len(c.list())}
		}, []int{1, 1}, []int{0, 1}},
		"BusyIs422": {func(c cloud, id string) any {
			c.SetLBBusy(id, true)
			return c.outcome(c.update(id, "web"))
		}, busy, "422 " + dosim.MsgBusy},
		"UndeletableWhileNew": {func(c cloud, id string) any {
			c.SetLBStatus(id, "new")
			return c.outcome(c.remove(id))
		}, "204", busy},
		"UndeletableWhileBusy": {func(c cloud, id string) any {
			c.SetLBBusy(id, true)
			return c.outcome(c.remove(id))
		}, "204", busy},
	}
}

func updateProbes() map[string]probe {
	const project = "22222222-2222-4222-8222-222222222222"
	return map[string]probe{
		"IgnoreImmutable": {func(c cloud, id string) any {
			outcome := c.outcome(c.update(id, "web", func(r *lbRequest) { r.Network = "INTERNAL" }))
			return outcome + " " + c.LBs()[0].Network
		}, "422 network cannot be updated EXTERNAL", "200 EXTERNAL"},
		"MutablePlacement": {func(c cloud, id string) any {
			return c.outcome(c.update(id, "web", func(r *lbRequest) { r.Type = "REGIONAL_NETWORK" })) + " " + c.get(id).Type
		}, "422 type cannot be updated REGIONAL", "200 REGIONAL_NETWORK"},
		"HourlyResize": {func(c cloud, id string) any {
			var accepted []bool
			for i, wait := range []time.Duration{0, time.Minute, time.Hour, 0} {
				time.Sleep(wait)
				accepted = append(accepted, c.update(id, "web", func(r *lbRequest) { r.SizeUnit = uint32(i + 2) }) == nil)
			}
			return accepted
		}, []bool{false, true, true, false}, []bool{false, false, true, false}},
		"PUTResetsSize":         {survivesPUT(func(r *lbRequest) { r.SizeUnit = 2 }, `"size_unit":2`), true, false},
		"PUTResetsProject":      {survivesPUT(func(r *lbRequest) { r.ProjectID = project }, project), true, false},
		"PUTResetsCipherPolicy": {survivesPUT(func(r *lbRequest) { r.TLSCipherPolicy = "STRONG" }, "STRONG"), true, false},
		"PUTResetsIdleTimeout": {
			survivesPUT(func(r *lbRequest) { r.HTTPIdleTimeoutSeconds = new(uint64(90)) }, `seconds":90`),
			true,
			false,
		},
		"PUTKeepsDroplets": {func(c cloud, id string) any {
			ok(c.t, c.update(id, "web", func(r *lbRequest) { r.DropletIDs = []int{c.AddDroplet(dosim.Droplet{}).ID} }))
			ok(c.t, c.update(id, "web"))
			return len(c.get(id).DropletIDs)
		}, 0, 1},
		"RefuseIPv6Sources": {func(c cloud, id string) any {
			return c.update(id, "web", func(r *lbRequest) {
				r.Firewall = &godo.LBFirewall{Allow: []string{"cidr:2001:db8::/32"}}
			}) == nil
		}, true, false},
		"StaleCertificateIs404": {func(c cloud, id string) any {
			return c.outcome(c.update(id, "web", withCertificate("old")))
		}, "422 certificate with ID old not found", "404 certificate with ID old not found"},
	}
}

func replyProbes() map[string]probe {
	return map[string]probe{
		"ReorderRules": {func(c cloud, _ string) any {
			lb := c.create("two", func(r *lbRequest) { r.ForwardingRules = append(r.ForwardingRules, rule("tcp", 443)) })
			return lb.ForwardingRules[0].EntryPort
		}, 80, 443},
		"EmptyFirewallLists": {
			showsOnceSet(
				func(r *lbRequest) { r.Firewall = &godo.LBFirewall{Allow: []string{"ip:192.0.2.1"}} },
				`"deny":[]`,
			),
			false,
			true,
		},
		"ShowDefaults": {func(c cloud, id string) any {
			lb := c.get(id)
			return []any{lb.Firewall != nil, lb.Network, lb.TLSCipherPolicy}
		}, []any{false, "", ""}, []any{true, "EXTERNAL", "DEFAULT"}},
		"NetworkLBRefusesIdleTimeout": {func(c cloud, _ string) any {
			status, _ := c.raw(
				"POST",
				dosim.PathLBs,
				`{"name":"l4","region":"`+dosim.Region+`","type":"REGIONAL_NETWORK","http_idle_timeout_seconds":60,`+
					`"forwarding_rules":[{"entry_protocol":"tcp","entry_port":80,"target_protocol":"tcp","target_port":80}]}`,
			)
			return status
		}, 202, 422},
		"HideNetwork":      {showsOnceSet(func(r *lbRequest) { r.Network = "INTERNAL" }, `"network"`), true, false},
		"HideNetworkStack": {shows(`"network_stack"`), true, false},
		"HideCipherPolicy": {
			showsOnceSet(func(r *lbRequest) { r.TLSCipherPolicy = "DEFAULT" }, `"tls_cipher_policy"`), true, false,
		},
		"HideHealthCheckProxyProtocol": {func(c cloud, id string) any {
			ok(c.t, c.update(id, "web", func(r *lbRequest) { r.HealthCheck = &godo.HealthCheck{ProxyProtocol: new(false)} }))
			return c.get(id).HealthCheck.ProxyProtocol != nil
		}, true, false},
		"IgnoreListFilters": {func(c cloud, id string) any {
			c.create("other")
			byName, _, err := c.api.LoadBalancers.ListByNames(c.t.Context(), []string{"web", "none"}, nil)
			ok(c.t, err)
			byID, _, err := c.api.LoadBalancers.ListByUUIDs(c.t.Context(), []string{id}, nil)
			ok(c.t, err)
			return []int{len(byName), len(byID)}
		}, []int{1, 1}, []int{2, 2}},
		"BareValidateOnly": {func(c cloud, _ string) any {
			return c.create("other", validateOnly) == nil
		}, false, true},
		"OmitEmptyLinks": {func(c cloud, _ string) any {
			_, body := c.raw("GET", dosim.PathLBs, "")
			return strings.Contains(body, `"links":{}`)
		}, true, false},
		"MinuteHeadersOn429": {func(c cloud, _ string) any {
			c.SpendAllowance(dosim.Token, 250)
			_, res, _ := c.api.Account.Get(c.t.Context())
			return fmt.Sprint(res.Remaining, " of ", res.Limit, " for ", time.Until(res.Reset.Time))
		}, "0 of 5000 for 1h0m0s", "0 of 250 for 1m0s"},
		"TagCreateEchoesCase": {func(c cloud, _ string) any {
			c.AddTags("Prod")
			tag, _, err := c.api.Tags.Create(c.t.Context(), &godo.TagCreateRequest{Name: "prod"})
			ok(c.t, err)
			return fmt.Sprint(tag.Name, c.Tags())
		}, "Prod[Prod]", "prod[Prod]"},
		"CertificateLingers": {func(c cloud, _ string) any {
			c.raw("POST", dosim.PathCertificates, validBody("POST", dosim.PathCertificates))
			id := c.Certificates()[0].ID
			lb := c.create("tls", withCertificate(id))
			inUse, _ := c.raw("DELETE", dosim.PathCertificates+"/"+id, "")
			c.raw("DELETE", dosim.PathLBs+"/"+lb.ID, "")
			letGo, _ := c.raw("DELETE", dosim.PathCertificates+"/"+id, "")
			time.Sleep(dosim.CertificateLinger)
			later, _ := c.raw("DELETE", dosim.PathCertificates+"/"+id, "")
			return fmt.Sprint(inUse, letGo, later)
		}, "403 204 404", "403 403 204"},
		"RefuseDuplicateCertificate": {func(c cloud, _ string) any {
			body := validBody("POST", dosim.PathCertificates)
			first, _ := c.raw("POST", dosim.PathCertificates, body)
			second, _ := c.raw("POST", dosim.PathCertificates, strings.Replace(body, `"new"`, `"copy"`, 1))
			return fmt.Sprint(first, second)
		}, "201 201", "201 422"},
		"OldCertificateResolves": {func(c cloud, _ string) any {
			old := c.AddCertificate(godo.Certificate{Name: "site"})
			c.RenewCertificate("site")
			status, _ := c.raw("GET", dosim.PathCertificates+"/"+old.ID, "")
			return status
		}, 404, 200},
	}
}

func TestEveryQuirkChangesWhatItSays(t *testing.T) {
	probes := lifecycleProbes()
	maps.Copy(probes, updateProbes())
	maps.Copy(probes, replyProbes())
	for _, field := range reflect.VisibleFields(reflect.TypeFor[dosim.Quirks]()) {
		t.Run(field.Name, func(t *testing.T) {
			p, found := probes[field.Name]
			if !found {
				t.Fatal("this quirk has no probe")
			}
			var q dosim.Quirks
			reflect.ValueOf(&q).Elem().FieldByIndex(field.Index).SetBool(true)
			for quirks, want := range map[dosim.Quirks]any{dosim.NoQuirks(): p.off, q: p.on} {
				simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
					c.SetQuirks(quirks)
					equal(t, fmt.Sprint("with the quirk ", quirks == q), p.observe(c, c.create("web").ID), want)
				})
			}
		})
	}
}

func TestQuirkSets(t *testing.T) {
	if text := fmt.Sprintf("%+v", dosim.AllQuirks()); strings.Contains(text, "false") {
		t.Errorf("AllQuirks leaves some off: %s", text)
	}
	one := dosim.RandomQuirks(1)
	equal(t, "the same seed", dosim.RandomQuirks(1), one)
	equal(t, "another seed gives the same", dosim.RandomQuirks(2) == one, false)
}
