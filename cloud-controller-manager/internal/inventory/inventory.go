// Package inventory keeps shared snapshots of the account's load balancers,
// Droplets and certificates, and is the only judge of whether one is gone.
package inventory

import (
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/gate"
)

// Fresh is how old a read may be when a write is based on it.
const Fresh = 2 * time.Second

// Options configure an Inventory. The functions may be nil where nothing is ever proved absent.
type Options struct {
	// MaxBackoff bounds how long a failed read answers for later ones.
	MaxBackoff time.Duration
	// ClusterDroplets and ClusterLBs name what this cluster is known to own. A token
	// that sees any of it belongs to the right account.
	ClusterDroplets func() []cloud.DropletID
	ClusterLBs      func() []cloud.LBID
	// Changed is called when a load balancer or certificate has changed. It must not block.
	Changed func()
}

// Inventory is the cloud as last seen.
type Inventory struct {
	LBs          *LBs
	Droplets     *Droplets
	Certificates *Certificates
}

// New returns an empty Inventory. It reads only when asked to.
func New(api *doapi.Client, o Options) *Inventory {
	if o.Changed == nil {
		o.Changed = func() {}
	}
	failures := lastFailure{limit: min(o.MaxBackoff, 10*time.Second)}
	inv := &Inventory{}
	owner := &account{api: api, inv: inv, droplets: o.ClusterDroplets, lbs: o.ClusterLBs}
	inv.LBs = &LBs{
		api: api, account: owner, changed: o.Changed, list: sharedRead{failure: failures},
		entries: map[cloud.LBID]lbEntry{}, deleted: map[cloud.LBID]time.Time{},
	}
	inv.Droplets = &Droplets{
		api: api, account: owner, reading: gate.New(), failure: failures, pages: 1,
		entries: map[cloud.DropletID]dropletEntry{}, names: map[string]nameEntry{},
	}
	inv.Certificates = &Certificates{api: api, changed: o.Changed, list: sharedRead{failure: failures}}
	return inv
}
