package explorer

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"time"
)

// account is DigitalOcean's side of the world.
type account struct {
	// lbs are ordered by ID.
	lbs []*loadBalancer
	// refused has the fields that no request may change.
	refused map[field]bool
}

// field is a field of a load balancer that the API can be made to refuse.
type field string

const (
	firewallField    field = "firewall"
	idleTimeoutField field = "http_idle_timeout_seconds"
)

const provisioningTime = 20 * time.Second

// Any other error of the account stands for an HTTP 422 with that message.
var errNotFound = errors.New("not found")

// lb returns a load balancer, or nil.
func (a *account) lb(id lbID) *loadBalancer {
	for _, lb := range a.lbs {
		if lb.ID == id {
			return lb
		}
	}
	return nil
}

// at returns the load balancer that has an address, or nil.
func (a *account) at(ip string) *loadBalancer {
	for _, lb := range a.lbs {
		if ip != "" && lb.IP == ip {
			return lb
		}
	}
	return nil
}

func (a *account) create(id lbID, spec lbSpec, now time.Time) (*loadBalancer, error) {
	lb := &loadBalancer{ID: id, Spec: spec, Status: "new", Created: now}
	lb.Unknown, lb.RequestedIP = 0, ""
	lb.Network, lb.Size = cmp.Or(lb.Network, "EXTERNAL"), cmp.Or(lb.Size, 1)
	if err := a.validate(lb, lbSpec{IdleTimeoutSeconds: 60}); err != nil {
		return nil, err
	}
	a.put(lb)
	return lb, nil
}

func (a *account) update(id lbID, spec lbSpec) (*loadBalancer, error) {
	was := a.lb(id)
	if was == nil {
		return nil, errNotFound
	}
	lb := *was
	lb.Spec = spec
	lb.Type, lb.Network = was.Type, was.Network
	if spec.Unknown != 0 { // the one field that a request can leave out is the firewall, which then stays
		lb.Firewall, lb.Unknown = was.Firewall, 0
	}
	if err := a.validate(&lb, was.Spec); err != nil {
		return nil, err
	}
	a.put(&lb)
	return &lb, nil
}

func (a *account) detach(id lbID, droplets []dropletID) (*loadBalancer, error) {
	was := a.lb(id)
	if was == nil {
		return nil, errNotFound
	}
	lb := *was
	lb.Backends.Droplets = slices.DeleteFunc(slices.Clone(lb.Backends.Droplets), func(id dropletID) bool {
		return slices.Contains(droplets, id)
	})
	a.put(&lb)
	return &lb, nil
}

func (a *account) delete(id lbID) {
	a.lbs = slices.DeleteFunc(slices.Clone(a.lbs), func(lb *loadBalancer) bool { return lb.ID == id })
}

func (a *account) put(lb *loadBalancer) {
	a.delete(lb.ID)
	a.lbs = append(a.lbs, lb)
	slices.SortFunc(a.lbs, func(x, y *loadBalancer) int { return cmp.Compare(x.ID, y.ID) })
}

func (a *account) validate(lb *loadBalancer, was lbSpec) error {
	nameTaken := slices.ContainsFunc(a.lbs, func(other *loadBalancer) bool {
		return other.ID != lb.ID && other.Name == lb.Name
	})
	sameFirewall := slices.Equal(lb.Firewall.Allow, was.Firewall.Allow) &&
		slices.Equal(lb.Firewall.Deny, was.Firewall.Deny)
	switch {
	case nameTaken:
		return errors.New("there is already a load balancer with that name")
	case len(lb.Rules) == 0:
		return errors.New("a forwarding rule is required")
	case a.refused[firewallField] && !sameFirewall:
		return fmt.Errorf("%s is invalid", firewallField)
	case a.refused[idleTimeoutField] && cmp.Or(lb.IdleTimeoutSeconds, 60) != cmp.Or(was.IdleTimeoutSeconds, 60):
		return fmt.Errorf("%s is invalid", idleTimeoutField)
	}
	return nil
}

// provision gives the load balancers that have had the time for it their addresses.
func (a *account) provision(now time.Time) {
	for _, lb := range a.lbs {
		if lb.Status == "new" && !now.Before(lb.Created.Add(provisioningTime)) {
			ready := *lb
			sum := crc32.ChecksumIEEE([]byte(lb.ID))
			ready.Status, ready.IP = "active", fmt.Sprintf("198.18.%d.%d", byte(sum>>8), byte(sum))
			a.put(&ready)
		}
	}
}

// nextProvisioned returns when the next load balancer will be ready, or zero if all are.
func (a *account) nextProvisioned() (at time.Time) {
	for _, lb := range a.lbs {
		if lb.Status == "new" {
			at = earliest(at, lb.Created.Add(provisioningTime))
		}
	}
	return at
}

// changed returns the load balancer that one step has changed, before and after. Either is nil if it does not exist.
func changed(before, after *account) (was, is *loadBalancer) {
	for _, lb := range before.lbs {
		if now := after.lb(lb.ID); now != lb && !reflect.DeepEqual(now, lb) {
			return lb, now
		}
	}
	for _, lb := range after.lbs {
		if before.lb(lb.ID) == nil {
			return nil, lb
		}
	}
	return nil, nil
}

// earliest takes the zero time for "never".
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
