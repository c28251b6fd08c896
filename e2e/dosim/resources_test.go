package dosim_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/digitalocean/godo"

	"github.com/mooring-ccm/mooring/e2e/dosim"
)

func TestDroplets(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		added := c.AddDroplet(dosim.Droplet{ID: 1, Name: "node", IPv6: true, Tags: []string{"pool"}})
		c.AddDroplet(dosim.Droplet{ID: 2, Name: "NODE", NoPublicIP: true})
		c.AddDroplet(dosim.Droplet{ID: 3, Name: "node", GPU: true})
		c.AddDroplet(dosim.Droplet{ID: 4, Status: "archive"})
		ids := func(droplets []godo.Droplet, _ *godo.Response, err error) (ids []int) {
			ok(t, err)
			for _, d := range droplets {
				ids = append(ids, d.ID)
			}
			return ids
		}
		api := c.api.Droplets
		equal(t, "default list", ids(api.List(t.Context(), nil)), []int{1, 2, 4})
		equal(t, "GPUs", ids(api.ListWithGPUs(t.Context(), nil)), []int{3})
		equal(t, "by name", ids(api.ListByName(t.Context(), "Node", nil)), []int{1, 2})
		equal(t, "by tag", ids(api.ListByTag(t.Context(), "pool", nil)), []int{1})

		facts := func(id int) []string {
			d, _, err := api.Get(t.Context(), id)
			ok(t, err)
			public, _ := d.PublicIPv4()
			v6, _ := d.PublicIPv6()
			private, _ := d.PrivateIPv4()
			return []string{d.Status, public, v6, private}
		}
		c.PowerOff(1)
		equal(t, "powered off", facts(1), []string{"off", added.PublicIPv4, added.PublicIPv6, added.PrivateIPv4})
		equal(t, "has every address", slices.Contains(facts(1), ""), false)
		equal(t, "private", facts(2)[:3], []string{"active", "", ""})
	})
}

func TestRenewalRepointsLBs(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		c.AddCertificate(godo.Certificate{Name: "other"})
		old := c.AddCertificate(godo.Certificate{Name: "site"})
		id := c.create("web", withCertificate(old.ID)).ID
		renewed, _ := c.RenewCertificate("site")
		equal(t, "the LB's certificate", c.get(id).ForwardingRules[0].CertificateID, renewed.ID)
		answered(t, c.update(id, "web", withCertificate(old.ID)), 422, "certificate with ID "+old.ID+" not found")
		named, _, err := c.api.Certificates.ListByName(t.Context(), "site", nil)
		ok(t, err)
		equal(t, "by name", named, []godo.Certificate{renewed})
	})
}

func TestTags(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		c.AddDroplet(dosim.Droplet{ID: 1})
		id := c.create("web").ID
		both := []godo.Resource{{ID: id, Type: "load_balancer"}, {ID: "1", Type: "droplet"}}
		tag := func(resources ...godo.Resource) error {
			_, err := c.api.Tags.TagResources(t.Context(), "k8s:A", &godo.TagResourcesRequest{Resources: resources})
			return err
		}
		tagged := func() []string { return slices.Concat(c.LBs()[0].Tags, c.Droplets()[0].Tags) }

		answered(t, tag(both...), 404, "")
		for _, name := range []string{"k8s:A", "k8s:a"} {
			created, _, err := c.api.Tags.Create(t.Context(), &godo.TagCreateRequest{Name: name})
			ok(t, err)
			equal(t, "name", created.Name, "k8s:A")
		}
		_, _, err := c.api.Tags.Create(t.Context(), &godo.TagCreateRequest{Name: strings.Repeat("a", 256)})
		answered(t, err, 422, "255")

		answered(t, tag(both[0], godo.Resource{ID: "2", Type: "droplet"}), 404, "")
		equal(t, "after a refusal", tagged(), nil)
		c.Configure(func(cfg *dosim.Config) { cfg.RefuseLBTagging = true })
		answered(t, tag(both...), 422, "load_balancer")
		ok(t, tag(both[1]))
		c.Configure(func(cfg *dosim.Config) { cfg.RefuseLBTagging = false })
		ok(t, tag(both...))
		ok(t, tag(both...))
		equal(t, "after tagging twice", tagged(), []string{"k8s:A", "k8s:A"})
		_, err = c.api.Tags.Delete(t.Context(), "k8s:A")
		ok(t, err)
		equal(t, "after deleting the tag", append(tagged(), c.Tags()...), nil)
	})
}

func TestFirewalls(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		c.AddTags("a")
		open := godo.InboundRule{Protocol: "tcp", PortRange: "all", Sources: &godo.Sources{Addresses: []string{"::/0"}}}
		create := func(name string, e func(*godo.FirewallRequest)) error {
			req := &godo.FirewallRequest{
				Name:         name,
				Tags:         []string{"a"},
				InboundRules: slices.Repeat([]godo.InboundRule{open}, 50),
			}
			e(req)
			_, _, err := c.api.Firewalls.Create(t.Context(), req)
			return err
		}
		ok(t, create("workers", func(*godo.FirewallRequest) {}))
		answered(t, create("workers", func(*godo.FirewallRequest) {}), 409, "")
		for message, e := range map[string]func(*godo.FirewallRequest){
			"50 rules":   func(r *godo.FirewallRequest) { r.OutboundRules = make([]godo.OutboundRule, 1) },
			"5 tags":     func(r *godo.FirewallRequest) { r.Tags = slices.Repeat(r.Tags, 6) },
			"not exist":  func(r *godo.FirewallRequest) { r.Tags = []string{"b"} },
			"port range": func(r *godo.FirewallRequest) { r.InboundRules[0].PortRange = "90-80" },
			"1000 sources": func(r *godo.FirewallRequest) {
				r.InboundRules[0].Sources = &godo.Sources{DropletIDs: make([]int, 1001)}
			},
		} {
			answered(t, create("other", e), 422, message)
		}

		fw, _ := c.FirewallNamed("workers")
		c.EditFirewall(fw.ID, func(fw *godo.Firewall) { fw.Name = "edited" })
		got, _, err := c.api.Firewalls.Get(t.Context(), fw.ID)
		ok(t, err)
		equal(t, "name and ports", []string{got.Name, got.InboundRules[0].PortRange}, []string{"edited", "0"})
		got, _, err = c.api.Firewalls.Update(t.Context(), fw.ID, &godo.FirewallRequest{
			Name: "edited", InboundRules: []godo.InboundRule{open},
		})
		ok(t, err)
		equal(t, "rules and tags", []int{len(got.InboundRules), len(got.Tags)}, []int{1, 0})
	})
}

func TestMetadataNeedsNoToken(t *testing.T) {
	simulate(t, dosim.Config{Metadata: dosim.Metadata{Region: "fra1"}}, func(t *testing.T, c cloud) {
		c.RevokeToken(dosim.Token)
		read := func(key string) []any {
			status, body := c.raw("GET", "/metadata/v1/"+key, "")
			return []any{status, body}
		}
		equal(t, "region", read("region"), []any{200, "fra1"})
		equal(t, "unset ID", read("id")[0], 404)
		c.Configure(func(cfg *dosim.Config) { cfg.Metadata.DropletID = 7 })
		equal(t, "ID", read("id"), []any{200, "7"})
	})
}

func TestDomainRecords(t *testing.T) {
	simulate(t, dosim.Config{}, func(t *testing.T, c cloud) {
		api, request := c.api.Domains, &godo.DomainRecordEditRequest{Type: "A", Name: "www", Data: "192.0.2.1"}
		_, _, err := api.CreateRecord(t.Context(), "example.com", request)
		answered(t, err, 404, "")

		c.AddDomain("example.com")
		record, _, err := api.CreateRecord(t.Context(), "example.com", request)
		ok(t, err)
		_, _, err = api.EditRecord(t.Context(), "example.com", record.ID, &godo.DomainRecordEditRequest{
			Data: "shop.example.com",
		})
		answered(t, err, 422, "IPv4")
		_, _, err = api.EditRecord(t.Context(), "example.com", record.ID, &godo.DomainRecordEditRequest{Data: "192.0.2.2"})
		ok(t, err)
		equal(t, "records", c.Records("example.com"), []godo.DomainRecord{
			{ID: record.ID, Type: "A", Name: "www", Data: "192.0.2.2", TTL: 1800},
		})

		_, err = api.DeleteRecord(t.Context(), "example.com", record.ID)
		ok(t, err)
		_, _, err = api.Record(t.Context(), "example.com", record.ID)
		answered(t, err, 404, "")
	})
}
