package inventory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// ErrWrongAccount means that nothing may be written, and that neither a 404 nor a Droplet's name proves anything.
var ErrWrongAccount = errors.New(
	"the token sees none of this cluster's Droplets or load balancers, so it may belong to another account; " +
		"nothing is changed or deleted until DO_ACCESS_TOKEN or DO_ACCESS_TOKEN_FILE has a token of the right one",
)

// ErrUnchecked means that the witnesses could not be read.
var ErrUnchecked = errors.New("the token's account cannot be checked yet")

// Witnesses are what a token is checked against. A nil function stands for none.
type Witnesses struct {
	// Droplets are those that Nodes name by providerID, and LBs those that are bound.
	// A token that sees any of them belongs to the right account.
	Droplets func() []model.DropletID
	LBs      func() []model.LBID
	// Kept are the retained and orphaned load balancers. Seeing one vouches for a token too,
	// but not seeing it says little: nobody notices when one is deleted.
	Kept func() []model.LBID
	// Await returns once those are complete.
	Await func(context.Context) error
	// Running reports whether any of Droplets must exist, because its Node is Ready.
	Running func() bool
	// Matched includes the Droplets that were found by a Node's name. Any account
	// can have such a name, so they count only where there is no other witness.
	Matched func() []model.DropletID
	// HasNodes reports whether the cluster has any Node, with a Droplet or without.
	HasNodes func() bool
	// Place is the cluster's region and VPC, as far as they are known. It tells a Node's Droplet from its namesakes.
	Place func() (region, vpc string)
}

// account knows whether the token belongs to the account that the cluster is in.
type account struct {
	api       *doapi.Client
	inv       *Inventory
	witnesses Witnesses
	trusted   atomic.Int64 // the last token generation that saw something of the cluster's
	writer    atomic.Int64 // the last that was allowed to write
}

// listOf returns the witnesses of one kind. Their function may be nil.
func listOf[ID any](witnesses func() []ID) []ID {
	if witnesses == nil {
		return nil
	}
	return witnesses()
}

// hasOther reports whether there is a witness of one kind besides a load balancer.
func hasOther(witnesses func() []model.LBID, lb model.LBID) bool {
	return slices.ContainsFunc(listOf(witnesses), func(id model.LBID) bool { return id != lb })
}

// review trusts the token if it has seen something of the cluster's.
func (a *account) review(token doapi.Generation) bool {
	if a.trusted.Load() == int64(token) {
		return true
	}
	sawLB := func(id model.LBID) bool { return a.inv.LBs.seenWith(id, token) }
	sawWitness := a.sawAny(listOf(a.witnesses.Droplets), token) ||
		slices.ContainsFunc(listOf(a.witnesses.LBs), sawLB) ||
		slices.ContainsFunc(listOf(a.witnesses.Kept), sawLB)
	if sawWitness {
		a.trusted.Store(int64(token))
	}
	return sawWitness
}

func (a *account) sawAny(ids []model.DropletID, token doapi.Generation) bool {
	return slices.ContainsFunc(ids, func(id model.DropletID) bool { return a.inv.Droplets.seenWith(id, token) })
}

// check fails unless the token is of the right account, or has nothing to be checked
// against. A load balancer whose own absence is in question is no witness.
func (a *account) check(ctx context.Context, token doapi.Generation, lb model.LBID) error {
	if a.review(token) {
		return nil
	}
	if len(listOf(a.witnesses.Droplets)) > 0 || hasOther(a.witnesses.LBs, lb) {
		return a.lookForWitness(ctx, token, nil)
	}
	matched := listOf(a.witnesses.Matched)
	hasWeakWitness := len(matched) > 0 || hasOther(a.witnesses.Kept, lb)
	if hasWeakWitness && !a.sawAny(matched, token) {
		return a.lookForWitness(ctx, token, matched)
	}
	return nil
}

// checkWrite is check for a write. It also refuses a token that can match none of the cluster's Nodes by name.
func (a *account) checkWrite(ctx context.Context, token doapi.Generation) error {
	if err := a.check(ctx, token, ""); err != nil {
		return err
	}
	if !a.review(token) && a.hasOnlyUnmatchedNodes() {
		if err := a.lookForWitness(ctx, token, nil); err != nil {
			return err
		}
	}
	a.writer.Store(int64(token))
	return nil
}

func (a *account) hasOnlyUnmatchedNodes() bool {
	hasNodes := a.witnesses.HasNodes != nil && a.witnesses.HasNodes()
	return hasNodes && len(listOf(a.witnesses.Matched)) == 0
}

func (a *account) lastWriter() doapi.Generation { return doapi.Generation(a.writer.Load()) }

// checkMatch fails if a Droplet that was found by name may be a namesake in another account. Nodes that
// are not Ready are no objection: their Droplets may all be destroyed, and new Nodes must be able to join.
func (a *account) checkMatch(ctx context.Context, token doapi.Generation) error {
	if a.review(token) {
		return nil
	}
	running := func() bool { return a.witnesses.Running != nil && a.witnesses.Running() }
	if !running() && a.witnesses.Await != nil {
		if err := a.witnesses.Await(ctx); err != nil {
			return fmt.Errorf("%w: %w", ErrUnchecked, err)
		}
	}
	if !running() && len(listOf(a.witnesses.LBs)) == 0 {
		return nil
	}
	return a.lookForWitness(ctx, token, nil)
}

// lookForWitness fails unless the token turns out to see a witness, or one of matched.
func (a *account) lookForWitness(ctx context.Context, token doapi.Generation, matched []model.DropletID) error {
	if a.review(token) {
		return nil
	}
	loadErr := a.inv.Droplets.Load(ctx, slices.Concat(listOf(a.witnesses.Droplets), matched), time.Minute)
	if a.review(token) || a.sawAny(matched, token) {
		return nil
	}
	listErr := a.inv.LBs.List(ctx, time.Now().Add(-time.Minute))
	if a.review(token) {
		return nil
	}
	return cmp.Or(listErr, loadErr, ErrWrongAccount)
}

// CheckAccount fails unless what a list lacks can be taken not to exist.
func (l *LBs) CheckAccount(ctx context.Context) error {
	return l.account.check(ctx, l.api.TokenGeneration(), "")
}
