package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/dump"
	"k8s.io/utils/ptr"

	"github.com/mooring-ccm/mooring/cloud-controller-manager/api/v1alpha1"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/annotation"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/apierr"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/assess"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/desired"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/drift"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/model"
	"github.com/mooring-ccm/mooring/cloud-controller-manager/internal/lb/ownership"
)

const period = time.Minute

// rig takes the engine's steps for one Service, in memory.
type rig struct {
	Input
	t *testing.T
	// fail, if set, gives the error that an action ends with.
	fail func(Action) error
	next func(Input) (Step, Report)
}

func newMember(name string, annotations map[string]string) Member {
	svc := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:   "shop",
			Name:        name,
			UID:         types.UID("uid-" + name),
			Annotations: annotations,
		},
		Spec: corev1.ServiceSpec{
			Type:  corev1.ServiceTypeLoadBalancer,
			Ports: []corev1.ServicePort{{Port: 80, NodePort: 30000, Protocol: corev1.ProtocolTCP}},
		},
	}
	return Member{
		Service:      svc,
		Settings:     annotation.Parse(annotations, annotation.Defaults{}),
		Digest:       fmt.Sprint(annotations),
		HasFinalizer: true,
	}
}

func newRig(t *testing.T, service string) *rig {
	r := &rig{t: t, next: Next, fail: func(Action) error { return nil }, Input: Input{
		Claim:  Claim{Owner: v1alpha1.BindingName("shop", service), Members: []Member{newMember(service, nil)}},
		Policy: Policy{Drift: drift.Repair, ResyncPeriod: period},
		World: assess.World{
			Cluster: desired.Cluster{
				Region: "nyc3",
				VPC:    "vpc",
			},
			Nodes:     &desired.Nodes{},
			LBs:       &model.Account{},
			Bindings:  ownership.NewIndex(),
			Mentions:  func(string) []*corev1.Service { return nil },
			Destroyed: func(model.DropletID) bool { return false },
		},
		ServiceNamed: func(types.NamespacedName) *corev1.Service { return nil },
		Tagging: Tagging{
			LB:       func(model.LBID) (bool, *apierr.Error) { return true, nil },
			Backends: func(string) (bool, *apierr.Error) { return false, nil },
		},
		Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC),
	}}
	r.setNodes(1)
	return r
}

// setNodes gives the cluster the Droplets 1 to n.
func (r *rig) setNodes(n int) {
	nodes := &desired.Nodes{Generation: r.World.Nodes.Generation + 1, Droplets: sets.New[model.DropletID]()}
	for id := model.DropletID(1); int(id) <= n; id++ {
		nodes.Candidates = append(
			nodes.Candidates,
			desired.Node{
				Name:    fmt.Sprint("node-", id),
				Droplet: model.Droplet{ID: id, Region: "nyc3", VPC: "vpc", PublicIPv4: "192.0.2.2"},
			},
		)
		nodes.Droplets.Insert(id)
	}
	r.World.Nodes = nodes
}

func (r *rig) rename(name string) {
	was := r.Claim.Members[0].Service
	m := newMember(was.Name, map[string]string{string(annotation.KeyName): name})
	m.Service.Status = was.Status
	r.Claim.Members = []Member{m}
}

// reconcile lets some time pass, takes steps until the engine waits, and returns how many were writes to a load balancer.
func (r *rig) reconcile(after time.Duration) (writes int) {
	r.t.Helper()
	r.Now = r.Now.Add(after)
	r.Began = r.Now
	for range 200 {
		step, _ := r.next(r.Input)
		_, waits := step.Action.(Wait)
		outcome := Outcome{At: r.Now}
		if step.NeedsAllowance() {
			writes, outcome.Calls = writes+1, 1
		}
		if !waits {
			outcome.Err = r.fail(step.Action)
		}
		if outcome.Err == nil {
			r.take(step.Action, &outcome)
		}
		if r.Memory, r.Shared = Record(r.Shared, step, outcome); waits {
			return writes
		}
	}
	r.t.Fatal("the reconcile does not end")
	return 0
}

func (r *rig) take(action Action, outcome *Outcome) {
	store := func(b *binding) {
		b = b.DeepCopy()
		b.ResourceVersion, b.Status.Phase = "1", b.Phase()
		r.World.Bindings = r.World.Bindings.With(b)
	}
	write := func(spec model.Spec) {
		outcome.LB = &model.LoadBalancer{Spec: spec, ID: "lb", Status: model.Active, IP: "192.0.2.1"}
		r.World.LBs = r.World.LBs.With(outcome.LB, r.Now)
	}
	switch a := action.(type) {
	case Read:
		if account := *r.World.LBs; a.Source == AllLBs {
			account.ListedAt, r.World.LBs = r.Now, &account
		}
	case WriteBinding:
		store(a.Binding)
	case DropBinding:
		r.World.Bindings = r.World.Bindings.Without(a.Binding.Name)
	case Create:
		outcome.Intended = r.Now
		store(a.Intend(r.Now))
		write(a.Spec)
	case Update:
		write(a.Spec)
	case Delete:
		store(a.Binding)
		r.World.LBs = r.World.LBs.Without(a.Live.ID)
	case PatchService:
		m := r.Claim.Members[0]
		m.Service, m.HasFinalizer = m.Service.DeepCopy(), ptr.Deref(a.Finalizer, m.HasFinalizer)
		m.Service.Status = ptr.Deref(a.Status, m.Service.Status)
		r.Claim.Members, outcome.Service = []Member{m}, m.Service
	}
}

func (r *rig) live() *model.LoadBalancer { return r.World.LBs.Get("lb") }

func TestNextIsDeterministicAndChangesNothing(t *testing.T) {
	seen := sets.New[string]()
	for seed := range uint64(8) {
		r, dice := newRig(t, "web"), rand.New(rand.NewPCG(seed, 0))
		r.fail = func(a Action) error {
			switch kinds := []apierr.Kind{apierr.Invalid, apierr.Invalid, apierr.Quota, apierr.Unavailable}; {
			case dice.IntN(4) > 0:
				return nil
			case a.op().callsCloud():
				return &apierr.Error{Kind: kinds[dice.IntN(len(kinds))]}
			}
			return errors.New("refused")
		}
		r.next = func(in Input) (Step, Report) {
			before := dump.ForHash(in)
			step, report := Next(in)
			if again, reportAgain := Next(in); dump.ForHash([]any{step, report}) != dump.ForHash([]any{again, reportAgain}) {
				t.Fatalf("seed %d: one input gave %+v and %+v", seed, step.Action, again.Action)
			}
			Record(in.Shared.Sending(step), step, Outcome{At: in.Now, Err: &apierr.Error{Kind: apierr.Invalid}})
			if dump.ForHash(in) != before {
				t.Fatalf("seed %d: the input changed on the way to %+v", seed, step.Action)
			}
			seen.Insert(fmt.Sprintf("%T", step.Action))
			return step, report
		}
		for round := range 20 {
			switch roll := dice.IntN(3); {
			case round >= 17:
				r.Claim.Members[0].Departing = true
			case roll == 0:
				r.rename(fmt.Sprint("name-", dice.IntN(3)))
			case roll == 1:
				r.setNodes(1 + dice.IntN(4))
			}
			r.reconcile(time.Duration(1+dice.IntN(90)) * time.Second)
		}
	}
	if !seen.HasAll("engine.Create", "engine.Update", "engine.Delete", "engine.DropBinding", "engine.Announce") {
		t.Errorf("the seeds reach only %v", sets.List(seen))
	}
}

func TestEditLimit(t *testing.T) {
	for name, c := range map[string]struct {
		edits       int
		apart       time.Duration
		least, most int
	}{
		"one edit is not delayed":    {1, time.Second, 1, 1},
		"nor is a short burst":       {10, 100 * time.Millisecond, 10, 10},
		"nor are edits at leisure":   {100, 10 * time.Second, 100, 100},
		"ten a second, for a minute": {600, 100 * time.Millisecond, 10, 25},
		"one a second, for an hour":  {3600, time.Second, 400, 500},
	} {
		t.Run(name, func(t *testing.T) {
			r, writes := newRig(t, "web"), 0
			r.reconcile(0)
			for i := range c.edits {
				r.rename(fmt.Sprint("name-", i+1))
				writes += r.reconcile(c.apart)
			}
			if writes < c.least || writes > c.most {
				t.Errorf("%d writes, want %d to %d", writes, c.least, c.most)
			}
			r.setNodes(2)
			if r.reconcile(time.Millisecond); len(r.live().Backends.Droplets) != 2 {
				t.Error("a new Node has to wait")
			}
			if r.reconcile(time.Minute); r.live().Name != fmt.Sprint("name-", c.edits) {
				t.Errorf("the last edit did not land: the name is %s", r.live().Name)
			}
		})
	}
}

func TestARefusalOfTheAccountIsProbedByOneServiceForAll(t *testing.T) {
	for name, c := range map[string]struct {
		refusal *apierr.Error
		// want counts the creates of five Services at first, after a half, one and two periods, and once the API takes them.
		want []int
	}{
		"quota":                         {&apierr.Error{Kind: apierr.Quota}, []int{1, 0, 1, 1, 5}},
		"name":                          {&apierr.Error{Kind: apierr.Invalid, Message: "name is not unique"}, []int{1, 0, 1, 1, 5}},
		"a token is tried again sooner": {&apierr.Error{Kind: apierr.Unauthorized}, []int{1, 1, 1, 1, 5}},
	} {
		t.Run(name, func(t *testing.T) {
			var shared Shared
			var rigs []*rig
			refusing := true
			for i := range 5 {
				r := newRig(t, fmt.Sprint("web-", i))
				r.rename("taken")
				r.fail = func(a Action) error {
					if refusing && a.op() == opCreate {
						return c.refusal
					}
					return nil
				}
				rigs = append(rigs, r)
			}
			creates := func(after time.Duration) (n int) {
				for _, r := range rigs {
					r.Shared = shared
					n += r.reconcile(after)
					shared = r.Shared
				}
				return n
			}
			got := []int{creates(0), creates(period / 2), creates(period / 2), creates(period)}
			refusing = false
			if got = append(got, creates(period)); !slices.Equal(got, c.want) {
				t.Errorf("creates in each round: %v, want %v", got, c.want)
			}
		})
	}
}

func TestARefusedUpdateIsHalvedUntilTheCauseStandsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		refused, want []model.DropletID
		writes        int
	}{
		"none":     {nil, []model.DropletID{1, 2, 3, 4, 5, 6, 7, 8, 9}, 1},
		"one":      {[]model.DropletID{4}, []model.DropletID{1, 2, 3, 5, 6, 7, 8, 9}, 7},
		"the ends": {[]model.DropletID{2, 9}, []model.DropletID{1, 3, 4, 5, 6, 7, 8}, 11},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "web")
			r.reconcile(0)
			r.fail = func(a Action) error {
				if u, ok := a.(Update); ok && sets.New(u.Spec.Backends.Droplets...).HasAny(c.refused...) {
					return &apierr.Error{Kind: apierr.Invalid}
				}
				return nil
			}
			r.setNodes(9)
			if writes, got := r.reconcile(
				time.Second,
			), r.live().Backends.Droplets; writes != c.writes ||
				!slices.Equal(got, c.want) {
				t.Errorf("%v after %d writes, want %v after %d", got, writes, c.want, c.writes)
			}
			if writes := r.reconcile(period / 2); writes > 0 {
				t.Errorf("%d more writes within the period", writes)
			}
			r.fail = func(Action) error { return nil }
			if r.reconcile(period); len(r.live().Backends.Droplets) != 9 {
				t.Errorf("once the API takes them all, it has %v", r.live().Backends.Droplets)
			}
		})
	}
}
