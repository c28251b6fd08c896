package dosim

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/digitalocean/godo"
)

const (
	statusNew     = "new"
	statusActive  = "active"
	statusErrored = "errored"

	typeRegional = "REGIONAL"
	typeNetwork  = "REGIONAL_NETWORK"
	typeGlobal   = "GLOBAL"
	external     = "EXTERNAL"
	internal     = "INTERNAL"
	ipv4Only     = "IPV4"
	dualStack    = "DUALSTACK"

	defaultCiphers = "DEFAULT"
)

// loadBalancer is a stored LB. Its pointer fields are never nil and its
// DropletIDs are sorted. Status is the one it has when it is not provisioning.
type loadBalancer struct {
	godo.LoadBalancer

	visibleAt, listedAt, readyAt time.Time
	newUntil, busyUntil          time.Time // set by an update
	resizedAt                    time.Time
	busy                         bool // set by the console
	neverServed                  bool // it failed to provision, so it has no address
	ciphersSet                   bool // a request or the console has named its cipher policy
	revision                     int
	health                       map[int]bool // by Droplet, set by the console
}

func (lb *loadBalancer) status(now time.Time) string {
	if now.Before(lb.readyAt) || lb.Status == statusActive && now.Before(lb.newUntil) {
		return statusNew
	}
	return lb.Status
}

func (lb *loadBalancer) hasAddress(now time.Time) bool {
	return !now.Before(lb.readyAt) && !lb.neverServed && lb.Status != statusNew
}

func (lb *loadBalancer) isBusy(now time.Time) bool { return lb.busy || now.Before(lb.busyUntil) }

func (a *Account) busyError() *apiError {
	e := refuse(http.StatusForbidden, MsgBusy)
	if a.quirks().BusyIs422 {
		e.status = http.StatusUnprocessableEntity
	}
	return e
}

// addLB stores a checked LB, active at once.
func (a *Account) addLB(spec godo.LoadBalancer, now time.Time) *loadBalancer {
	lb := &loadBalancer{LoadBalancer: spec}
	lb.ID, lb.Status, lb.Created = a.sim.newUUID(), statusActive, a.sim.stamp(now)
	addr := a.sim.newAddresses()
	if lb.Network == internal {
		addr.public = addr.private
	}
	lb.IP = cmp.Or(lb.IP, addr.public)
	if lb.NetworkStack == dualStack {
		lb.IPv6 = addr.v6
	}
	a.ensureTags(lb.Tags)
	a.lbs = append(a.lbs, lb)
	a.lbByID[lb.ID] = lb
	return lb
}

// provision starts the clocks of an LB that the API has just created.
func (a *Account) provision(lb *loadBalancer, now time.Time) {
	cfg := &a.sim.cfg
	takes := cfg.ProvisionTime
	if cfg.Quirks.UnevenProvisioning {
		takes += time.Duration(a.sim.dice.Float64() * float64(takes))
	}
	lb.readyAt, lb.visibleAt, lb.resizedAt = now.Add(takes), now.Add(cfg.InvisibleFor), now
	if cfg.Quirks.ListLags {
		lb.listedAt = now.Add(cmp.Or(cfg.ListLag, 5*time.Second))
	}
	if a.doomedLBs != 0 {
		a.doomedLBs = max(a.doomedLBs-1, Unlimited)
		lb.Status, lb.neverServed = statusErrored, true
	}
}

// updated starts the clocks of an LB that the API has just changed.
func (a *Account) updated(lb *loadBalancer, now time.Time) {
	cfg := &a.sim.cfg
	lb.revision++
	lb.busyUntil = now.Add(cfg.BusyAfterUpdate)
	if cfg.Quirks.NewDuringUpdate {
		lb.newUntil = now.Add(cmp.Or(cfg.UpdateTime, time.Second))
	}
}

func (a *Account) removeLB(lb *loadBalancer) {
	delete(a.lbByID, lb.ID)
	a.lbs = without(a.lbs, lb)
}

// viewer shows LBs as they are at one moment.
type viewer struct {
	*Account
	now     time.Time
	members map[[2]string][]int // by tag and VPC, worked out once for a whole list
}

func (a *Account) viewer(now time.Time) viewer { return viewer{a, now, map[[2]string][]int{}} }

// view returns the truth about an LB. It shares memory with the stored one.
func (v viewer) view(lb *loadBalancer) godo.LoadBalancer {
	out := lb.LoadBalancer
	out.Status, out.SizeSlug, out.Algorithm = lb.status(v.now), sizeSlug(lb.SizeUnit), "round_robin"
	if !lb.hasAddress(v.now) {
		out.IP, out.IPv6 = "", ""
	}
	if lb.Tag != "" {
		out.DropletIDs = v.tagged(lb.Tag, lb.VPCUUID)
	}
	if lb.Type == typeGlobal {
		out.Region, out.VPCUUID, out.IP, out.IPv6, out.ForwardingRules = nil, "", "", "", nil
	}
	return out
}

func (v viewer) tagged(tag, vpc string) []int {
	key := [2]string{tag, vpc}
	ids, ok := v.members[key]
	if !ok {
		for _, d := range v.droplets {
			if !d.destroying && d.VPC == vpc && slices.Contains(d.Tags, tag) {
				ids = append(ids, d.ID)
			}
		}
		slices.Sort(ids)
		v.members[key] = ids
	}
	return ids
}

func sizeSlug(units uint32) string {
	switch {
	case units >= 6:
		return "lb-large"
	case units >= 3:
		return "lb-medium"
	}
	return "lb-small"
}

// sizeUnits returns 0 for an unknown slug.
func sizeUnits(slug string) uint32 {
	return map[string]uint32{"lb-small": 1, "lb-medium": 3, "lb-large": 6}[slug]
}

func sortedSet(ids []int) []int {
	ids = slices.Clone(ids)
	slices.Sort(ids)
	return slices.Compact(ids)
}
