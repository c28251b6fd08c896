package dosim

import (
	"net/http"
	"slices"
	"strings"

	"github.com/digitalocean/godo"
)

const defaultSize = "s-2vcpu-4gb"

func regionSlugs() []string {
	return []string{
		"ams3",
		"blr1",
		"fra1",
		"lon1",
		"nyc1",
		"nyc3",
		"sfo2",
		"sfo3",
		"sgp1",
		"syd1",
		"tor1",
		"ams2",
		"nyc2",
		"sfo1",
	}
}

// HasSizeUnit reports whether a region's LBs take size_unit. The others take only size.
func HasSizeUnit(region string) bool {
	return !slices.Contains([]string{"ams2", "nyc2", "sfo1"}, region)
}

func region(slug string) *godo.Region {
	return &godo.Region{
		Slug: slug, Name: strings.ToUpper(slug), Available: true,
		Sizes: []string{defaultSize}, Features: []string{"ipv6", "metadata"},
	}
}

func (c *call) listRegions() (reply, *apiError) {
	return list(c, "regions", regionSlugs(), func(slug string) any { return region(slug) })
}

type vpc struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Region  string `json:"region"`
	Default bool   `json:"default"`
}

// DefaultVPC returns the ID of the VPC that a region's resources get unless they name one.
func (a *Account) DefaultVPC(region string) string {
	a.sim.lock()
	defer a.sim.unlock()
	return a.defaultVPC(region)
}

// AddVPC adds a VPC and returns its ID. Adding a Droplet to an unknown VPC adds that too.
func (a *Account) AddVPC(region string) string {
	a.sim.lock()
	defer a.sim.unlock()
	id := a.sim.newUUID()
	a.ensureVPC(id, region)
	return id
}

func (a *Account) defaultVPC(region string) string {
	for _, v := range a.vpcs {
		if v.Default && v.Region == region {
			return v.ID
		}
	}
	id := a.sim.newUUID()
	a.vpcs = append(a.vpcs, vpc{ID: id, Name: "default-" + region, Region: region, Default: true})
	return id
}

func (a *Account) findVPC(id string) (vpc, bool) {
	if i := slices.IndexFunc(a.vpcs, func(v vpc) bool { return v.ID == id }); i >= 0 {
		return a.vpcs[i], true
	}
	return vpc{}, false
}

func (a *Account) ensureVPC(id, region string) {
	if _, ok := a.findVPC(id); !ok {
		a.vpcs = append(a.vpcs, vpc{ID: id, Name: "vpc-" + id, Region: region})
	}
}

func (c *call) listVPCs() (reply, *apiError) { return list(c, "vpcs", c.vpcs, asIs) }

func (c *call) getVPC() (reply, *apiError) {
	v, ok := c.findVPC(c.req.ResourceID)
	if !ok {
		return reply{}, notFound()
	}
	return reply{http.StatusOK, object{"vpc": v}}, nil
}
