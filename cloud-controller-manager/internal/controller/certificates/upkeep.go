package certificates

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/klog/v2"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/loop"
)

const (
	// upkeepGap is the pause between two looks at the inventory, unless the period is short. A look costs no call.
	upkeepGap = 5 * time.Second
	// relistPeriods is how many resync periods a list of certificates is good for. An upload never changes.
	relistPeriods = 10
)

// keepUp runs the upkeep until the context ends: after each change, once in each period, and after every pause while
// something will soon be due.
func (k *Keeper) keepUp(ctx context.Context) {
	upkeep := func(int) error {
		err := k.upkeep(doapi.WithPriority(ctx, model.ForDrift))
		if err != nil && ctx.Err() == nil {
			klog.FromContext(ctx).Error(err, "Cannot look after the account's certificates")
		}
		return err
	}
	gap := min(k.Period/4, upkeepGap)
	for loop.Sleep(ctx, gap) && loop.UntilSuccess(ctx, loop.Steady(k.Period), upkeep) == nil {
		if !k.awaitsTime() {
			k.Changes.Wait(ctx, k.Period-gap)
		}
	}
}

// awaitsTime reports whether a deletion or a list will soon be due even if nothing changes.
func (k *Keeper) awaitsTime() bool {
	listedAt := k.Inventory.Account().CertificatesAt
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.unneeded) > 0 || k.unansweredShowsAt.After(listedAt)
}

// upkeep lists the certificates if that is due, and deletes the uploads that nothing has needed for two periods.
func (k *Keeper) upkeep(ctx context.Context) error {
	since := k.listDue()
	if !since.IsZero() {
		if err := k.Inventory.Certificates.List(ctx, since); err != nil {
			return err
		}
	}
	// A load balancer whose create got no reply may use an upload, and not be in the list yet.
	creating := func(b *v1alpha1.LoadBalancerBinding) bool { return len(b.Spec.Intents) > 0 }
	if len(k.overdue()) == 0 || slices.ContainsFunc(k.Bindings(), creating) {
		return nil
	}
	if err := k.Inventory.LBs.List(ctx, time.Now().Add(-model.Fresh)); err != nil {
		return err
	}
	for due := k.overdue(); len(due) > 0 && !slices.ContainsFunc(k.Bindings(), creating); due = k.overdue() {
		id := due[0]
		k.unneeded[id] = time.Now() // if it stays, it goes to the back of the queue
		err := k.API.DeleteCertificate(ctx, id)
		switch {
		case err == nil || apierr.Is(err, apierr.NotFound):
			k.Inventory.Certificates.Deleted(id)
		case apierr.Is(err, apierr.Busy): // DigitalOcean takes a while to notice that it is not in use
		case apierr.Is(err, apierr.MissingScope):
			k.mu.Lock()
			k.undeleted = apierr.Of(err)
			k.mu.Unlock()
			k.Changed()
			return err
		default:
			return err
		}
	}
	return nil
}

// listDue returns how fresh the list of certificates has to be, or zero if none is needed.
func (k *Keeper) listDue() (since time.Time) {
	if len(k.Namespaces) > 0 { // an upload whose reply was lost shows nowhere else
		since = time.Now().Add(-relistPeriods * k.Period)
	}
	k.mu.Lock()
	if k.unansweredShowsAt.After(since) && k.unansweredShowsAt.Before(time.Now()) {
		since = k.unansweredShowsAt
	}
	k.mu.Unlock()
	account := k.Inventory.Account()
	isUnknown := func(id model.CertificateID) bool { return account.Certificate(id).ID == "" }
	for _, b := range k.Bindings() {
		changedAt := account.LBs[model.LBID(b.Spec.LoadBalancerID)].ChangedAt
		if changedAt.After(since) && slices.ContainsFunc(servedBy(b, account), isUnknown) {
			since = changedAt
		}
	}
	return since
}

// overdue notes which uploads are not needed, and returns those that have not been for two periods.
func (k *Keeper) overdue() (ids []model.CertificateID) {
	account, needed := k.Inventory.Account(), sets.New[model.CertificateID]()
	for _, s := range account.LBs {
		needed.Insert(s.LB.Certificates()...)
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	for key, s := range k.secrets {
		upload := account.CertificateNamed(s.state.Upload)
		if upload.ID == "" { // the last good one is kept for a load balancer that has to be made again
			upload = k.Uploader.Latest(key, account.Certificates)
		}
		if upload.Name != s.state.Upload && s.state.Upload != "" { // somebody has deleted it
			s.changes.Raise()
		}
		needed.Insert(upload.ID)
	}
	unneeded := map[model.CertificateID]time.Time{}
	for _, c := range account.Certificates {
		if account.ListedAt.IsZero() || needed.Has(c.ID) || !k.Uploader.Made(c) {
			continue
		}
		since, known := k.unneeded[c.ID]
		if !known {
			since = time.Now()
		}
		unneeded[c.ID] = since
		if time.Since(since) >= 2*k.Period {
			ids = append(ids, c.ID)
		}
	}
	k.unneeded = unneeded
	if len(unneeded) == 0 && k.undeleted != nil {
		k.undeleted = nil
		k.Changed()
	}
	return ids
}
