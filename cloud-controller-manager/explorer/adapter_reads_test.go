package explorer

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/engine"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// This file brings a controller's view of the world up to date, as its reads and watches do for real.

func (w *world) read(read engine.Read, c *claimState) {
	in := c.key.cluster
	ctl := &w.controllers[in]
	switch read.Source {
	case engine.TheOwner:
		w.fetch(c)
	case engine.AllLBs, engine.AllCertificates, engine.NamedLBs:
		w.list(in)
	case engine.OneLB:
		w.see(in, read.ID, w.account.lb(read.ID))
	case engine.Absence:
		w.see(in, read.ID, w.account.lb(read.ID))
		if w.account.lb(read.ID) != nil {
			return
		}
		due, missedBefore := ctl.inventory.NextProof[read.ID]
		if !missedBefore {
			ctl.inventory.NextProof = with(ctl.inventory.NextProof, read.ID, w.now.Add(proofGap))
		} else if !w.now.Before(due) {
			ctl.inventory = ctl.inventory.Without(read.ID)
		}
	case engine.TheBinding, engine.TheNodes, engine.TheAccount, engine.SomeDroplets: // these are never out of date here
	default:
		panic(fmt.Sprintf("the explorer cannot read %s: add a case to read", read.Source))
	}
}

// list brings a controller's inventory up to date.
func (w *world) list(in cluster) {
	ctl := &w.controllers[in]
	was, is := ctl.inventory, *ctl.inventory
	is.ListedAt, is.CertificatesAt, is.LBs = w.now, w.now, make(map[lbID]model.Sighting, len(w.account.lbs))
	for _, lb := range w.account.lbs {
		is.LBs[lb.ID] = w.sighting(was, lb)
	}
	for renewal := len(is.Certificates); renewal <= w.renewals; renewal++ {
		name := certificateName(renewal)
		is.Certificates = append(slices.Clip(is.Certificates), model.Certificate{ID: model.CertificateID(name), Name: name})
	}
	ctl.inventory = &is
	w.keepHistory(in)
}

// see gives a controller a new inventory, which has one load balancer as a reply showed it. That is nil for a 404.
func (w *world) see(in cluster, id lbID, lb *loadBalancer) {
	inventory := *w.controllers[in].inventory
	if lb == nil {
		inventory.LBs = without(inventory.LBs, id)
	} else {
		inventory.LBs = with(inventory.LBs, id, w.sighting(&inventory, lb))
	}
	w.controllers[in].inventory = &inventory
}

func (w *world) sighting(known *model.Account, lb *loadBalancer) model.Sighting {
	last := known.LBs[lb.ID]
	if last.LB == lb || reflect.DeepEqual(last.LB, lb) {
		return model.Sighting{LB: lb, ReadAt: w.now, ChangedAt: last.ChangedAt}
	}
	return model.Sighting{LB: lb, ReadAt: w.now, ChangedAt: w.now}
}

// fetch reads a claim's owner from the API server. It returns nil if there is none.
func (w *world) fetch(c *claimState) *owner {
	live := w.owner(c.key)
	if !w.watchIsBehind {
		return live
	}
	if w.controllers[c.key.cluster].claims[claimName(c.key)] != c {
		w.readLive(c.key) // the claim of a previous load balancer shares what it reads with the owner's
		return live
	}
	if known := w.subject(c.key); live == nil && known != nil {
		c.gone = known.uid
	}
	c.fetched = live
	return live
}

// readLive has an owner's claim read it from the API server, as any reconcile that is under way may do.
func (w *world) readLive(k key) {
	ctl := &w.controllers[k.cluster]
	if was := ctl.claims[claimName(k)]; was != nil {
		c := new(*was)
		ctl.claims = with(ctl.claims, claimName(k), c)
		w.fetch(c)
	}
}

// catchUp lets the watch deliver all that it has held back.
func (w *world) catchUp() {
	w.watchIsBehind, w.watched = false, nil
	for _, in := range clusters {
		claims := maps.Clone(w.controllers[in].claims)
		for name, was := range claims {
			c := *was
			c.fetched, c.gone = nil, ""
			claims[name] = &c
		}
		w.controllers[in].claims = claims
	}
}

// checkAskers fails, as the controller's does, unless the cache has every owner that asks for the load balancer.
// If the cache has the departure of the claim's owner, it is trusted for that kind of owner.
func (w *world) checkAskers(c *claimState, lb *loadBalancer) error {
	giver := find(w.cachedOwners(), c.key)
	showsDeparture := giver != nil && giver.deleting
	for _, o := range w.owners {
		isTrusted := showsDeparture && !o.isShared() && !c.key.isShared()
		if o.cluster != c.key.cluster || isTrusted || !o.read().AsksFor(lb) {
			continue
		}
		cached := find(w.cachedOwners(), o.key)
		if cached == nil || !cached.read().AsksFor(lb) {
			return errors.New("the watch is behind")
		}
	}
	return nil
}
