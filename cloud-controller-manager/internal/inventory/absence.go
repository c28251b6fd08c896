package inventory

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/cloud"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/doapi"
)

// proofGap is the least time between the two 404s that prove absence.
const proofGap = 5 * time.Second

// ErrWrongAccount means that a 404 proves nothing.
var ErrWrongAccount = errors.New("the token sees none of this cluster's Droplets or load balancers, so it may belong to another account; " +
	"nothing is deleted or recreated until DO_ACCESS_TOKEN or DO_ACCESS_TOKEN_FILE has a token of the right one")

// misses counts the 404s for each resource since it was last seen.
type misses[ID comparable] struct {
	mu   sync.Mutex
	byID map[ID]miss
}

type miss struct {
	token  doapi.Generation
	first  time.Time // when the first 404 arrived
	proved bool
}

func (m *misses[ID]) get(id ID, token doapi.Generation) miss {
	m.mu.Lock()
	defer m.mu.Unlock()
	if found := m.byID[id]; found.token == token {
		return found
	}
	return miss{}
}

func (m *misses[ID]) forget(id ID) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.byID, id)
}

// add counts a 404 for a request sent at asked.
func (m *misses[ID]) add(id ID, token doapi.Generation, asked time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byID == nil {
		m.byID = map[ID]miss{}
	}
	found := m.byID[id]
	if found.token != token {
		found = miss{token: token, first: time.Now()}
	}
	found.proved = found.proved || asked.Sub(found.first) >= proofGap
	m.byID[id] = found
}

// prove takes the next step that is due towards proving a resource absent. get must
// make a live request, and reports whether it found the resource.
func (m *misses[ID]) prove(ctx context.Context, a *account, id ID, others int, get func() (bool, error)) error {
	token := a.api.TokenGeneration()
	so := m.get(id, token)
	if so.proved || time.Since(so.first) < proofGap {
		return nil
	}
	if err := a.check(ctx, token, others); err != nil {
		return err
	}
	asked := time.Now()
	found, err := get()
	if err == nil && !found && a.api.TokenGeneration() == token {
		m.add(id, token, asked)
	}
	return err
}

// account knows whether the token belongs to the account that the cluster is in.
type account struct {
	api      *doapi.Client
	inv      *Inventory
	droplets func() []cloud.DropletID
	lbs      func() []cloud.LBID
	trusted  atomic.Int64 // the last token generation that saw something of the cluster's
}

// review trusts the token if it has seen something of the cluster's.
func (a *account) review(token doapi.Generation) bool {
	if a.trusted.Load() == int64(token) {
		return true
	}
	if a.droplets == nil || a.lbs == nil {
		return false
	}
	if slices.ContainsFunc(a.droplets(), func(id cloud.DropletID) bool { return a.inv.Droplets.seenWith(id, token) }) ||
		slices.ContainsFunc(a.lbs(), func(id cloud.LBID) bool { return a.inv.LBs.seenWith(id, token) }) {
		a.trusted.Store(int64(token))
		return true
	}
	return false
}

// check fails unless the token is of the right account, or has no witnesses to be checked against.
func (a *account) check(ctx context.Context, token doapi.Generation, witnesses int) error {
	if witnesses == 0 || a.review(token) {
		return nil
	}
	listErr := a.inv.LBs.List(ctx, time.Now().Add(-time.Minute))
	loadErr := a.inv.Droplets.Load(ctx, a.droplets(), time.Minute)
	if a.review(token) {
		return nil
	}
	return cmp.Or(listErr, loadErr, ErrWrongAccount)
}

// CheckAccount fails unless what a list lacks can be taken not to exist.
func (l *LBs) CheckAccount(ctx context.Context) error {
	return l.account.check(ctx, l.api.TokenGeneration(), len(l.account.droplets())+len(l.account.lbs()))
}

func countOthers[ID comparable](ids []ID, except ID) int {
	return len(slices.DeleteFunc(slices.Clone(ids), func(id ID) bool { return id == except }))
}
