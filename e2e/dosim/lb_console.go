package dosim

import (
	"cmp"
	"slices"
	"time"

	"github.com/digitalocean/godo"
)

// Totals counts the LBs that the API, not the console, created and deleted.
type Totals struct{ Created, Deleted int }

// Totals returns the account's totals so far.
func (a *Account) Totals() Totals {
	a.sim.lock()
	defer a.sim.unlock()
	return a.totals
}

// CreateLB adds someone else's LB: checked as the API would check it, outside
// the quota, and active, visible and resizable at once. A name is enough; the
// region defaults to [Region] and the rules to one for TCP port 80.
func (a *Account) CreateLB(req godo.LoadBalancerRequest) (godo.LoadBalancer, error) {
	req = deepCopy(req)
	req.Region = cmp.Or(req.Region, Region)
	if len(req.ForwardingRules) == 0 {
		req.ForwardingRules = []godo.ForwardingRule{
			{EntryProtocol: "tcp", EntryPort: 80, TargetProtocol: "tcp", TargetPort: 80},
		}
	}
	now := a.sim.lock()
	defer a.sim.unlock()
	spec, err := a.specForCreate(&req)
	if err != nil {
		return godo.LoadBalancer{}, err
	}
	return cloneLB(a.viewer(now).view(a.addLB(spec, now))), nil
}

// LBs returns the truth about all LBs, oldest first: invisible ones too, with
// their tags and sorted Droplets, and nothing hidden or reordered by a quirk.
func (a *Account) LBs() []godo.LoadBalancer {
	return a.viewLBs(func(*loadBalancer) bool { return true })
}

// LB returns one of [Account.LBs] by ID.
func (a *Account) LB(id string) (godo.LoadBalancer, bool) {
	return first(a.viewLBs(func(lb *loadBalancer) bool { return lb.ID == id }))
}

// LBNamed returns one of [Account.LBs] by its exact name.
func (a *Account) LBNamed(name string) (godo.LoadBalancer, bool) {
	return first(a.viewLBs(func(lb *loadBalancer) bool { return lb.Name == name }))
}

func (a *Account) viewLBs(keep func(*loadBalancer) bool) []godo.LoadBalancer {
	v := a.viewer(a.sim.lock())
	defer a.sim.unlock()
	var out []godo.LoadBalancer
	for _, lb := range filter(a.lbs, keep) {
		out = append(out, cloneLB(v.view(lb)))
	}
	return out
}

func first(lbs []godo.LoadBalancer) (godo.LoadBalancer, bool) {
	if len(lbs) == 0 {
		return godo.LoadBalancer{}, false
	}
	return lbs[0], true
}

// EditLB changes anything but an LB's ID and status, unchecked. Its size is
// SizeUnit. edit must not call the Sim.
func (a *Account) EditLB(id string, edit func(*godo.LoadBalancer)) bool {
	return a.withLB(id, func(lb *loadBalancer, _ time.Time) {
		next := lb.LoadBalancer
		edit(&next)
		next = cloneLB(next)
		next.ID, next.Status = id, lb.Status
		a.normalize(&next)
		a.ensureTags(next.Tags)
		lb.ciphersSet = lb.ciphersSet || next.TLSCipherPolicy != lb.TLSCipherPolicy
		lb.LoadBalancer = next
	})
}

// DeleteLB removes an LB, whatever its state.
func (a *Account) DeleteLB(id string) bool {
	return a.withLB(id, func(lb *loadBalancer, _ time.Time) { a.removeLB(lb) })
}

// SetLBStatus ends provisioning and holds an LB at a status. It has its address
// when "active", none when "new", and otherwise only if it had one before.
func (a *Account) SetLBStatus(id, status string) bool {
	return a.withLB(id, func(lb *loadBalancer, now time.Time) {
		lb.neverServed = status != statusActive && !lb.hasAddress(now)
		lb.Status, lb.readyAt, lb.newUntil = status, time.Time{}, time.Time{}
	})
}

// SetLBBusy makes an LB refuse updates, or stop doing so.
func (a *Account) SetLBBusy(id string, busy bool) bool {
	return a.withLB(id, func(lb *loadBalancer, _ time.Time) { lb.busy, lb.busyUntil = busy, time.Time{} })
}

// FailProvisioning makes the next n LBs that the API creates end up errored,
// with no address. n may be Unlimited.
func (a *Account) FailProvisioning(n int) {
	a.sim.lock()
	defer a.sim.unlock()
	a.doomedLBs = n
}

// SetLBLimit sets the account's quota of LBs, which starts as Unlimited.
func (a *Account) SetLBLimit(n int) {
	a.sim.lock()
	defer a.sim.unlock()
	a.lbLimit = n
}

func (a *Account) withLB(id string, f func(*loadBalancer, time.Time)) bool {
	now := a.sim.lock()
	defer a.sim.unlock()
	lb := a.lbByID[id]
	if lb != nil {
		f(lb, now)
	}
	return lb != nil
}

// cloneLB avoids deepCopy, which is too slow for tests that poll large accounts.
func cloneLB(lb godo.LoadBalancer) godo.LoadBalancer {
	lb.DropletIDs, lb.Tags = slices.Clone(lb.DropletIDs), slices.Clone(lb.Tags)
	lb.ForwardingRules = slices.Clone(lb.ForwardingRules)
	lb.TargetLoadBalancerIDs, lb.GLBSettings = slices.Clone(lb.TargetLoadBalancerIDs), clonePointer(lb.GLBSettings)
	if lb.Domains != nil {
		lb.Domains = deepCopy(lb.Domains)
	}
	lb.StickySessions = clonePointer(lb.StickySessions)
	lb.HTTPIdleTimeoutSeconds = clonePointer(lb.HTTPIdleTimeoutSeconds)
	lb.DisableLetsEncryptDNSRecords = clonePointer(lb.DisableLetsEncryptDNSRecords)
	if lb.Region != nil {
		lb.Region = region(lb.Region.Slug)
	}
	if lb.HealthCheck = clonePointer(lb.HealthCheck); lb.HealthCheck != nil {
		lb.HealthCheck.ProxyProtocol = clonePointer(lb.HealthCheck.ProxyProtocol)
	}
	if fw := lb.Firewall; fw != nil {
		lb.Firewall = &godo.LBFirewall{Allow: slices.Clone(fw.Allow), Deny: slices.Clone(fw.Deny)}
	}
	return lb
}

func clonePointer[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}
