package webhook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/config"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/app/plan"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/doapi"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/digitalocean/inventory"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/cluster"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/nodes"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/kube/services"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
)

// deadline is half of the API server's default timeout, after which it would drop the warnings too.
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
	if e == nil || e.onlyID && r.kube.boundLB(ctx, svc) == idOf(svc) {
		return verdict{}
	}
	started, state := time.Now(), r.kube.read(ctx)
	objects, err := r.kube.readShared(ctx, svc)
	state.shared, state.errs = objects, append(state.errs, err)
	v := r.decide(ctx, e, state, started.Add(-model.Fresh))
	// One list serves a burst of Services, but none is denied by a list older than itself.
	if len(v.denials) > 0 && r.inventory.LBs.ListedAt().Before(started) {
		v = r.decide(ctx, e, state, started)
	}
	return v
}

func (r *reviewer) decide(ctx context.Context, e *edit, state clusterState, since time.Time) verdict {
	ev := evidence{gaps: state.gaps()}
	var err error
	if ev.scene, err = r.readScene(ctx, e, state, since); err != nil {
		ev.gaps = append(ev.gaps, cloudGap(err))
	} else if ev.scene.World.Cluster.Region == "" {
		ev.gaps = append(ev.gaps, "Not checked with DigitalOcean: the cluster's region is not known yet. Set REGION.")
	}
	v, p := judge(r.cfg, e, ev)
	if p != nil {
		p.ask(&v, func(req request) error { return r.api.ValidateLB(ctx, req.live, req.spec) })
	}
	return v
}

func (r *reviewer) readScene(
	ctx context.Context,
	e *edit,
	state clusterState,
	since time.Time,
) (*plan.Scene, error) {
	missing, err := r.readLBs(
		ctx,
		since,
		idOf(e.after),
		heldBy(state.bindings.Get(v1alpha1.BindingName(e.after.Namespace, e.after.Name))),
		heldBy(state.bindings.Get(v1alpha1.BindingName(v1alpha1.SharedNamespace, plan.Joins(e.after)))),
	)
	if err != nil {
		return nil, err
	}
	// As with an ID, the load balancer that is asked for may be younger than the list.
	if id := annotation.IdentityOf(
		e.after.Annotations,
	); id.AdoptByName && id.Name != "" &&
		len(r.inventory.Account().Named(id.Name)) == 0 {
		if err := r.inventory.LBs.FetchNamed(ctx, id.Name); err != nil {
			return nil, err
		}
	}
	snapshot, err := nodes.Resolve(ctx, r.inventory.Droplets, state.nodes, r.cfg.ResyncPeriod)
	if err != nil {
		return nil, err
	}
	if n := len(snapshot.Doubtful); n > 0 && n == len(snapshot.Candidates) {
		return nil, errors.New("the token sees none of the Nodes' Droplets, so it may belong to another account")
	}
	w := assess.World{
		Class:     r.cfg.Class,
		Adoption:  r.cfg.Adoption,
		Defaults:  r.cfg.DefaultAnnotations,
		Cluster:   r.cfg.Cluster(),
		Secrets:   r.cfg.Secrets(),
		Nodes:     snapshot,
		Bindings:  state.bindings,
		Mentions:  services.Mentions(state.services),
		Past:      state.past,
		Destroyed: r.inventory.Droplets.Destroyed,
	}
	// What is unknown stays empty. The record has what the controller learnt from the metadata service.
	place, _ := cluster.Locate(r.cfg.Identity().Place, state.info.Place, snapshot.Candidates)
	w.Cluster.Region, w.Cluster.VPC = cmp.Or(place.Region, state.info.Region), place.VPC
	w.Cluster.Name = cmp.Or(w.Cluster.Name, state.info.Name)

	if r.wantsCertificate(e.before) || r.wantsCertificate(e.after) {
		if err := r.inventory.Certificates.List(ctx, time.Now()); err != nil {
			return nil, err
		}
	}
	// One 404 is taken for absence. Nothing is created or deleted by it, and a review cannot wait for proof.
	w.LBs = r.inventory.Account()
	w.LBs.Gone = w.LBs.Gone.Union(missing)
	return &plan.Scene{
		World:        w,
		Policy:       r.cfg.Policy(),
		ServiceNamed: state.serviceNamed,
		Shared:       state.shared,
		Now:          time.Now(),
	}, nil
}

func (r *reviewer) wantsCertificate(svc *corev1.Service) bool {
	return svc != nil &&
		assess.Assessment{Settings: annotation.Parse(svc.Annotations, r.cfg.DefaultAnnotations)}.WantsCertificate()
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
	switch failure := apierr.Of(err); {
	case failure != nil:
		return lead + failure.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Sprintf("%sit was unavailable, or throttling the token, for %s.", lead, deadline)
	}
	return fmt.Sprintf("%s%v.", lead, err)
}
