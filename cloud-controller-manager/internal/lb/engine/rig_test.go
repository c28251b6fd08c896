package engine

import (
	"fmt"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/claim"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/lbtest"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/report"
)

const period = lbtest.Period

// rig takes the engine's steps in memory, in the place of the controller, Kubernetes and DigitalOcean.
type rig struct {
	*lbtest.Cluster
	t testing.TB
	// fail gives the error that an action ends with, or nil.
	fail func(Action) error
	next func(Input) Decision

	claims    []claim.Key
	memory    map[claim.Key]Memory
	backoff   AccountBackoff
	standings map[claim.Key]map[claim.Key]claim.Standing
	// events has the reasons of the events that each owner has got.
	events           map[claim.Key][]report.Reason
	creates, deletes int
}

// newRig returns a rig for one Service.
func newRig(t testing.TB, service string) *rig { return newRigOf(t, lbtest.Service(service)) }

// newRigOf returns a rig for some Services and SharedLoadBalancers. The account has not been listed yet.
func newRigOf(t testing.TB, objects ...metav1.Object) *rig {
	r := &rig{
		Cluster:   lbtest.NewCluster(),
		t:         t,
		fail:      func(Action) error { return nil },
		next:      Next,
		memory:    map[claim.Key]Memory{},
		standings: map[claim.Key]map[claim.Key]claim.Standing{},
		events:    map[claim.Key][]report.Reason{},
	}
	r.LBs = &model.Account{}
	r.Standing = func(shared, member claim.Key) claim.Standing { return r.standings[shared][member] }
	r.add(objects...)
	return r
}

func (r *rig) add(objects ...metav1.Object) {
	r.Put(objects...)
	for _, object := range objects {
		if key := claim.KeyOf(object); !slices.Contains(r.claims, key) {
			r.claims = append(r.claims, key)
		}
	}
}

// rename sets the name annotation of the first Service.
func (r *rig) rename(name string) { r.Edit(r.claims[0].Name, lbtest.Set(annotation.KeyName, name)) }

// live returns the first load balancer that was created.
func (r *rig) live() *model.LoadBalancer { return r.LBs.Get("lb-1") }

// reconcile lets some time pass, and reconciles each claim once. It returns the number of writes to a load balancer.
func (r *rig) reconcile(after time.Duration) (writes int) {
	r.t.Helper()
	r.Now = r.Now.Add(after)
	for _, key := range r.claims {
		writes += r.reconcileClaim(key)
	}
	return writes
}

// settle reconciles often enough for the claims to react to each other, within less than a resync period.
func (r *rig) settle() (writes int) {
	r.t.Helper()
	for range 6 {
		writes += r.reconcile(2 * time.Second)
	}
	return writes
}

func (r *rig) reconcileClaim(key claim.Key) (writes int) {
	r.t.Helper()
	for range 200 {
		decision := r.next(Input{Snapshot: r.Snapshot(key), Memory: r.memory[key], Backoff: r.backoff, Began: r.Now})
		if decision.Standings != nil {
			r.standings[key] = decision.Standings
		}
		_, waits := decision.Action.(Wait)
		outcome := Outcome{At: r.Now}
		if decision.WritesLB() {
			writes, outcome.Calls = writes+1, 1
		}
		if !waits {
			outcome.Err = r.fail(decision.Action)
		}
		if outcome.Err == nil {
			r.take(key, decision.Action, &outcome)
			r.emit(decision)
		}
		r.memory[key], r.backoff = Record(r.backoff, decision.Step, outcome)
		if waits {
			return writes
		}
	}
	r.t.Fatalf("the reconcile of %s does not end", key)
	return 0
}

func (r *rig) emit(decision Decision) {
	for _, event := range decision.Events {
		for _, owner := range decision.Facts.Recipients(event) {
			r.events[owner.Key] = append(r.events[owner.Key], event.Reason)
		}
	}
}

// take applies the effect of an action.
func (r *rig) take(key claim.Key, action Action, outcome *Outcome) {
	switch a := action.(type) {
	case Read:
		if a.Source == AllLBs {
			r.LBs = new(*r.LBs)
			r.LBs.ListedAt = r.Now
		}
	case WriteBinding:
		r.Store(a.Binding)
	case DropBinding:
		r.Bindings = r.Bindings.Without(a.Binding.Name)
	case Create:
		r.creates++
		r.Store(a.Intend(r.Now))
		id, ip := model.LBID(fmt.Sprint("lb-", r.creates)), fmt.Sprint("192.0.2.", r.creates)
		outcome.Intended, outcome.LB = r.Now, &model.LoadBalancer{Spec: a.Spec, ID: id, Status: model.Active, IP: ip}
		r.PutLB(outcome.LB)
	case Update:
		outcome.LB = updated(a.Live, a.Spec)
		r.PutLB(outcome.LB)
	case Detach:
		r.PutLB(a.Result())
	case Delete:
		r.deletes++
		r.Store(a.Binding)
		r.LBs = r.LBs.Without(a.Live.ID)
	case PatchOwner:
		outcome.Status = a.Status
		r.patch(r.Owners.Get(key), a)
	case Announce, FillTag, Wait:
	default:
		r.t.Fatalf("the rig cannot take the step %T: add a case to take", a)
	}
}

// updated returns a load balancer after a request. The API keeps a firewall that the request leaves out.
func updated(live *model.LoadBalancer, request model.Spec) *model.LoadBalancer {
	lb := *live
	lb.Spec, lb.Unknown = request, 0
	if request.Unknown.Has(model.FirewallField) {
		lb.Firewall = live.Firewall
	}
	return &lb
}

func (r *rig) patch(owner *claim.Owner, patch PatchOwner) {
	var object metav1.Object
	finalizer := r.Filter.Finalizer()
	if owner.IsShared() {
		shared := owner.SharedLB.DeepCopy()
		if patch.Status != nil {
			shared.Status = patch.SharedStatus()
		}
		object, finalizer = shared, claim.SharedFinalizer
	} else {
		svc := owner.Service.DeepCopy()
		if patch.Status != nil {
			svc.Status = *patch.Status
		}
		object = svc
	}
	if patch.Finalizer != nil {
		object.SetFinalizers(nil)
		if *patch.Finalizer {
			object.SetFinalizers([]string{finalizer})
		}
	}
	r.Put(object)
	if owner.IsDeleting() && len(object.GetFinalizers()) == 0 {
		r.Remove(owner.Key)
	}
}
