package dosim

import (
	"github.com/digitalocean/godo"
)

// Snapshot is an account's Droplets, LBs and what they refer to, in a form that JSON can hold.
type Snapshot struct {
	UUID    string `json:"uuid"`
	Project string `json:"project"`
	// Serial counts the addresses given out, so that none is given again after a restore.
	Serial       int                 `json:"serial"`
	VPCs         []vpc               `json:"vpcs"`
	Tags         []string            `json:"tags"`
	Droplets     []Droplet           `json:"droplets"`
	Certificates []godo.Certificate  `json:"certificates"`
	LBs          []godo.LoadBalancer `json:"loadBalancers"`
}

// Snapshot returns the account as it is now.
func (a *Account) Snapshot() Snapshot {
	now := a.sim.lock()
	defer a.sim.unlock()
	s := Snapshot{
		UUID:         a.uuid,
		Project:      a.project,
		Serial:       a.sim.serial,
		VPCs:         a.vpcs,
		Tags:         a.tags,
		Certificates: a.certs,
	}
	for _, d := range a.droplets {
		s.Droplets = append(s.Droplets, *d)
	}
	for _, lb := range a.lbs {
		stored := lb.LoadBalancer
		stored.Status = lb.status(now)
		s.LBs = append(s.LBs, stored)
	}
	return deepCopy(s)
}

// Restore fills an empty account from a snapshot, with the same IDs and
// addresses. An LB that was provisioning stays new until [Account.SetLBStatus].
func (a *Account) Restore(s Snapshot) {
	s = deepCopy(s)
	now := a.sim.lock()
	defer a.sim.unlock()
	a.uuid, a.project, a.vpcs, a.tags, a.certs = s.UUID, s.Project, s.VPCs, s.Tags, s.Certificates
	// The same seed would give out the snapshot's IDs again.
	a.sim.serial, a.sim.ids = s.Serial, seeded(a.sim.ids.Uint64(), uint64(s.Serial))
	for _, d := range s.Droplets {
		d.created = a.sim.stamp(now)
		a.droplets, a.dropletIDs[d.ID] = append(a.droplets, &d), &d
	}
	for _, stored := range s.LBs {
		lb := &loadBalancer{LoadBalancer: stored}
		a.normalize(&lb.LoadBalancer)
		a.lbs, a.lbByID[lb.ID] = append(a.lbs, lb), lb
	}
}
