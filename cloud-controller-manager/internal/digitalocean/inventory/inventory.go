// Package inventory keeps shared snapshots of the account's load balancers,
// Droplets and certificates, and is the only judge of whether one is gone.
package inventory

import (
	"cmp"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

const maxBackoff = 10 * time.Second

// Options configure an Inventory.
type Options struct {
	// MaxBackoff bounds how long a failed read answers for later ones. Zero, or more than 10 s, means 10 s.
	MaxBackoff time.Duration
	// Witnesses may be left out where nothing is ever written or proved absent.
	Witnesses Witnesses
	// Changed is called when a load balancer or certificate has changed. It must not block.
	Changed func()
}

// Inventory is the cloud as last seen.
type Inventory struct {
	LBs          *LBs
	Droplets     *Droplets
	Certificates *Certificates

	// last is the latest result of Account, and lastLBs the snapshot of the load balancers that it was made from.
	mu            sync.Mutex
	last, lastLBs *model.Account
}

// New returns an empty Inventory. It reads only when asked to. From now on the client
// writes nothing with a token that may be another account's.
func New(api *doapi.Client, o Options) *Inventory {
	if o.Changed == nil {
		o.Changed = func() {}
	}
	failures := lastFailure{limit: min(cmp.Or(o.MaxBackoff, maxBackoff), maxBackoff)}
	inv := &Inventory{}
	owner := &account{api: api, inv: inv, witnesses: o.Witnesses}
	api.GuardWrites(owner.checkWrite)
	inv.LBs = &LBs{
		api: api, account: owner, changed: o.Changed, list: sharedRead{failure: failures},
		entries: map[model.LBID]lbEntry{}, deleted: map[model.LBID]time.Time{},
	}
	inv.Droplets = &Droplets{
		api: api, account: owner, reading: semaphore.NewWeighted(1), failure: failures, pages: 1,
		entries: map[model.DropletID]dropletEntry{}, names: map[string]nameEntry{},
	}
	inv.Certificates = &Certificates{
		api:     api,
		changed: o.Changed,
		written: map[model.CertificateID]time.Time{},
		list:    sharedRead{failure: failures},
	}
	return inv
}

// Account returns the load balancers and certificates as they are known now.
// It returns the same pointer for as long as nothing is read or written.
func (inv *Inventory) Account() *model.Account {
	inv.mu.Lock()
	defer inv.mu.Unlock()
	lbs := inv.LBs.snapshot()
	certificatesAt, certificates := inv.Certificates.list.lastRead(), inv.Certificates.All()
	if lbs == inv.lastLBs && certificatesAt.Equal(inv.last.CertificatesAt) &&
		isSameSlice(certificates, inv.last.Certificates) {
		return inv.last
	}
	account := *lbs
	account.CertificatesAt, account.Certificates = certificatesAt, certificates
	if inv.last != nil && isSameSlice(certificates, inv.last.Certificates) {
		account.CertificateDirectory = inv.last.CertificateDirectory
	} else if len(certificates) > 0 {
		account.CertificateDirectory = model.NewCertificateDirectory(certificates)
	}
	inv.last, inv.lastLBs = &account, lbs
	return &account
}

func isSameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
