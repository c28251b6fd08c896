package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/snapshot"
)

// deadline is half of the API server's default timeout for a webhook. A later answer would be lost, warnings and all.
const deadline = 5 * time.Second

// reviewer reads what the decision needs. It writes nothing anywhere.
type reviewer struct {
	cfg       config.Config
	api       *doapi.Client
	inventory *inventory.Inventory
	kube      *kubeReader
}

func newReviewer(cfg config.Config, kube *kubeReader) (*reviewer, error) {
	api, err := doapi.New(doapi.Options{Token: cfg.Token, BaseURL: cfg.APIURL, QPS: cfg.RateLimitQPS})
	if err != nil {
		return nil, err
	}
	return &reviewer{
		cfg:       cfg,
		api:       api,
		kube:      kube,
		inventory: inventory.New(api, inventory.Options{MaxBackoff: cfg.ResyncPeriod}),
	}, nil
}

// review answers a write. old is nil on creation.
func (r *reviewer) review(ctx context.Context, old, svc *corev1.Service) verdict {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	e := editOf(r.cfg, old, svc)
	if e == nil {
		return verdict{}
	}
	isControllersWrite := e.onlyID && r.kube.boundLB(ctx, e.after.Key) == e.after.Settings.Identity.ID
	if isControllersWrite {
		return verdict{}
	}
	started, state := time.Now(), r.kube.read(ctx)
	v := r.decide(ctx, e, state, started.Add(-model.Fresh))
	// One list of load balancers serves a burst of reviews. But a denial must rest on a list from after the write began.
	if len(v.denials) > 0 && r.inventory.LBs.ListedAt().Before(started) {
		v = r.decide(ctx, e, state, started)
	}
	return v
}

func (r *reviewer) decide(ctx context.Context, e *edit, state clusterState, since time.Time) verdict {
	caches, err := r.readCaches(ctx, e, state, since)
	f := facts{caches: caches, gaps: state.gaps(e.after), now: time.Now()}
	if err != nil {
		f.gaps = append(f.gaps, cloudGap(err))
	} else if caches.Cluster.Region == "" {
		f.gaps = append(f.gaps, "Not checked with DigitalOcean: the cluster's region is not known yet. Set REGION.")
	}
	v, p := judge(r.cfg, e, f)
	if p != nil {
		p.ask(&v, func(req request) error { return r.api.ValidateLB(ctx, req.live, req.spec) })
	}
	return v
}

// readCaches adds the account to what has been read of the cluster. Its list of load balancers is no older than since.
func (r *reviewer) readCaches(
	ctx context.Context,
	e *edit,
	state clusterState,
	since time.Time,
) (*snapshot.Caches, error) {
	id := e.after.Settings.Identity
	own := heldBy(state.bindings.Get(e.after.BindingName()))
	joined := heldBy(state.bindings.Get(claim.SharedKey(e.after.JoinsShared()).BindingName()))
	missing, err := r.readLBs(ctx, since, id.ID, own, joined)
	if err != nil {
		return nil, err
	}
	// A load balancer that is asked for by its name may be younger than the list.
	asksByName := id.AdoptByName && id.Name != ""
	if asksByName && len(r.inventory.Account().Named(id.Name)) == 0 {
		if err := r.inventory.LBs.FetchNamed(ctx, id.Name); err != nil {
			return nil, err
		}
	}
	resolved, err := nodes.Resolve(ctx, r.inventory.Droplets, state.nodes, r.cfg.ResyncPeriod)
	if err != nil {
		return nil, err
	}
	seesNoDroplet := len(resolved.Doubtful) > 0 && len(resolved.Doubtful) == len(resolved.Candidates)
	if seesNoDroplet {
		return nil, errors.New("the token sees none of the Nodes' Droplets, so it may belong to another account")
	}
	if needsCertificates(e.before) || needsCertificates(e.after) {
		if err := r.inventory.Certificates.List(ctx, time.Now()); err != nil {
			return nil, err
		}
	}

	caches := r.cfg.Caches()
	caches.Nodes, caches.Bindings, caches.Past = resolved, state.bindings, state.past
	caches.Owners = cachedOwners{Caches: state.owners, filter: caches.Filter}
	caches.Destroyed = r.inventory.Droplets.Destroyed
	// What is unknown stays empty. state.info has what the controller learnt from the metadata service.
	place, _ := cluster.Locate(r.cfg.Identity().Place, state.info.Place, resolved.Candidates)
	caches.Cluster.Region, caches.Cluster.VPC = cmp.Or(place.Region, state.info.Region), place.VPC
	caches.Cluster.Name = cmp.Or(caches.Cluster.Name, state.info.Name)
	// One 404 is taken for absence. Nothing is created or deleted by it, and a review cannot wait for proof.
	caches.LBs = r.inventory.Account()
	caches.LBs.Gone = caches.LBs.Gone.Union(missing)
	return &caches, nil
}

// needsCertificates reports whether judging a Service, which may be nil, takes the account's certificates.
func needsCertificates(service *claim.Owner) bool {
	return service != nil && assess.NamesCertificate(service.Settings)
}

// readLBs lists the account, looks for those of ids that the list lacks, and returns those that it does not find.
func (r *reviewer) readLBs(ctx context.Context, since time.Time, ids ...model.LBID) (sets.Set[model.LBID], error) {
	lbs, missing := r.inventory.LBs, sets.New[model.LBID]()
	if err := lbs.List(ctx, since); err != nil {
		return nil, err
	}
	for _, id := range ids {
		if id == "" || lbs.Get(id) != nil || lbs.Absent(id) {
			continue
		}
		found, err := lbs.Fetch(ctx, id)
		if err != nil {
			return nil, err
		}
		if !found {
			missing.Insert(id)
		}
	}
	return missing, nil
}

func cloudGap(err error) string {
	const lead = "Not checked with DigitalOcean: "
	failure := apierr.Of(err)
	switch {
	case failure != nil:
		return lead + failure.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Sprintf("%sit was unavailable, or throttling the token, for %s.", lead, deadline)
	}
	return fmt.Sprintf("%s%v.", lead, err)
}
